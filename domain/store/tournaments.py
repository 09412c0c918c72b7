"""Loads and saves tournaments, in the same log as the tables."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from typing import cast

from eventsourcing.persistence import EventStore, IntegrityError

from domain.refusals import Busy, NotFound
from domain.scheduling import offload
from domain.store.application import TRIES
from domain.store.events import UNREADABLE
from domain.store.unreadable import DamagedTournament
from domain.tournament.aggregate import TOURNAMENT_PREFIX, Tournament, TournamentEvent, TournamentOpened, evolve

_MEMBERSHIPS_CACHED = 256


class TournamentRepository:
    def __init__(self, events: EventStore[str]) -> None:
        self._events = events
        self.members_of_started = lru_cache(_MEMBERSHIPS_CACHED)(lambda tournament: self.get(tournament).members)
        """The organiser and the players of a tournament that has started, who never change."""

    def find(self, tournament: str, version: int | None = None) -> Tournament | None:
        state = None
        try:
            for event in offload(lambda: list(self._events.get(TOURNAMENT_PREFIX + tournament, lte=version))):
                state = evolve(state, cast("TournamentEvent", event))
        except UNREADABLE:
            raise DamagedTournament(f"Tournament {tournament} cannot be read. Run `kifu admin audit`.") from None
        return state

    def get(self, tournament: str) -> Tournament:
        if (state := self.find(tournament)) is None:
            raise NotFound("tournament")
        return state

    def open(self, opened: TournamentOpened) -> Tournament:
        """Stores a new tournament, or gives the one that already has this id."""
        with suppress(IntegrityError):
            self._events.put([opened])
        return self.get(opened.tournament)

    def change(self, tournament: str, act: Callable[[Tournament], Sequence[TournamentEvent]]) -> Tournament:
        """Loads, acts and saves, again if it loses a race."""
        for _ in range(TRIES):
            state = self.get(tournament)
            events = act(state)
            with suppress(IntegrityError):
                if events:
                    self._events.put(events)
                return reduce(evolve, events, state)
        raise Busy("This tournament is changing too fast. Send the request again.")
