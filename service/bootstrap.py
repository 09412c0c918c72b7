"""Builds the service from its settings, and wires its listeners. Threads are started in `service.process`."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.store.application import Tables
from domain.store.disputes import DisputeRepository
from domain.store.tournaments import TournamentRepository
from projections.read_models.disputes import DisputeQueue, DisputesProjection
from projections.read_models.due import DueProjection, DueWork
from projections.read_models.follower import Follower
from projections.read_models.listings import Listings, ListingsProjection
from projections.read_models.ratings import Ratings, RatingsProjection
from projections.read_models.suspensions import suspender
from projections.read_models.tournaments import Tournaments, TournamentsProjection
from service.application.access import TableAccess
from service.application.accounts.deletions import Deletions
from service.application.accounts.name_claims import NameClaims
from service.application.accounts.passwords import Passwords
from service.application.accounts.players import ACCOUNTS, Players
from service.application.accounts.sign_ups import SignUps
from service.application.accounts.tasks import account_tasks
from service.application.accounts.tokens import Tokens
from service.application.auditor import Auditor
from service.application.chat import ChatLog
from service.application.disputes import Disputes
from service.application.heartbeat import Heartbeat
from service.application.idempotency import Idempotency
from service.application.installation import Installation
from service.application.keys import Keyring
from service.application.limits import WAITS_A_CALLER, Limits
from service.application.long_polls import LongPolls
from service.application.moderation.blocks import Blocks
from service.application.moderation.invitations import Invitations
from service.application.moderation.log import ModerationLog
from service.application.notices.push_key import prepare_push_key
from service.application.plans import PlanTasks, StoredPlans
from service.application.presenter import Presenter
from service.application.recovery import Recovery
from service.application.rematches import Rematches
from service.application.streams import Streams
from service.application.use_cases.accounts import AccountService
from service.application.use_cases.blocks import BlockService
from service.application.use_cases.chat import ChatService
from service.application.use_cases.disputes import DisputeService
from service.application.use_cases.email import EmailService
from service.application.use_cases.lists import ListService
from service.application.use_cases.moderation import ModerationService
from service.application.use_cases.notices import NoticeService
from service.application.use_cases.plans import PlanService
from service.application.use_cases.play import PlayService
from service.application.use_cases.push import PushService
from service.application.use_cases.ratings import RatingService
from service.application.use_cases.reports import ReportService
from service.application.use_cases.seating import SeatingService
from service.application.use_cases.status import StatusService
from service.application.use_cases.tournaments import TournamentService
from service.application.use_cases.vacations import VacationService
from service.application.use_cases.views import ViewService
from service.application.use_cases.webhooks import WebhookService
from service.application.vacations import Vacations
from service.bootstrap_notices import Notices, assemble_notices
from service.bootstrap_tournaments import assemble_tournaments
from service.monitoring.gauges import Scrape
from service.monitoring.metrics import Metrics
from service.realtime.publisher import ChangePublisher
from service.realtime.subscriptions import Subscriptions
from service.settings import Settings
from service.storage.clock import Clock, PostgresClock, SystemClock
from service.storage.database import Database
from service.storage.opening import migrate, open_database
from workers.bots.process_pool import ProcessPool, search_cores
from workers.bots.runner import BotRunner
from workers.notices.attempts import Attempts
from workers.notices.following import NoticeFollower
from workers.sweep import SweepRequests
from workers.table_tasks import TableTasks
from workers.tasks import Task


@dataclass(frozen=True)
class ReadModels:
    """The follower that writes the read models, and their queries. Each query catches up with the log first."""

    follower: Follower
    listings: Listings
    due: DueWork
    disputes: DisputeQueue
    ratings: Ratings
    tournaments: Tournaments


@dataclass(frozen=True)
class Accounts:
    players: Players
    tokens: Tokens
    deletions: Deletions


@dataclass(frozen=True)
class Operations:
    """What operators and the server's own upkeep use. None of it checks a caller's rights."""

    installation: Installation
    keys: Keyring
    limits: Limits
    heartbeat: Heartbeat
    recovery: Recovery
    auditor: Auditor
    disputes: Disputes
    metrics: Metrics
    moderation_log: ModerationLog


@dataclass(frozen=True)
class Realtime:
    subscriptions: Subscriptions
    publisher: ChangePublisher


@dataclass(frozen=True)
class Background:
    """What the sweep and the workers run."""

    followers: Sequence[Follower]
    tasks: Sequence[Task]
    bots: BotRunner
    sweep_requests: SweepRequests
    attempts: Attempts


@dataclass(frozen=True)
class UseCases:
    """What routes may call. A route names one of these by its type."""

    accounts: AccountService
    seating: SeatingService
    play: PlayService
    plans: PlanService
    vacations: VacationService
    views: ViewService
    lists: ListService
    chat: ChatService
    disputes: DisputeService
    blocks: BlockService
    reports: ReportService
    moderation: ModerationService
    ratings: RatingService
    tournaments: TournamentService
    notices: NoticeService
    webhooks: WebhookService
    push: PushService
    email: EmailService
    status: StatusService
    scrape: Scrape


@dataclass(frozen=True)
class Service:
    settings: Settings
    now: Callable[[], int]
    database: Database
    tables: Tables
    read_models: ReadModels
    accounts: Accounts
    operations: Operations
    realtime: Realtime
    background: Background
    use_cases: UseCases

    def close(self) -> None:
        self.realtime.subscriptions.close()
        self.background.bots.pool.stop()
        self.database.close()


def assemble(
    settings: Settings,
    *,
    serving: bool = False,
    clock: Clock | None = None,
    sleep: Callable[[float], None] = time.sleep,
    passwords: Passwords | None = None,
    new_seed: Callable[[], bytes] = lambda: secrets.token_bytes(32),
) -> Service:
    """Opens and migrates the database, and builds the service on it.

    `serving` says that this process takes players' requests, and so writes the heartbeat. `new_seed` gives each new
    table's server seed.
    """
    database, metrics = open_database(settings), Metrics()
    clock = clock or (PostgresClock(database) if settings.database_url else SystemClock())
    now = clock.now
    installation, keys = Installation(database), Keyring(database, now)
    heartbeat = Heartbeat(database, clock, serving=serving)
    plans = StoredPlans(database, clock.monotonic)
    tables = Tables(database.recorder, now, heartbeat.uptime, new_seed, plans)
    read_models = _read_models(database, tables)
    notice_follower = NoticeFollower(database, tables)
    followers = [read_models.follower, notice_follower]
    name_claims = NameClaims(database, now, installation)
    with database.alone():
        migrate(database)
        installation.prepare()
        name_claims.prepare()
        keys.prepare()
        push_key = prepare_push_key(database)
        for follower in followers:
            follower.prepare()

    tokens, passwords = Tokens(database, clock), passwords or Passwords()
    players = Players(database, clock, tokens, passwords, name_claims)
    deletions = Deletions(database, now, tables, players, read_models.follower.log_end, read_models.listings)
    accounts = Accounts(players, tokens, deletions)

    limits = Limits(enforced=settings.rate_limits, redis_url=settings.broker_url)
    dispute_repository = DisputeRepository(tables.events)
    auditor = Auditor(database, tables, dispute_repository, keys)
    log = ModerationLog(database, read_models.follower.caught_up, now, installation, players)
    retries = Idempotency(installation)
    disputes = Disputes(
        database,
        now,
        dispute_repository,
        auditor,
        players,
        limits,
        read_models.disputes,
        retries,
        log,
        read_models.tournaments,
    )
    recovery = Recovery(database, installation, tables, read_models.follower.caught_up, followers)
    operations = Operations(installation, keys, limits, heartbeat, recovery, auditor, disputes, metrics, log)

    waits_a_caller = WAITS_A_CALLER if settings.rate_limits else settings.max_waiters
    subscriptions = Subscriptions(settings.max_waiters, waits_a_caller)
    realtime = Realtime(subscriptions, ChangePublisher(tables, subscriptions))

    pace = settings.think_ms / 1000
    pool = ProcessPool(size=min(settings.thinkers, len(search_cores())), apart_seconds=pace / (settings.thinkers + 1))
    bots, sweep_requests = BotRunner(pace, metrics.count_bot_fault, sleep, pool), SweepRequests()
    # Its queries do not catch up with the log, because a sweep does that once for all tasks.
    table_tasks = TableTasks(tables, DueWork(database), heartbeat.uptime, bots, settings.thinkers, sweep_requests.add)
    notices = assemble_notices(
        settings,
        database,
        tables,
        follower=notice_follower,
        listings=read_models.listings,
        access=TableAccess(tables, auditor, players, TournamentRepository(tables.events)),
        players=players,
        tokens=tokens,
        passwords=passwords,
        installation=installation,
        limits=limits,
        push_key=push_key,
    )
    use_cases = _use_cases(
        settings, now, database, tables, read_models, accounts, operations, subscriptions, bots, plans, notices
    )
    tasks = [
        *table_tasks.all(),
        *PlanTasks(database, tables).all(),
        Vacations(database, read_models.follower.caught_up, tables).task(),
        *notices.tasks,
        use_cases.tournaments.steps.task(),
        *account_tasks(database, now, deletions),
    ]
    background = Background(followers, tasks, bots, sweep_requests, notices.attempts)

    tables.table_repository.on_unreadable = suspender(database)
    tables.listeners += [
        lambda table, _: realtime.publisher.announce(table),
        metrics.count_moves,
        lambda table, _: table_tasks.notice_bot_moves(table),
    ]
    if serving:
        recovery.start()
    return Service(settings, now, database, tables, read_models, accounts, operations, realtime, background, use_cases)


def _read_models(database: Database, tables: Tables) -> ReadModels:
    follower = Follower(
        "read_models",
        database,
        tables,
        [ListingsProjection(), DueProjection(), DisputesProjection(), RatingsProjection(), TournamentsProjection()],
    )
    sql = follower.caught_up
    return ReadModels(
        follower, Listings(sql), DueWork(sql), DisputeQueue(sql), Ratings(sql, ACCOUNTS), Tournaments(sql)
    )


def _use_cases(
    settings: Settings,
    now: Callable[[], int],
    database: Database,
    tables: Tables,
    read_models: ReadModels,
    accounts: Accounts,
    operations: Operations,
    subscriptions: Subscriptions,
    bots: BotRunner,
    plans: StoredPlans,
    notices: Notices,
) -> UseCases:
    players, tokens, deletions = accounts.players, accounts.tokens, accounts.deletions
    installation, keys, limits = operations.installation, operations.keys, operations.limits
    auditor, disputes, log = operations.auditor, operations.disputes, operations.moderation_log
    listings, log_end = read_models.listings, read_models.follower.log_end
    idempotency, long_polls = Idempotency(installation), LongPolls(subscriptions, tokens)
    access = TableAccess(tables, auditor, players, TournamentRepository(tables.events))
    chat = ChatLog(database, now, limits, installation)
    presenter = Presenter(tables, players, keys, disputes, chat, bots.run_again)
    rematches = Rematches(listings, players, installation)
    blocks = Blocks(database, now, tables, listings, players, limits)
    invitations = Invitations(tables, listings, players, blocks, limits)
    streams = Streams(access, subscriptions, tokens, settings.keep_alive)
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
        plans=PlanService(tables, access, plans, limits),
        vacations=VacationService(Vacations(database, read_models.follower.caught_up, tables), listings, limits, now),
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
        tournaments=assemble_tournaments(
            database,
            read_models.follower.caught_up,
            tables,
            players=players,
            disputes=disputes,
            presenter=presenter,
            keys=keys,
            installation=installation,
            limits=limits,
        ),
        notices=notices.notices,
        webhooks=notices.webhooks,
        push=notices.push,
        email=notices.email,
        status=StatusService(keys, subscriptions, operations.heartbeat, log_end),
        scrape=Scrape(operations.metrics, subscriptions, read_models.follower, read_models.due, now),
    )
