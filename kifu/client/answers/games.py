"""The games that a server offers, and how long they take."""

from typing import Any, Literal, TypeAlias, TypedDict

Action: TypeAlias = dict[str, Any]
Level: TypeAlias = Literal["random", "basic", "strong"]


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


class GameOffered(TypedDict):
    id: str
    title: str
    rules: int
    seats: list[int]
    options: dict[str, OptionOffered]
    bots: list[Level]
    web: bool
    paces: Paces


class DaysTaken(TypedDict):
    looks: int
    mean: float
    p90: float


class Length(TypedDict):
    games: int
    minutes: float | None
    days: list[DaysTaken]
