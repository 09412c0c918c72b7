"""The full-screen replay and its key bindings."""

import re

import click
from msgspec import Struct
from msgspec.structs import replace
from rich.console import Console, Group
from rich.segment import SegmentLines
from rich.text import Text

from kifu.viewer import ALL, Viewer
from service.cli.terminal.playback import Playback
from service.cli.terminal.text import moment

_HELP = "Left/Right step  PgUp/PgDn 10  Home/End  s seat  a all  q quit"
# Held down, a key arrives several times in one read. Windows sends two characters for a special key.
_KEY = re.compile(r"\x1b[\[O]\d*[A-Z~]|[\x00\xe0].|.", re.DOTALL)
# Lines reserved for an entry's sentences. Most fit, so the table below does not move between entries.
_FEED_LINES = 6
_FAR = 10**9
_STEPS = {
    **dict.fromkeys(("\x1b[C", "\x1bOC", "\xe0M", " ", "\r", "l", "n"), 1),
    **dict.fromkeys(("\x1b[D", "\x1bOD", "\xe0K", "\x7f", "h", "p"), -1),
    **dict.fromkeys(("\x1b[6~", "\xe0Q", "]"), 10),
    **dict.fromkeys(("\x1b[5~", "\xe0I", "["), -10),
    **dict.fromkeys(("\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O", "G"), _FAR),
    **dict.fromkeys(("\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G", "g"), -_FAR),
}
_SCROLLS = {
    **dict.fromkeys(("\x1b[B", "\x1bOB", "\xe0P", "j"), 1),
    **dict.fromkeys(("\x1b[A", "\x1bOA", "\xe0H", "k"), -1),
}


class Cursor(Struct, frozen=True):
    n: int
    viewer: Viewer
    scrolled: int = 0


def browse(console: Console, playback: Playback, cursor: Cursor, warning: str) -> None:
    with console.screen() as screen:
        while True:
            cursor, frame = _frame(console, playback, cursor, warning)
            screen.update(frame)
            try:
                keys = _KEY.findall(click.getchar())
            except (KeyboardInterrupt, EOFError):
                return
            if not keys or {"q", "Q", "\x1b"} & {*keys}:
                return
            for key in keys:
                cursor = after_key(key, cursor, playback)


def after_key(key: str, cursor: Cursor, playback: Playback) -> Cursor:
    viewers = playback.viewers
    if key in _STEPS:
        return Cursor(min(max(cursor.n + _STEPS[key], 1), len(playback.entries)), cursor.viewer)
    if key in _SCROLLS:
        return replace(cursor, scrolled=max(0, cursor.scrolled + _SCROLLS[key]))
    if key in ("s", "S", "\t"):
        return Cursor(cursor.n, viewers[(viewers.index(cursor.viewer) + 1) % len(viewers)])
    chosen = {"a": ALL, "A": ALL} | {str(viewer.seat): viewer for viewer in viewers}
    return Cursor(cursor.n, chosen[key]) if key in chosen else cursor


def _frame(console: Console, playback: Playback, cursor: Cursor, warning: str) -> tuple[Cursor, Group]:
    """Renders the screen at a cursor. Also returns the cursor, with its scroll offset limited to the content."""
    n, viewer = cursor.n, cursor.viewer
    head = [_bar(f"{playback.title}, entry {n} of {len(playback.entries)}, {playback.viewpoint(viewer)}", "reverse")]
    if warning:
        head.append(_bar(warning, "bold red"))
    when = Text(f"{moment(playback.entries[n - 1].at)}. {playback.awaited(n)}", "dim")
    lines = console.render_lines(Group(when, *playback.sentences(n, viewer), ""))
    lines += [[]] * (_FEED_LINES - len(lines)) + console.render_lines(playback.drawing(n, viewer))
    room = max(1, console.height - len(head) - 1)
    scrolled = min(cursor.scrolled, max(0, len(lines) - room))
    body = lines[scrolled : scrolled + room] + [[]] * (room - len(lines))
    foot = _bar(f"{_HELP}  Down: more" if scrolled + room < len(lines) else _HELP, "reverse")
    return replace(cursor, scrolled=scrolled), Group(*head, SegmentLines(body, new_lines=True), foot)


def _bar(words: str, style: str) -> Text:
    return Text(words, style, justify="left", no_wrap=True, overflow="ellipsis")
