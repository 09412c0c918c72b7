"""Builds the service from its settings, and wires its listeners. Threads are started in `service.process`."""

import secrets
import time
from collections.abc import Callable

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
from service.application.accounts.tokens import Tokens
from service.application.auditor import Auditor
from service.application.cleanup import cleanup_tasks
from service.application.disputes import Disputes
from service.application.heartbeat import Heartbeat
from service.application.idempotency import Idempotency
from service.application.installation import Installation
from service.application.keys import Keyring
from service.application.limits import WAITS_A_CALLER, Limits
from service.application.moderation.log import ModerationLog
from service.application.notices.push_key import prepare_push_key
from service.application.plans import StoredPlans, plan_task
from service.application.recovery import Recovery
from service.application.vacations import Vacations
from service.bootstrap.notices import assemble_notices
from service.bootstrap.parts import Accounts, Background, Core, Operations, ReadModels, Realtime, Service
from service.bootstrap.use_cases import assemble_use_cases
from service.monitoring.metrics import Metrics
from service.realtime.publisher import ChangePublisher
from service.realtime.subscriptions import Subscriptions
from service.settings import Settings
from service.storage.clock import Clock, PostgresClock, SystemClock
from service.storage.database import Database
from service.storage.opening import migrate, open_database
from workers.bots.process_pool import ProcessPool, search_cores
from workers.bots.runner import BotRunner
from workers.fair_shares import FairShares
from workers.notices.following import NoticeFollower
from workers.sweep import SweepRequests
from workers.table_tasks import TableTasks

__all__ = ["Service", "assemble"]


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
    accounts = Accounts(players, tokens, deletions, passwords)

    limits = Limits(enforced=settings.rate_limits, redis_url=settings.broker_url)
    dispute_repository = DisputeRepository(tables.events)
    auditor = Auditor(database, tables, dispute_repository, keys)
    log = ModerationLog(database, read_models.follower.caught_up, now, installation, players)
    disputes = Disputes(
        database,
        now,
        dispute_repository,
        auditor,
        players,
        limits,
        read_models.disputes,
        Idempotency(installation),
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
    shares = FairShares(sweep_requests.add)
    # Its queries do not catch up with the log, because a sweep does that once for all tasks.
    table_tasks = TableTasks(tables, DueWork(database), heartbeat.uptime, bots, settings.thinkers, shares)
    vacations = Vacations(database, read_models.follower.caught_up, tables)
    access = TableAccess(tables, auditor, players, TournamentRepository(tables.events))
    core = Core(
        settings, database, tables, plans, vacations, access, read_models, accounts, operations, subscriptions, bots
    )
    notices = assemble_notices(core, notice_follower, push_key)
    use_cases = assemble_use_cases(core, notices)
    tasks = [
        *table_tasks.all(),
        plan_task(database, tables, shares),
        vacations.task(shares),
        *notices.tasks,
        use_cases.tournaments.steps.task(),
        *cleanup_tasks(database, now, deletions),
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
