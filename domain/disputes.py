"""Disputes and rulings. A table's are one aggregate, its docket, so that "the latest ruling" has one meaning.

No words are in it: they must be erasable, so they are kept elsewhere under the dispute's or the ruling's id.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self

import msgspec
from eventsourcing.application import AggregateNotFoundError, Application
from eventsourcing.domain import BaseAggregate, CanInitAggregate, CanMutateAggregate, OriginatorVersionError
from eventsourcing.persistence import IntegrityError
from msgspec import Struct

from domain.canonical import millis, stamp
from domain.refusals import Busy, Conflict, Forbidden, Malformed, NotFound
from domain.store.events import UNREADABLE
from domain.store.rows import TableMetadata
from domain.store.unreadable import DamagedTable
from kifu import Result, competition_ranks

DISPUTES_PREFIX = "docket:"
"""A docket's id is this and its table's, which is a bare UUID."""

Verdict = Literal["stands", "void", "replaced"]
DisputeStatus = Literal["open", "ruled"]
Scores = Sequence[int | Sequence[int]]

_TRIES = 20


class Finding(Struct, frozen=True):
    """What an operator decides. Only `replaced` has ranks, and it may have scores."""

    verdict: Verdict
    ranks: Sequence[int] | None = None
    scores: Scores | None = None


class Ruling(Struct, frozen=True):
    """`operator` is None for a ruling made at the console."""

    id: str
    operator: str | None
    verdict: Verdict
    result: Result | None
    at: int


@dataclass
class Dispute:
    id: str
    player: str
    seat: int
    n: int | None
    at: int
    rulings: list[Ruling]

    @property
    def status(self) -> DisputeStatus:
        return "ruled" if self.rulings else "open"


class TableDisputes(BaseAggregate[str]):
    TOPIC = "docket"

    @dataclass(frozen=True)
    class Event(CanMutateAggregate[str]):
        originator_id: str
        originator_version: int
        timestamp: datetime

        @property
        def table(self) -> str:
            return self.originator_id.removeprefix(DISPUTES_PREFIX)

        @property
        def at(self) -> int:
            return millis(self.timestamp.isoformat())

    @dataclass(frozen=True)
    class Opened(Event, CanInitAggregate[str]):
        TOPIC = "docket.opened"
        originator_topic: str

    @dataclass(frozen=True)
    class Filed(Event):
        TOPIC = "docket.filed"
        dispute: str
        player: str
        seat: int
        n: int | None

        def apply(self, docket: "TableDisputes") -> None:
            docket.disputes[self.dispute] = Dispute(self.dispute, self.player, self.seat, self.n, self.at, [])

    @dataclass(frozen=True)
    class Ruled(Event):
        TOPIC = "docket.ruled"
        dispute: str
        ruling: str
        operator: str | None
        verdict: Verdict
        ranks: Sequence[int] | None
        scores: Scores | None

        def apply(self, docket: "TableDisputes") -> None:
            replaced = {"reason": "replaced", "ranks": self.ranks, "scores": self.scores}
            result = msgspec.convert(replaced, Result) if self.verdict == "replaced" else None
            docket.ruling = Ruling(self.ruling, self.operator, self.verdict, result, self.at)
            docket.disputes[self.dispute].rulings.append(docket.ruling)

    def __init__(self) -> None:
        self.disputes: dict[str, Dispute] = {}
        """Oldest first."""
        self.ruling: Ruling | None = None
        """The latest, on whichever dispute: the one that counts."""

    @classmethod
    def open(cls, table_id: str, now: int) -> Self:
        return cls._create(cls.Opened, id=DISPUTES_PREFIX + table_id, timestamp=_timestamp(now))

    def file(self, table: TableMetadata, dispute: str, player: str, n: int | None, now: int) -> None:
        if player not in table.players:
            raise Forbidden("not_seated", "Only a player with a seat at this table can dispute it.")
        if dispute in self.disputes:
            raise Conflict("idempotency_key_reused", "A dispute was already filed with this Idempotency-Key.")
        if n is not None and n > table.n:
            raise Malformed({"n": [f"This table has entries 1 to {table.n}."]})
        seat = table.players.index(player)
        self.trigger_event(self.Filed, dispute=dispute, player=player, seat=seat, n=n, timestamp=_timestamp(now))

    def rule(
        self, table: TableMetadata, dispute: str, ruling: str, operator: str | None, finding: Finding, now: int
    ) -> None:
        if dispute not in self.disputes:
            raise NotFound("dispute")
        if operator and operator in table.players:
            raise Forbidden("forbidden", "You played at this table, so another operator must rule on it.")
        if not table.over:
            raise Conflict("table_not_over", "A dispute is ruled on once its table is over.")
        _must_fit(finding, table)
        decided = msgspec.structs.asdict(finding)
        self.trigger_event(
            self.Ruled, dispute=dispute, ruling=ruling, operator=operator, timestamp=_timestamp(now), **decided
        )


class DisputeRepository:
    """Loads and saves dispute_repository, in the same log as the tables."""

    def __init__(self, application: Application[str], now: Callable[[], int]) -> None:
        self._application = application
        self._now = now

    def find(self, table_id: str) -> TableDisputes | None:
        try:
            return self._application.repository.get(DISPUTES_PREFIX + table_id)
        except AggregateNotFoundError:
            return None
        except (*UNREADABLE, OriginatorVersionError, AssertionError):
            raise DamagedTable(f"The disputes of table {table_id} cannot be read. Run `kifu admin audit`.") from None

    def change(
        self, table_id: str, act: Callable[[TableDisputes], None], accepted: Callable[[], object]
    ) -> TableDisputes:
        """`accepted` is called once, when `act` has not refused and nothing is stored yet."""
        for attempt in range(_TRIES):
            docket = self.find(table_id) or TableDisputes.open(table_id, self._now())
            act(docket)
            if attempt == 0:
                accepted()
            try:
                self._application.save(docket)
            except IntegrityError:
                continue
            return docket
        raise Busy("This table's disputes are changing too fast. Send the request again.")


def _must_fit(finding: Finding, table: TableMetadata) -> None:
    if table.status == "cancelled" and finding.verdict != "stands":
        raise Malformed({"verdict": ["Must be stands: this table was cancelled, and has no result."]})
    for name, given in (("ranks", finding.ranks), ("scores", finding.scores)):
        if given is not None and finding.verdict != "replaced":
            raise Malformed({name: ["Goes only with the verdict replaced."]})
        if given is not None and len(given) != len(table.players):
            raise Malformed({name: [f"Must have one item for each of the {len(table.players)} seats."]})
    if finding.verdict == "replaced":
        if finding.ranks is None:
            raise Malformed({"ranks": ["The verdict replaced needs a rank for each seat."]})
        if (meant := list(competition_ranks([-rank for rank in finding.ranks]))) != list(finding.ranks):
            raise Malformed({"ranks": [f"A rank is 1 more than the number of seats ahead, as in {meant}."]})


def _timestamp(now: int) -> datetime:
    return datetime.fromisoformat(stamp(now))
