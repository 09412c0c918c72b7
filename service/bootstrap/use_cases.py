"""Builds the use cases that routes call."""

from service.application.accounts.sign_ups import SignUps
from service.application.chat import ChatLog
from service.application.idempotency import Idempotency
from service.application.long_polls import LongPolls
from service.application.moderation.blocks import Blocks
from service.application.moderation.invitations import Invitations
from service.application.presenter import Presenter
from service.application.rematches import Rematches
from service.application.streams import Streams
from service.application.use_cases.accounts import AccountService
from service.application.use_cases.blocks import BlockService
from service.application.use_cases.chat import ChatService
from service.application.use_cases.disputes import DisputeService
from service.application.use_cases.lists import ListService
from service.application.use_cases.moderation import ModerationService
from service.application.use_cases.plans import PlanService
from service.application.use_cases.play import PlayService
from service.application.use_cases.ratings import RatingService
from service.application.use_cases.reports import ReportService
from service.application.use_cases.seating import SeatingService
from service.application.use_cases.status import StatusService
from service.application.use_cases.vacations import VacationService
from service.application.use_cases.views import ViewService
from service.bootstrap.notices import Notices
from service.bootstrap.parts import Core, UseCases
from service.bootstrap.tournaments import assemble_tournaments
from service.monitoring.gauges import Scrape


def assemble_use_cases(core: Core, notices: Notices) -> UseCases:
    database, tables, now, access = core.database, core.tables, core.tables.now, core.access
    read_models, accounts, operations = core.read_models, core.accounts, core.operations
    subscriptions = core.subscriptions
    players, tokens, deletions = accounts.players, accounts.tokens, accounts.deletions
    installation, keys, limits = operations.installation, operations.keys, operations.limits
    auditor, disputes, log = operations.auditor, operations.disputes, operations.moderation_log
    listings, log_end = read_models.listings, read_models.follower.log_end
    idempotency, long_polls = Idempotency(installation), LongPolls(subscriptions, tokens)
    chat = ChatLog(database, now, limits, installation)
    presenter = Presenter(tables, players, keys, disputes, chat, core.bots.run_again)
    rematches = Rematches(listings, players, installation)
    blocks = Blocks(database, now, tables, listings, players, limits)
    invitations = Invitations(tables, listings, players, blocks, limits)
    streams = Streams(access, subscriptions, tokens, core.settings.keep_alive)
    sign_ups = SignUps(database, now, installation, idempotency, limits, players, tokens)

    def publish(topic: str) -> None:
        subscriptions.publish([topic])
        database.signal(topic)

    return UseCases(
        accounts=AccountService(players, tokens, sign_ups, deletions, limits),
        seating=SeatingService(
            tables,
            access,
            presenter,
            players,
            deletions,
            listings,
            keys,
            rematches,
            idempotency,
            limits,
            blocks,
            invitations,
        ),
        play=PlayService(tables, access, presenter),
        plans=PlanService(tables, access, core.plans, limits),
        vacations=VacationService(core.vacations, listings, limits, now),
        views=ViewService(access, presenter, auditor, disputes, long_polls, streams),
        lists=ListService(tables, listings, log_end, presenter, installation, long_polls, limits, chat),
        chat=ChatService(chat, access, players, long_polls, publish),
        disputes=DisputeService(disputes, access, auditor, players),
        blocks=BlockService(blocks, players),
        reports=ReportService(read_models.follower.caught_up, now, access, players, chat, log, installation, limits),
        moderation=ModerationService(
            database, now, log, players, tokens, deletions, listings, auditor, chat, disputes, read_models.tournaments
        ),
        ratings=RatingService(read_models.ratings, players),
        tournaments=assemble_tournaments(core, presenter),
        notices=notices.notices,
        webhooks=notices.webhooks,
        push=notices.push,
        email=notices.email,
        status=StatusService(keys, subscriptions, operations.heartbeat, log_end),
        scrape=Scrape(operations.metrics, subscriptions, read_models.follower, read_models.due, now),
    )
