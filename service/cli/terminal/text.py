"""Prints untrusted text safely, and formats times and actions."""

import io
import json
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

import msgspec
from rich.console import Console

from domain.audit.json_values import shown


def harmless(text: str) -> str:
    """Escapes each character that could control a terminal or reorder a line, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or unicodedata.category(c) == "Zs" else ascii(c)[1:-1] for c in text)


def plain_console(*, stderr: bool = False) -> Console:
    """Creates a console that interprets no markup, and escapes characters that its encoding lacks."""
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return Console(file=stream, markup=False, emoji=False, highlight=False)


def say(console: Console, line: str = "", style: str | None = None) -> None:
    """Prints one escaped line without wrapping it, so that it can be searched for and copied."""
    console.print(harmless(line), style=style, soft_wrap=True)


def print_sections(console: Console, sections: Mapping[str, Iterable[str]]) -> None:
    """Prints each heading after a blank line, with its lines indented below it."""
    for heading, lines in sections.items():
        say(console)
        say(console, heading, "bold")
        for line in lines:
            say(console, f"  {line}")


def print_json(console: Console, plain: object) -> None:
    """Prints one line of ASCII, so that control characters in a player's seed cannot reach the terminal."""
    console.out(json.dumps(plain))


def seat_range(counts: Sequence[int]) -> str:
    """Formats a game's numbers of seats, as in `4 seats` or `2 to 5 seats`."""
    return counted(counts[0], "seat") if len(counts) == 1 else f"{counts[0]} to {counts[-1]} seats"


def counted(count: int, one: str, several: str | None = None) -> str:
    return f"{count} {one if count == 1 else several or one + 's'}"


def moment(stamped: str) -> str:
    return stamped.replace("T", " ").replace(".000Z", "Z").replace("Z", " UTC")


def spelled(action: object) -> str:
    """Formats any game's action in words, as in `play 4C` or `call column 3, token ballot`."""
    plain = msgspec.to_builtins(action)
    if not isinstance(plain, Mapping):
        return shown(plain)
    fields = {name: value for name, value in plain.items() if name != "type"}
    parts = [
        f"{name} {words}" if len(fields) > 1 or isinstance(value, bool | None) else words
        for name, value in fields.items()
        if (words := _words(value))
    ]
    return f"{plain.get('type')} {', '.join(parts)}".strip()


def _words(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(f"({_words(item)})" if isinstance(item, list | tuple) else _words(item) for item in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
