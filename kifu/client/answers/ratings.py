"""Leaderboards and rating histories."""

from typing import TypedDict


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
