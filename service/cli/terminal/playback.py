"""The table after each entry of a record, and each viewer's sentences for that entry."""

from collections.abc import Iterator
from itertools import accumulate

from rich.console import RenderableType

from domain.canonical import stamp
from domain.table.aggregate import Seat
from domain.table.entries import Finished, Moved, Opened
from domain.table.evolve import evolve, opening
from kifu import Viewer, listed
from kifu.terminal import grid
from kifu.viewer import ALL, SPECTATOR
from projections.views.feed import Feed
from projections.views.table import seat_names
from service.cli.terminal.drawing import draw
from service.cli.terminal.records import RecordFile
from service.cli.terminal.report import placing
from service.cli.terminal.text import harmless, moment


class Playback:
    """A record's entries, as far as the audit could replay them. There must be at least one."""

    def __init__(self, file: RecordFile) -> None:
        table, self.entries = file.audited.table, file.audited.entries
        assert table
        assert isinstance(self.entries[0], Opened)
        self.title = table.game.title
        self.names = seat_names(table, file.names)
        self.viewers = (ALL, *map(Viewer, range(len(table.seats))), SPECTATOR)
        self._players = file.names
        self._feeds = {viewer: Feed(table, viewer, file.names) for viewer in self.viewers}
        self._tables = list(accumulate(self.entries[1:], evolve, initial=opening(self.entries[0], table.server_seed)))

    def viewpoint(self, viewer: Viewer) -> str:
        if viewer.seat is None:
            return "everything shown" if viewer.sees_all else "as a spectator saw it"
        return f"as {self.names[viewer.seat]} (seat {viewer.seat}) saw it"

    def sentences(self, n: int, viewer: Viewer) -> list[str]:
        entry = self.entries[n - 1]
        item = self._feeds[viewer].item(entry)
        sentences = [fact["text"] for fact in item["facts"]]
        if not (sentences and isinstance(entry, Moved) and entry.by in ("player", "bot")):
            sentences.insert(0, item["text"])
        if isinstance(entry, Finished):
            sentences += [f"{name}: {placing(entry.result, seat)}." for seat, name in enumerate(self.names)]
        return [harmless(sentence) for sentence in sentences]

    def drawing(self, n: int, viewer: Viewer) -> RenderableType:
        table = self._tables[n - 1]
        if table.state is not None:
            return draw(table.game, table.game.see(table.state, viewer), self.names, viewer.seat)
        seated = zip(table.seats, seat_names(table, self._players), strict=True)
        occupants = [_occupant(seat, name) for seat, name in seated]
        return grid(["Seat", "Player"], enumerate(occupants))

    def awaited(self, n: int) -> str:
        table = self._tables[n - 1]
        if table.status != "playing":
            return "Waiting for players." if table.status == "waiting" else "The table is over."
        waiting_for = listed([self.names[decision.seat] for decision in table.decisions])
        away = [
            f" {self.names[number]} is away until {moment(stamp(seat.away_until))}."
            for number, seat in enumerate(table.seats)
            if seat.attended and seat.away_until > table.at
        ]
        return f"To move: {waiting_for or 'nobody'}.{''.join(away)}"

    def transcript(self, until: int, viewer: Viewer) -> Iterator[str]:
        for entry in self.entries[:until]:
            head = f"{entry.n:>4}  {moment(entry.at)[:19]}  "
            for sentence in self.sentences(entry.n, viewer):
                yield head + sentence
                head = " " * len(head)


def _occupant(seat: Seat, name: str) -> str:
    if seat.taken:
        return name
    return f"kept for {name}" if seat.kept_for else "closed" if seat.closed else "open"
