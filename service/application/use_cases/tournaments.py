"""Opening, entering, starting, reading and downloading tournaments, within each player's limits."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from domain.refusals import Conflict
from domain.store.tournaments import TournamentRepository
from domain.tournament import commands
from domain.tournament.aggregate import Tournament, TournamentOpened
from projections.read_models.listings import Place
from projections.read_models.tournaments import Tournaments
from projections.sql import Sql
from projections.views.tournament import (
    ERASED_TITLE,
    TournamentSummary,
    TournamentView,
    tournament_summary,
    tournament_view,
)
from service.application import limits
from service.application.accounts.callers import Bearer, Caller
from service.application.accounts.owning import writing_for_player
from service.application.accounts.players import Players
from service.application.accounts.restrictions import must_not_be
from service.application.disputes import Disputes
from service.application.idempotency import Idempotency
from service.application.installation import Installation
from service.application.keys import Keyring
from service.application.limits import Limits
from service.application.tournaments import names as tournament_names
from service.application.tournaments.access import visible
from service.application.tournaments.download import TournamentDownload
from service.application.tournaments.request import TournamentRequest
from service.application.tournaments.steps import TournamentSteps, game_of


@dataclass(frozen=True)
class TournamentService:
    sql: Sql
    now: Callable[[], int]
    repository: TournamentRepository
    queries: Tournaments
    steps: TournamentSteps
    downloads: TournamentDownload
    players: Players
    disputes: Disputes
    keys: Keyring
    installation: Installation
    limits: Limits

    def open(self, caller: Bearer, request: TournamentRequest, retry_key: str | None) -> TournamentView:
        organiser, terms = caller.player, request.terms()

        def create(tournament: str) -> Tournament:
            self.limits.must_have_room(limits.OWN_TOURNAMENTS, self.queries.unfinished(organiser, organised=True))
            self.limits.spend(limits.NEW_TOURNAMENTS, organiser)
            with writing_for_player(self.sql) as db:
                must_not_be(db, self.now(), organiser, "muted")
                tournament_names.store(db, tournament, organiser, request.name)
            return self.repository.open(TournamentOpened(tournament, 1, self.now(), organiser, terms))

        def matches(made: Tournament) -> bool:
            return replace(made.terms, rules=terms.rules) == terms and self._name(made) == request.name

        once = Idempotency(self.installation).once
        made = once(retry_key, ("tournament", organiser), find=self.repository.find, create=create, matches=matches)
        return self._view(made, caller)

    def get(self, caller: Caller, tournament: str) -> TournamentView:
        return self._view(self._visible(caller, tournament), caller)

    def listed(
        self, caller: Caller, status: str | None, game: str | None, after: Place | None, limit: int, *, own: bool
    ) -> list[TournamentSummary]:
        """Lists the caller's tournaments, or else the public ones."""
        states = self.queries.listed(caller.player if own else None, status, game, after, limit)
        titles = self._names([state.id for state in states])
        names = self.players.names({state.organiser for state in states})
        return [tournament_summary(state, titles.get(state.id), names, caller.player) for state in states]

    def enter(self, caller: Bearer, tournament: str) -> TournamentView:
        """Knowing the id of a private tournament lets a player enter it, and nothing else."""
        state, player = self.queries.find(tournament), caller.player
        if state is None or state.status != "waiting" or player in state.removed:
            state = self._visible(caller, tournament)
        if player not in state.players:
            self.limits.must_have_room(limits.OPEN_ENTRIES, self.queries.unfinished(player, organised=False))
            self.limits.spend(limits.TOURNAMENT_ENTRIES, player)
        entered = self.repository.change(tournament, partial(commands.enter, player=player, now=self.now()))
        return self._view(entered, caller)

    def withdraw(self, caller: Bearer, tournament: str) -> TournamentView:
        self._visible(caller, tournament)
        self.repository.change(tournament, partial(commands.withdraw, player=caller.player, now=self.now()))
        return self._view(self.steps.take(tournament), caller)

    def remove(self, caller: Bearer, tournament: str, player: str) -> TournamentView:
        self._visible(caller, tournament)
        act = partial(commands.remove, by=caller.player, player=player, now=self.now())
        return self._view(self.repository.change(tournament, act), caller)

    def cancel(self, caller: Bearer, tournament: str) -> TournamentView:
        self._visible(caller, tournament)
        act = partial(commands.cancel, by=caller.player, now=self.now())
        return self._view(self.repository.change(tournament, act), caller)

    def start(self, caller: Bearer, tournament: str) -> TournamentView:
        game_of(self._visible(caller, tournament))
        self.steps.without_deleted(tournament)
        # Keyed with the installation's secret, so that neither the order of entering nor an id steers the draw.
        lot = partial(self.installation.derived_id, "draw", tournament)
        act = partial(commands.start, by=caller.player, lot=lot, key=self.keys.current(), now=self.now())
        self.repository.change(tournament, act)
        return self._view(self.steps.take(tournament), caller)

    def download(self, caller: Caller, tournament: str, who: str) -> Iterator[bytes]:
        """Returns the download's JSON in parts, each made as it is reached. It counts against `who`'s limit."""
        state = self._visible(caller, tournament)
        if state.status != "finished":
            raise Conflict(
                "tournament_not_over", "The record holds every secret, so only a finished tournament has one."
            )
        game_of(state)
        self.limits.spend(limits.TOURNAMENT_DOWNLOADS, who)
        return self.downloads.chunks(state, self._name(state) or ERASED_TITLE)

    def _visible(self, caller: Caller, tournament: str) -> Tournament:
        return visible(self.queries.find(tournament), caller, self.players)

    def _names(self, tournaments: Collection[str]) -> dict[str, str]:
        with self.sql.reading() as db:
            return tournament_names.of(db, tournaments)

    def _name(self, state: Tournament) -> str | None:
        return self._names([state.id]).get(state.id)

    def _view(self, state: Tournament, caller: Caller) -> TournamentView:
        summaries, damaged = self.queries.tables(state.id)
        if any(pairing.table not in summaries for pairing in state.pairings()):
            # Read models that were rebuilt without the game lack its tables, and would give false standings.
            game_of(state)
        rulings = self.disputes.rulings([table for table, summary in summaries.items() if summary.result])
        names, programs = self.players.names(state.members), self.players.programs(state.members)
        head = tournament_summary(state, self._name(state), names, caller.player)
        return tournament_view(state, head, summaries, damaged, rulings, names, programs)
