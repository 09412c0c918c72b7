"""Takes the steps that a tournament is due: withdrawals, opening tables, walkovers, the next round, and the end.

A tournament and its tables are written apart, so each step first checks whether it is needed, and can be repeated. A
request takes the steps that it causes. The sweep finds the others, and any that a crash cut short.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import msgspec
import sqlalchemy as sa

from domain.canonical import SECOND
from domain.games import VERSIONS
from domain.refusals import Conflict, Forbidden
from domain.store.application import Tables
from domain.store.tournaments import TournamentRepository
from domain.store.unreadable import RulesNotInstalled, UnreadableTable
from domain.table.entries import KeptSeat
from domain.table.seating import Terms
from domain.tournament import commands
from domain.tournament.aggregate import Tournament
from kifu import AnyGame
from projections.read_models.suspensions import rules_key
from projections.read_models.tournaments import Tournaments
from projections.views.tournament import outcomes_of
from service.application.accounts.players import Players
from service.application.disputes import Disputes
from service.storage.schema import deletions
from service.storage.schema import players as accounts
from workers.tasks import Arguments, Task, TaskQueue

_QUEUE = TaskQueue("tournaments", threads=2)
_DUE_AT_ONCE = 16
_PAUSE_AFTER_FAILURE = 10 * SECOND
_DELETED = sa.select(deletions.c.player).where(~sa.exists().where(accounts.c.id == deletions.c.player))


def game_of(state: Tournament) -> AnyGame:
    """Returns the version of the rules that the tournament opened with, which all its tables play."""
    if (game := VERSIONS.get((state.terms.game, state.terms.rules))) is None:
        raise RulesNotInstalled(state.terms.game, state.terms.rules)
    return game


@dataclass(frozen=True)
class TournamentSteps:
    repository: TournamentRepository
    tables: Tables
    queries: Tournaments
    swept: Tournaments
    """Queries that do not catch up with the log, because a sweep does that once for all tasks."""
    players: Players
    disputes: Disputes
    _failed_at: dict[str, int] = field(default_factory=dict, init=False)

    def task(self) -> Task:
        return Task("tournament", _QUEUE, self._run, self._due)

    def take(self, tournament: str) -> Tournament:
        """Takes every step that is due, and returns the tournament after them."""
        state = self.without_deleted(tournament)
        while state.status == "playing":
            self._open_tables(state)
            self._give_up_seats(state)
            before, state = state, self.repository.change(tournament, self._go_on)
            if state.version == before.version:
                break
        return state

    def without_deleted(self, tournament: str) -> Tournament:
        """Withdraws those who have deleted their accounts, and cancels a waiting tournament if its organiser has."""
        state = self.repository.get(tournament)
        for player in sorted(state.members - self.players.existing(state.members)):
            if player in state.active:
                with suppress(Conflict):
                    state = self.repository.change(
                        tournament, partial(commands.withdraw, player=player, now=self.tables.now())
                    )
            if player == state.organiser:
                with suppress(Conflict):
                    state = self.repository.change(
                        tournament, partial(commands.cancel, by=player, now=self.tables.now())
                    )
        return state

    def _open_tables(self, state: Tournament) -> None:
        to_open, terms = self.queries.to_open(state.id), state.terms
        for table, _, players in state.pairings():
            if table in to_open:
                game, seats = game_of(state), tuple(map(KeptSeat, players))
                options = msgspec.convert(terms.options, game.options)
                table_terms = Terms(game, options, seats, terms.clock, terms.visibility, terms.rated)
                self.tables.open(table, state.organiser, table_terms, state.key, sit=False, tournament=state.id)

    def _give_up_seats(self, state: Tournament) -> None:
        for table, player in self.queries.seats_to_give_up(state.id):
            # A refusal means that the game has just started, or that the seat has just been given up.
            with suppress(Conflict, Forbidden, UnreadableTable):
                self.tables.leave(table, player)

    def _go_on(self, state: Tournament) -> commands.Events:
        summaries, damaged = self.queries.tables(state.id)
        outcomes = outcomes_of(state, summaries, damaged, self.disputes.rulings(list(summaries)))
        return commands.advance(state, outcomes, self.tables.now())

    def _run(self, tournament: str) -> None:
        try:
            self.take(tournament)
        except Exception:
            self._failed_at[tournament] = self.tables.now()
            raise
        self._failed_at.pop(tournament, None)

    def _due(self) -> list[Arguments]:
        """Leaves out what has just failed, so that a damaged tournament neither blocks others nor floods the log."""
        now, installed = self.tables.now(), [rules_key(*version) for version in VERSIONS]
        paused = [one for one, at in self._failed_at.copy().items() if abs(now - at) < _PAUSE_AFTER_FAILURE]
        return [(one,) for one in self.swept.due(installed, _DELETED, paused, _DUE_AT_ONCE)]
