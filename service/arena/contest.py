"""A contest between players, and the playing of one of its games."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from domain.bots import maker_of
from domain.games import GAMES
from domain.table.aggregate import Decision, Table
from kifu import Generator, IllegalMove, Options, Result, Viewer, bot_file
from service.arena.players import Mover, OutOfTime, Player, Refused
from service.arena.table import ArenaTable

MOST_ENTRIES = 100_000
"""A game that is longer than this is taken to be one that its players will never end."""

Timings = Counter[float]
"""How many decisions took each number of milliseconds of CPU, to three figures."""


class Seating(NamedTuple):
    """One game of a contest: a deal, counted from 1, and how many seats the players have moved round for it."""

    deal: int
    rotation: int


@dataclass(frozen=True)
class Contest:
    game: str
    options: Options
    players: tuple[Player, ...]
    """The last one also takes every seat that is left over."""
    seats: int
    deals: int
    seed: int
    records: Path | None = None
    label: str = ""
    """Goes into the ids of the tables, to tell them from those of a contest that differs in some other way."""

    @property
    def games(self) -> int:
        return self.deals * self.seats

    def seatings(self) -> Iterator[Seating]:
        return map(Seating._make, product(range(1, self.deals + 1), range(self.seats)))

    def seated(self, seating: Seating) -> list[int]:
        """Returns the index of each seat's player. The first player is in seat `rotation`.

        The others' order is drawn for each deal, because it can matter whom one sits behind.
        """
        others = [min(place, len(self.players) - 1) for place in range(1, self.seats)]
        order = [0, *Generator(f"order:{self.seed}:{seating.deal}").sample(others, len(others))]
        return [order[seat - seating.rotation] for seat in range(self.seats)]


@dataclass(frozen=True)
class Played:
    """A game's outcome. `seated` and `timings` have one item for each seat."""

    seating: Seating
    seated: list[int]
    result: Result | None
    """None if the game was stopped before its end."""
    timings: list[Timings]


@dataclass
class PlayerFailed(Exception):
    """A player raised, took too long or gave a refused action. `view` and `feed` are those of its seat."""

    player: str
    seating: Seating
    reason: str
    view: dict[str, Any]
    feed: list[dict[str, Any]]
    state: Any
    """The view's `state`, as the game's own value, which it can draw."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.player, self.seating, self.reason, self.view, self.feed, self.state)

    def __str__(self) -> str:
        place = f"deal {self.seating.deal}, in seat {self.view['you']}, after entry {self.view['n']}"
        return f"{self.player} failed in {place}.\n{self.reason}"


def play(contest: Contest, seating: Seating) -> Played:
    """Plays one game to its end, and saves its record if the contest keeps them."""
    table, played = play_until(contest, seating, lambda table: table.over)
    if contest.records:
        # With the hash in its name, a record never replaces that of a different game.
        deal = str(seating.deal).zfill(len(str(contest.deals)))
        name = f"{contest.game}-{deal}-{seating.rotation}-{table.table.hash[:8]}.json"
        partial = contest.records / f".{name}.part"
        partial.write_bytes(table.record())
        partial.replace(contest.records / name)
    return played


def play_until(contest: Contest, seating: Seating, done: Callable[[Table], bool]) -> tuple[ArenaTable, Played]:
    """Plays one game until `done`. Raises `PlayerFailed`, or `BotFileError` for a file that does not load."""
    seated = contest.seated(seating)
    players = [contest.players[index] for index in seated]
    seats = [(player.name, player.level) for player in players]
    label = f"{contest.game}:{contest.options}:{contest.seed}:{seating}:{seats}:{contest.label}"
    table = ArenaTable(GAMES[contest.game], contest.options, seats, f"{contest.seed}:{seating.deal}", label)
    movers = [player.sit(_seed_of(contest, seating, seat)) for seat, player in enumerate(players)]
    timings: list[Timings] = [Counter() for _ in players]
    while not done(table.table):
        decision = table.table.decisions[0]
        seat = decision.seat
        try:
            _move(table, decision, players[seat], movers[seat], timings[seat])
        except (Exception, SystemExit, OutOfTime) as error:
            state = table.table.game.see(table.table.state, Viewer(seat))
            raise PlayerFailed(
                players[seat].name, seating, _reason(error), table.view(seat), table.feed(seat), state
            ) from None
    return table, Played(seating, seated, table.table.result, timings)


def _seed_of(contest: Contest, seating: Seating, seat: int) -> str:
    return hashlib.sha256(f"player:{contest.seed}:{seating.deal}:{seating.rotation}:{seat}".encode()).hexdigest()


def _move(table: ArenaTable, decision: Decision, player: Player, mover: Mover, timings: Timings) -> None:
    game = table.table.game
    if table.table.n >= MOST_ENTRIES:
        raise RuntimeError(f"The game has not ended after {MOST_ENTRIES:,} entries.")
    # CPU time, so that whatever else the machine is doing is charged to nobody.
    started = time.process_time()
    action = mover(table, decision)
    milliseconds = 1000 * (time.process_time() - started)
    if any(legal != action for legal in game.legal(table.table.state, decision.seat)):
        timings[float(f"{milliseconds:.3g}")] += 1
    try:
        table.move(decision, action, maker_of(game, player.level) if player.level else None)
    except IllegalMove as refusal:
        raise Refused(msgspec.json.decode(msgspec.json.encode(action)), refusal) from None


def _reason(error: BaseException) -> str:
    """Returns a refusal's sentence, or a traceback without the arena's own frames at its start."""
    if isinstance(error, Refused):
        return str(error)
    return bot_file.traceback_of(error, str(Path(__file__).parent))
