"""A tournament, with its tables, byes and standings."""

from typing import Any, Literal, TypedDict

from kifu.client.answers.tables import ClockView, Departed, Status, Verdict, Visibility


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
