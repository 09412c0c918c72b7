"""A table's disputes and rulings. They are one aggregate, so that "the latest ruling" has one meaning.

It holds no text that people wrote. That must be erasable, so it is stored elsewhere under the dispute's or ruling's id.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.canonical import stamp
from domain.refusals import Conflict, Forbidden, Malformed, NotFound
from domain.rulings import CHAIN_START, Verdict, ruling_bytes, ruling_hash, ruling_in_force
from domain.table.metadata import TableMetadata
from kifu import Result, competition_ranks

DISPUTES_PREFIX = "docket:"
"""The aggregate's stored id is this and its table's, which is a bare UUID."""

DisputeStatus = Literal["open", "ruled"]
Scores = Sequence[int | Sequence[int]]


class Finding(Struct, frozen=True):
    """What an operator decides. Only `replaced` has ranks, and it may have scores."""

    verdict: Verdict
    ranks: Sequence[int] | None = None
    scores: Scores | None = None


class Ruling(Struct, frozen=True):
    """`operator` is None for a ruling made at the console. `message` is what its hash and signature are over."""

    id: str
    operator: str | None
    verdict: Verdict
    result: Result | None
    at: int
    message: bytes


class Dispute(Struct, frozen=True):
    id: str
    player: str
    seat: int
    n: int | None
    at: int
    receipts: Sequence[Any] = ()
    rulings: tuple[Ruling, ...] = ()

    @property
    def status(self) -> DisputeStatus:
        return "ruled" if self.rulings else "open"


class TableDisputes(Struct, frozen=True):
    """An immutable value, as a Table is. At version 0 nothing is stored."""

    table: str
    version: int = 0
    disputes: Mapping[str, Dispute] = {}
    """Oldest first."""
    rulings: tuple[Ruling, ...] = ()
    """On all of the disputes and on the table itself, oldest first."""

    @property
    def in_force(self) -> Ruling | None:
        return ruling_in_force(self.rulings)


class DisputeEvent(Struct, frozen=True):
    """Each kind's `tag` is its stored topic."""

    table: str
    originator_version: int
    at: int

    @property
    def originator_id(self) -> str:
        return DISPUTES_PREFIX + self.table


class DisputesOpened(DisputeEvent, frozen=True, tag="docket.opened"):
    originator_topic: str = "docket"


class DisputeFiled(DisputeEvent, frozen=True, tag="docket.filed"):
    dispute: str
    player: str
    seat: int
    n: int | None
    receipts: Sequence[Any] = ()


class DisputeRuled(DisputeEvent, frozen=True, tag="docket.ruled"):
    dispute: str | None
    """None for a table that was voided without one."""
    ruling: str
    operator: str | None
    verdict: Verdict
    ranks: Sequence[int] | None
    scores: Scores | None
    hash: str | None = None
    """Release 0.1.0 stored none."""


AnyDisputeEvent = DisputesOpened | DisputeFiled | DisputeRuled


def evolve(state: TableDisputes, event: AnyDisputeEvent) -> TableDisputes:
    if event.originator_version != state.version + 1:
        raise LookupError(f"The disputes of table {state.table} lack event {state.version + 1}.")
    state = replace(state, version=event.originator_version)
    match event:
        case DisputeFiled():
            return _with(state, Dispute(event.dispute, event.player, event.seat, event.n, event.at, event.receipts))
        case DisputeRuled():
            ruling = _next_ruling(state, event)
            if event.hash not in (None, ruling_hash(ruling.message)):
                raise ValueError(f"A ruling at table {state.table} is not the one that was hashed.")
            state = replace(state, rulings=(*state.rulings, ruling))
            if event.dispute is None:
                return state
            dispute = state.disputes[event.dispute]
            return _with(state, replace(dispute, rulings=(*dispute.rulings, ruling)))
        case DisputesOpened():
            return state


def file(
    state: TableDisputes,
    table: TableMetadata,
    dispute: str,
    player: str,
    n: int | None,
    receipts: Sequence[Any],
    now: int,
) -> list[AnyDisputeEvent]:
    if player not in table.players:
        raise Forbidden("not_seated", "Only a player with a seat at this table can dispute it.")
    if dispute in state.disputes:
        raise Conflict("idempotency_key_reused", "A dispute was already filed with this Idempotency-Key.")
    if n is not None and n > table.n:
        raise Malformed({"n": [f"This table has entries 1 to {table.n}."]})
    opened = _opening(state, now)
    version = state.version + len(opened) + 1
    return [*opened, DisputeFiled(table.id, version, now, dispute, player, table.players.index(player), n, receipts)]


def rule(
    state: TableDisputes,
    table: TableMetadata,
    dispute: str,
    ruling: str,
    operator: str | None,
    finding: Finding,
    now: int,
) -> list[AnyDisputeEvent]:
    if dispute not in state.disputes:
        raise NotFound("dispute")
    _must_be_impartial(table, operator)
    if not table.over:
        raise Conflict("table_not_over", "A dispute is ruled on once its table is over.")
    _must_fit(finding, table)
    decided = finding.verdict, finding.ranks, finding.scores
    event = DisputeRuled(table.id, state.version + 1, now, dispute, ruling, operator, *decided)
    return [_hashed(state, event)]


def void(
    state: TableDisputes, table: TableMetadata, ruling: str, operator: str | None, now: int
) -> list[AnyDisputeEvent]:
    """Rules that a finished game has no result. It needs no dispute, and answers none."""
    _must_be_impartial(table, operator)
    if not table.over:
        raise Conflict("table_not_over", "A game can be voided once it has finished.")
    if table.status == "cancelled":
        raise Conflict("table_not_playing", "This table was cancelled, and has no result to void.")
    if state.in_force and state.in_force.verdict == "void":
        raise Conflict("already_void", "This game is void already.")
    opened = _opening(state, now)
    event = DisputeRuled(table.id, state.version + len(opened) + 1, now, None, ruling, operator, "void", None, None)
    return [*opened, _hashed(state, event)]


def _opening(state: TableDisputes, now: int) -> list[AnyDisputeEvent]:
    return [] if state.version else [DisputesOpened(state.table, 1, now)]


def _must_be_impartial(table: TableMetadata, operator: str | None) -> None:
    if operator and operator in table.players:
        raise Forbidden("forbidden", "You played at this table, so another operator must rule on it.")


def _hashed(state: TableDisputes, event: DisputeRuled) -> DisputeRuled:
    return replace(event, hash=ruling_hash(_next_ruling(state, event).message))


def _next_ruling(state: TableDisputes, event: DisputeRuled) -> Ruling:
    replaced = {"reason": "replaced", "ranks": event.ranks, "scores": event.scores}
    result = msgspec.convert(replaced, Result) if event.verdict == "replaced" else None
    previous = ruling_hash(state.rulings[-1].message) if state.rulings else CHAIN_START
    message = ruling_bytes(state.table, previous, len(state.rulings) + 1, stamp(event.at), event.verdict, result)
    return Ruling(event.ruling, event.operator, event.verdict, result, event.at, message)


def _with(state: TableDisputes, dispute: Dispute) -> TableDisputes:
    return replace(state, disputes={**state.disputes, dispute.id: dispute})


def _must_fit(finding: Finding, table: TableMetadata) -> None:
    if table.status == "cancelled" and finding.verdict not in ("dismissed", "stands"):
        raise Malformed({"verdict": ["Must be dismissed or stands: this table was cancelled, and has no result."]})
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
