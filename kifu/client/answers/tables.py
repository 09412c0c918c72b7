"""A table as a view or a summary, and the answers to what a player does there."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from kifu.client.answers.games import Action, Level
from kifu.client.answers.proofs import Receipt

Score: TypeAlias = int | list[int]
By: TypeAlias = Literal["player", "plan", "bot", "timeout", "stand_in"]
Departed: TypeAlias = Literal["resigned", "forfeited", "walkover"]
OnTimeout: TypeAlias = Literal["stand_in", "forfeit"]
Status: TypeAlias = Literal["waiting", "playing", "finished", "cancelled"]
Verdict: TypeAlias = Literal["dismissed", "stands", "void", "replaced"]
Visibility: TypeAlias = Literal["unlisted", "public", "private"]


class NewClock(TypedDict, total=False):
    per_move: int
    bank: int
    increment: int
    on_timeout: OnTimeout
    vacation: int


class ClockView(TypedDict):
    on_timeout: OnTimeout
    per_move: NotRequired[int | None]
    bank: NotRequired[int | None]
    increment: NotRequired[int | None]
    vacation: int


class SeatView(TypedDict):
    seat: int
    kind: Literal["open", "kept", "closed", "player", "bot"]
    player: str | None
    name: str
    level: Level | None
    departed: Departed | None
    timeouts: int
    bank: float | None
    away_until: str | None
    vacation_left: float
    missed_deadline: str | None
    bot: bool


class WaitingFor(TypedDict):
    seat: int
    deadline: str | None


class DecisionView(TypedDict):
    id: int
    deadline: str | None
    exhaustive: bool
    legal: list[Action]


class Result(TypedDict):
    reason: str
    ranks: list[int]
    scores: list[Score] | None


class RulingView(TypedDict):
    verdict: Verdict
    result: Result | None
    reason: str | None
    at: str


class _Table(TypedDict):
    id: str
    game: str
    status: Status
    n: int
    at: str
    options: dict[str, Any]
    clock: ClockView
    visibility: Visibility
    rated: bool
    creator: str
    seats: list[SeatView]
    you: int | None
    waiting_for: list[WaitingFor]
    result: Result | None
    restored_at: str | None
    ruling: RulingView | None
    tournament: str | None
    sit_by: str | None


class View(_Table):
    rules: int
    commitment: str
    receipt: Receipt
    seed: str | None
    decision: DecisionView | None
    state: dict[str, Any] | None
    ended_early: bool


class JoinedView(View):
    joined: Receipt


class Summary(_Table):
    opened_at: str
    started_at: str | None
    cancelled: Literal["creator", "expired"] | None
    invited: bool
    deadline: str | None
    chat: int


class MoveMade(TypedDict):
    receipt: Receipt
    view: View


class PlanView(TypedDict):
    steps: list[list[Action]]
    forced: bool


class ChatLine(TypedDict):
    n: int
    at: str
    player: str
    name: str
    text: str
