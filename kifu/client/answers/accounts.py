"""An account, its tokens and its time off."""

from typing import Literal, TypeAlias, TypedDict

Scope: TypeAlias = Literal["play", "account"]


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
