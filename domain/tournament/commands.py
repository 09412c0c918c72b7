"""The commands of a tournament. Each returns the events to store: none, if it has been carried out before."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.refusals import Conflict, Forbidden, NotFound
from domain.tournament.aggregate import (
    PlayerEntered,
    PlayerRemoved,
    PlayerWithdrew,
    RoundPaired,
    Tournament,
    TournamentCancelled,
    TournamentEvent,
    TournamentFinished,
    TournamentStarted,
)
from domain.tournament.pairing import league, swiss_round
from domain.tournament.sizes import capacity, rounds_for
from domain.tournament.standings import Outcome, standings

Events = list[TournamentEvent]

_NOT_WAITING = {"playing": "has started", "finished": "is over", "cancelled": "was cancelled"}


def enter(state: Tournament, player: str, now: int) -> Events:
    if player in state.active and state.status != "cancelled":
        return []
    _must_be_waiting(state)
    if player in state.removed:
        raise Forbidden("forbidden", "The organiser removed you from this tournament.")
    if len(state.entrants) >= (most := capacity(state.terms)):
        raise Conflict("tournament_full", f"This tournament has {most} players, which is the most for its terms.")
    return [PlayerEntered(*_next(state, now), player)]


def withdraw(state: Tournament, player: str, now: int) -> Events:
    if player not in state.active:
        return []
    if state.status != "playing":
        _must_be_waiting(state)
    return [PlayerWithdrew(*_next(state, now), player)]


def remove(state: Tournament, by: str, player: str, now: int) -> Events:
    """Removes a player for good. It is refused after the start, when it would let the organiser decide results."""
    _must_be_organiser(state, by)
    if player in state.removed:
        return []
    _must_be_waiting(state)
    if player not in state.players:
        raise NotFound("player in this tournament")
    return [(PlayerWithdrew if player == by else PlayerRemoved)(*_next(state, now), player)]


def cancel(state: Tournament, by: str, now: int) -> Events:
    """Cancels the tournament. It is refused after the start, when it would let the organiser undo results."""
    _must_be_organiser(state, by)
    if state.status == "cancelled":
        return []
    _must_be_waiting(state)
    return [TournamentCancelled(*_next(state, now))]


def start(state: Tournament, by: str, lot: Callable[[str], Any], key: str, now: int) -> Events:
    """Sorts the players by the random key `lot`, and pairs every round of a league, or the first of a Swiss."""
    _must_be_organiser(state, by)
    if state.status in ("playing", "finished"):
        return []
    _must_be_waiting(state)
    seats, draw = state.terms.seats, tuple(sorted(state.players, key=lot))
    if len(draw) < seats:
        raise Conflict("too_few_players", f"A table needs {seats} players, and this tournament has {len(draw)}.")
    planned = rounds_for(state.terms, len(draw))
    if state.terms.format == "league":
        rounds = league(draw, seats, planned)
    else:
        rounds = [swiss_round(dict.fromkeys(draw, 0), seats, ())]
    return [
        TournamentStarted(*_next(state, now), draw, planned, key),
        *(RoundPaired(*_next(state, now, ahead), paired) for ahead, paired in enumerate(rounds, 1)),
    ]


def advance(state: Tournament, outcomes: Mapping[str, Outcome], now: int) -> Events:
    """Once every table has an outcome, pairs the next round or finishes."""
    if state.status != "playing" or any(pairing.table not in outcomes for pairing in state.pairings()):
        return []
    active = set(state.active)
    if len(state.rounds) >= state.planned_rounds or len(active) < state.terms.seats:
        return [TournamentFinished(*_next(state, now))]
    points = {row.player: row.points for row in standings(state, outcomes) if row.player in active}
    return [RoundPaired(*_next(state, now), swiss_round(points, state.terms.seats, state.rounds))]


def _next(state: Tournament, now: int, ahead: int = 0) -> tuple[str, int, int]:
    return state.id, state.version + 1 + ahead, now


def _must_be_organiser(state: Tournament, player: str) -> None:
    if player != state.organiser:
        raise Forbidden("forbidden", "Only the tournament's organiser can do that.")


def _must_be_waiting(state: Tournament) -> None:
    if state.status != "waiting":
        raise Conflict("tournament_not_waiting", f"This tournament {_NOT_WAITING[state.status]}.")
