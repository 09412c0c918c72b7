"""The types of the API's JSON. Each has the name of its schema in `openapi.yaml`, and a test holds them to it.

A game's own parts are plain dictionaries, which its rules page describes. Times are text, in UTC.
"""

from typing import Any, Literal, NotRequired, Required, TypeAlias, TypedDict

Action: TypeAlias = dict[str, Any]
Score: TypeAlias = int | list[int]
By: TypeAlias = Literal["player", "plan", "bot", "timeout", "stand_in"]
Departed: TypeAlias = Literal["resigned", "forfeited", "walkover"]
Level: TypeAlias = Literal["random", "basic", "strong"]
OnTimeout: TypeAlias = Literal["stand_in", "forfeit"]
Scope: TypeAlias = Literal["play", "account"]
Status: TypeAlias = Literal["waiting", "playing", "finished", "cancelled"]
Verdict: TypeAlias = Literal["dismissed", "stands", "void", "replaced"]
Visibility: TypeAlias = Literal["unlisted", "public", "private"]
WebhookFormat: TypeAlias = Literal["signed", "slack", "discord"]


class Problem(TypedDict):
    status: int
    code: str
    title: str
    detail: str
    errors: NotRequired[dict[str, list[str]] | None]
    n: NotRequired[int | None]
    by: NotRequired[By | None]


class SignedUp(TypedDict):
    id: str
    name: str
    token: str
    scope: Scope
    bot: bool


class SignedIn(TypedDict):
    id: str
    name: str
    token: str
    token_id: str
    scope: Scope


class Me(TypedDict):
    id: str
    name: str
    has_password: bool
    operator: bool
    created_at: str
    scope: Scope
    bot: bool


class Token(TypedDict):
    id: str
    label: str
    scope: Scope
    created_at: str
    current: bool


class StoppedClock(TypedDict):
    id: str
    game: str
    away_until: str | None


class VacationView(TypedDict):
    until: str | None
    tables: list[StoppedClock]


class OptionOffered(TypedDict):
    type: Literal["boolean", "choice", "integer"]
    default: int | bool | str | None
    minimum: int | None
    maximum: int | None
    choices: list[str | int] | None
    description: str


class PaceClock(TypedDict):
    per_move: int
    vacation: int


class Pace(TypedDict):
    options: dict[str, Any]
    clock: PaceClock


class Paces(TypedDict):
    live: Pace
    over_days: Pace


class DaysTaken(TypedDict):
    looks: int
    mean: float
    p90: float


class Length(TypedDict):
    games: int
    minutes: float | None
    days: list[DaysTaken]


class GameOffered(TypedDict):
    id: str
    title: str
    rules: int
    seats: list[int]
    options: dict[str, OptionOffered]
    bots: list[Level]
    web: bool
    paces: Paces


class PublicKey(TypedDict):
    key: str
    created_at: str
    current: bool


class Move(TypedDict):
    seat: int
    decision: int
    action: Action


class Join(TypedDict):
    seat: int
    seed: str


class Receipt(TypedDict):
    table: str
    n: int
    hash: str
    key: str
    signature: str
    move: NotRequired[Move | None]
    at: NotRequired[str | None]
    join: NotRequired[Join | None]


class Signed(TypedDict):
    seen: int
    key: str
    signature: str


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


class TournamentSummary(TypedDict):
    id: str
    name: str
    status: Status
    game: str
    format: Literal["league", "swiss"]
    seats: int
    rounds: int | None
    options: dict[str, Any]
    clock: ClockView
    rated: bool
    visibility: Visibility
    organiser: str
    organiser_name: str
    opened_at: str
    player_count: int
    capacity: int
    entered: bool


class TournamentSeat(TypedDict):
    player: str
    name: str
    seated: bool
    departed: Departed | None
    rank: int | None
    points: int | None


class TournamentTable(TypedDict):
    id: str
    round: int
    status: Status
    sit_by: str | None
    verdict: Verdict | None
    damaged: bool
    seats: list[TournamentSeat]


class TournamentBye(TypedDict):
    round: int
    player: str
    name: str
    points: int


class TournamentStanding(TypedDict):
    player: str
    rank: int
    points: int
    tie_break: int
    wins: int
    name: str
    bot: bool
    games: int
    withdrawn: bool


class TournamentView(TournamentSummary):
    tables: list[TournamentTable]
    byes: list[TournamentBye]
    standings: list[TournamentStanding]


class MoveMade(TypedDict):
    receipt: Receipt
    view: View


class PlanView(TypedDict):
    steps: list[list[Action]]
    forced: bool


# An item of a feed or a record. Which of the optional fields it has depends on its `type`.
Entry = TypedDict(
    "Entry",
    {
        "type": Required[str],
        "n": Required[int],
        "at": Required[str],
        "hash": Required[str],
        "text": str,
        "facts": list[dict[str, Any]],
        "table": str,
        "game": str,
        "rules": int,
        "options": dict[str, Any],
        "clock": dict[str, Any],
        "seats": list[Any],
        "creator": str,
        "visibility": Visibility,
        "rated": bool,
        "commitment": str,
        "key": str,
        "tournament": str | None,
        "rematch": bool,
        "seat": int,
        "player": str,
        "seed": str,
        "signed": Signed | None,
        "decision": int,
        "action": Action,
        "by": By,
        "bot": str | None,
        "plan": dict[str, Any] | None,
        "step": int | None,
        "from": str,
        "to": Any,
        "until": str,
        "result": Result,
        "reason": Literal["creator", "expired"],
    },
    total=False,
)


class SignedRuling(TypedDict):
    n: int
    at: str
    verdict: Verdict
    result: Result | None
    hash: str
    signature: str


class Record(TypedDict):
    format: str
    table: str
    server_seed: str
    names: list[str]
    entries: list[Entry]
    seal: Receipt
    rulings: NotRequired[list[SignedRuling]]


class ChatLine(TypedDict):
    n: int
    at: str
    player: str
    name: str
    text: str


class DisputedSeat(TypedDict):
    seat: int
    player: str | None
    name: str


class DisputeSummary(TypedDict):
    id: str
    table: str
    game: str | None
    table_over: bool
    rated: bool | None
    seats: list[DisputedSeat]
    you: int | None
    status: Literal["open", "ruled"]
    n: int | None
    at: str
    player: str
    name: str
    seat: int
    reason: str | None
    receipts: int
    ruling_in_force: RulingView | None
    ruling: RulingView | None
    rulings: list[RulingView]


class DisputeView(DisputeSummary):
    audit: dict[str, Any] | None


class Block(TypedDict):
    player: str
    name: str
    at: str


class FiledReport(TypedDict):
    id: str


class ReportedLine(ChatLine):
    removed: bool


class PlayerReport(TypedDict):
    id: str
    at: str
    status: Literal["open", "closed"]
    player: str
    name: str
    reported_name: str
    reporter: str
    reporter_name: str
    reason: str | None
    table: str | None
    line: int | None
    lines: list[ReportedLine]
    tournament: str | None
    own_game: bool


class RestrictedPlayer(TypedDict):
    player: str
    name: str
    kind: Literal["muted", "suspended"]
    reason: str
    at: str
    until: str | None


class LoggedAct(TypedDict):
    n: int
    at: str
    act: str
    operator: str | None
    operator_name: str | None
    console_user: str | None
    player: str | None
    name: str | None
    table: str | None
    line: int | None
    tournament: str | None
    until: str | None
    reason: str | None
    detail: str | None


class Leader(TypedDict):
    rank: int
    player: str
    name: str
    rating: int
    mu: float
    sigma: float
    games: int
    wins: int
    provisional: bool
    bot: bool


class RatedGame(TypedDict):
    game: str
    table: str | None
    at: str
    rank: int
    seats: int
    rating: int
    change: int
    mu: float
    sigma: float


class Webhook(TypedDict):
    id: str
    url: str
    format: WebhookFormat
    events: list[str]
    enabled: bool
    created_at: str
    failing_since: str | None
    last_failure: str | None


class WebhookWithSecret(Webhook):
    secret: str


class NoticesOffered(TypedDict):
    push_key: str
    email: bool


class PushSubscription(TypedDict):
    endpoint: str
    enabled: bool
    created_at: str
    failing_since: str | None
    last_failure: str | None


class PendingAddress(TypedDict):
    address: str
    expires_at: str
    last_failure: str | None


class Email(TypedDict):
    address: str | None
    enabled: bool
    failing_since: str | None
    last_failure: str | None
    pending: PendingAddress | None
