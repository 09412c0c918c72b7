"""`kifu replay`: steps through a record in the terminal."""

import click

from kifu import Viewer
from kifu.forms import fold
from kifu.viewer import ALL, SPECTATOR
from service.cli.terminal.files import Unusable
from service.cli.terminal.playback import Playback
from service.cli.terminal.records import RecordFile, audit_record
from service.cli.terminal.screen import Cursor, browse
from service.cli.terminal.sources import only, read_sources
from service.cli.terminal.text import plain_console, say
from service.cli.terminal.verdict import print_verdict


@click.command(short_help="Step through a finished game.")
@click.argument("path", metavar="FILE")
@click.option("--seat", metavar="S", default="all", show_default=True, help="A seat's number, spectator, or all.")
@click.option("--at", metavar="N", type=int, help="The entry to start at or, when piped, to stop at.")
@click.option("--table", metavar="ID", help="The table to take from a file of several. The start of its id will do.")
def replay(path: str, seat: str, at: int | None, table: str | None) -> None:
    """Step through a finished game, as one seat saw it or with everything shown.

    FILE is a table's record, an export of your games or a tournament's record, gzipped or not. It can also be the URL
    of a table or a tournament, or - for standard input. When the output is piped, this prints a transcript and then
    draws the table.

    A record that fails `kifu verify` is shown as far as it can be followed, and the exit status is 1.
    """
    file = audit_record(only(read_sources(path, table)))
    report = file.audited.report
    if file.audited.entries:
        _show(file, seat, at)
    if not report.ok:
        print_verdict(plain_console(stderr=True), file)
        raise SystemExit(1)


def _show(file: RecordFile, seat: str, at: int | None) -> None:
    console, playback, report = plain_console(), Playback(file), file.audited.report
    viewer, last = _viewer(file.source.title, seat, len(playback.names)), len(playback.entries)
    if at is not None:
        file.must_have_entry(at)
    if console.file.isatty() and not console.is_dumb_terminal:
        warning = "" if report.ok else f"This record fails verification at entry {report.faults[0].n}."
        browse(console, playback, Cursor(min(at or 1, last), viewer), warning)
        return
    until = min(at or last, last)
    say(console, f"{playback.title}, {playback.viewpoint(viewer)}. Times are UTC.")
    console.out("\n".join(playback.transcript(until, viewer)))
    say(console)
    console.print(playback.drawing(until, viewer))


def _viewer(path: str, typed: str, seats: int) -> Viewer:
    viewers = {"all": ALL, "spectator": SPECTATOR} | {str(seat): Viewer(seat) for seat in range(seats)}
    if fold(typed) not in viewers:
        raise Unusable(path, f"This table has seats 0 to {seats - 1}. --seat takes one of those, spectator, or all.")
    return viewers[fold(typed)]
