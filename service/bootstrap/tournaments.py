"""Builds the parts of the service that run tournaments."""

from domain.store.tournaments import TournamentRepository
from projections.read_models.tournaments import Tournaments
from service.application.presenter import Presenter
from service.application.tournaments.download import TournamentDownload
from service.application.tournaments.steps import TournamentSteps
from service.application.use_cases.tournaments import TournamentService
from service.bootstrap.parts import Core


def assemble_tournaments(core: Core, presenter: Presenter) -> TournamentService:
    database, tables, players, operations = core.database, core.tables, core.accounts.players, core.operations
    disputes, keys = operations.disputes, operations.keys
    installation, limits = operations.installation, operations.limits
    repository, queries = TournamentRepository(tables.events), core.read_models.tournaments
    steps = TournamentSteps(repository, tables, queries, Tournaments(database), players, disputes)
    downloads = TournamentDownload(tables, presenter, players, keys)
    return TournamentService(
        database, tables.now, repository, queries, steps, downloads, players, disputes, keys, installation, limits
    )
