"""Builds the parts of the service that run tournaments."""

from domain.store.application import Tables
from domain.store.tournaments import TournamentRepository
from projections.read_models.tournaments import Tournaments
from projections.sql import Sql
from service.application.accounts.players import Players
from service.application.disputes import Disputes
from service.application.installation import Installation
from service.application.keys import Keyring
from service.application.limits import Limits
from service.application.presenter import Presenter
from service.application.tournaments.download import TournamentDownload
from service.application.tournaments.steps import TournamentSteps
from service.application.use_cases.tournaments import TournamentService


def assemble_tournaments(
    database: Sql,
    caught_up: Sql,
    tables: Tables,
    *,
    players: Players,
    disputes: Disputes,
    presenter: Presenter,
    keys: Keyring,
    installation: Installation,
    limits: Limits,
) -> TournamentService:
    repository, queries = TournamentRepository(tables.events), Tournaments(caught_up)
    steps = TournamentSteps(repository, tables, queries, Tournaments(database), players, disputes)
    downloads = TournamentDownload(tables, presenter, players, keys)
    return TournamentService(
        database, tables.now, repository, queries, steps, downloads, players, disputes, keys, installation, limits
    )
