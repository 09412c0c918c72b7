"""The one place that builds the service from its settings. It starts no threads: `service.runtime` does."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.application import Tables
from domain.disputes import Dockets
from projections.read_models.disputes import DisputeQueue
from projections.read_models.due import DueWork
from projections.read_models.follower import Follower
from projections.read_models.listings import Listings
from projections.read_models.ratings import Ratings
from projections.read_models.suspensions import suspender
from service.accounts.leaving import Deletions
from service.accounts.name_claims import NameClaims
from service.accounts.passwords import Passwords
from service.accounts.players import ACCOUNTS, Players
from service.accounts.sign_ups import SignUps
from service.accounts.tasks import account_tasks
from service.accounts.tokens import Tokens
from service.announcer import Announcer
from service.auditor import Auditor
from service.changes import Changes
from service.chat import Chat
from service.clock import Clock, PostgresClock, SystemClock
from service.disputes import Disputes
from service.hosting import Hosting
from service.idempotency import Idempotency
from service.installation import Installation
from service.keys import Keyring
from service.limits import WAITS_A_CALLER, Limits
from service.metrics import Metrics
from service.presenter import Presenter
from service.recovery import Recovery
from service.settings import Settings
from service.storage.database import Database
from service.storage.opening import migrate, open_database
from service.uptime import Heartbeat
from service.waiting import Switchboard
from service.webhooks import Webhooks
from workers.bots.process_pool import ProcessPool
from workers.bots.runner import BotRunner
from workers.table_tasks import TableTasks
from workers.tasks import Task
from workers.webhooks.courier import Courier
from workers.webhooks.following import WebhookFollower
from workers.webhooks.sending import WebhookTasks


@dataclass(frozen=True)
class Service:
    settings: Settings
    now: Callable[[], int]
    database: Database
    installation: Installation
    keys: Keyring
    heartbeat: Heartbeat
    tables: Tables
    read_models: Follower
    followers: Sequence[Follower]
    recovery: Recovery
    listings: Listings
    changes: Changes
    due: DueWork
    tokens: Tokens
    players: Players
    sign_ups: SignUps
    deletions: Deletions
    hosting: Hosting
    chat: Chat
    auditor: Auditor
    disputes: Disputes
    ratings: Ratings
    webhooks: Webhooks
    courier: Courier
    presenter: Presenter
    limits: Limits
    switchboard: Switchboard
    announcer: Announcer
    metrics: Metrics
    bots: BotRunner
    tasks: Sequence[Task]

    def close(self) -> None:
        self.switchboard.close()
        self.bots.pool.stop()
        self.database.close()


def assemble(
    settings: Settings,
    *,
    serving: bool = False,
    clock: Clock | None = None,
    sleep: Callable[[float], None] = time.sleep,
    passwords: Passwords | None = None,
) -> Service:
    """`serving` says that this process answers players, and so writes the heartbeat."""
    database, metrics = open_database(settings), Metrics()
    clock = clock or (PostgresClock(database) if settings.database_url else SystemClock())
    now = clock.now
    installation, keys = Installation(database), Keyring(database, now)
    heartbeat = Heartbeat(database, clock, serving=serving)
    tables = Tables(database.recorder, now, heartbeat.uptime)
    tables.replayer.on_unreadable = suspender(database)
    listings, due = Listings(database), DueWork(database)
    queue, ratings = DisputeQueue(database), Ratings(database, ACCOUNTS)
    read_models = Follower("read_models", database, tables, [listings, due, queue, ratings])
    followers = [read_models, WebhookFollower(database, tables)]
    name_claims, idempotency = NameClaims(database, now, installation), Idempotency(installation)
    with database.alone():
        migrate(database)
        installation.prepare()
        name_claims.prepare()
        keys.prepare()
        for follower in followers:
            follower.prepare()

    tokens = Tokens(database, now)
    players = Players(database, now, tokens, passwords or Passwords(), name_claims)
    deletions = Deletions(database, now, tables, players, read_models, listings)
    limits = Limits(enforced=settings.rate_limits, redis_url=settings.broker_url)
    dockets = Dockets(tables, now)
    auditor = Auditor(database, tables, dockets, keys)
    disputes = Disputes(database, now, dockets, auditor, players, limits, read_models, queue, idempotency)
    switchboard = Switchboard(settings.max_waiters, WAITS_A_CALLER if settings.rate_limits else settings.max_waiters)
    announcer = Announcer(tables, switchboard)
    tables.listeners += [lambda table, _: announcer.announce(table), metrics.count_moves]
    recovery = Recovery(database, installation, tables, read_models, followers)
    if serving:
        recovery.start()
    pace = settings.think_ms / 1000
    bots = BotRunner(pace, metrics.count_bot_fault, sleep, ProcessPool(apart_seconds=pace / (settings.thinkers + 1)))
    courier = Courier(settings.webhook_addresses)
    return Service(
        settings=settings,
        now=now,
        database=database,
        installation=installation,
        keys=keys,
        heartbeat=heartbeat,
        tables=tables,
        read_models=read_models,
        followers=followers,
        recovery=recovery,
        listings=listings,
        changes=Changes(installation, read_models, listings),
        due=due,
        tokens=tokens,
        players=players,
        sign_ups=SignUps(database, now, installation, idempotency, limits, players, tokens),
        deletions=deletions,
        hosting=Hosting(tables, players, keys, installation, limits, read_models, listings, idempotency, deletions),
        chat=Chat(database, now, limits, idempotency),
        auditor=auditor,
        disputes=disputes,
        ratings=ratings,
        presenter=Presenter(tables, players, keys, disputes),
        webhooks=Webhooks(database, tables, read_models, listings, limits, settings.webhook_addresses),
        courier=courier,
        limits=limits,
        switchboard=switchboard,
        announcer=announcer,
        metrics=metrics,
        bots=bots,
        tasks=[
            *TableTasks(tables, due, heartbeat.uptime, bots, settings.thinkers).all(),
            *WebhookTasks(database, tables, courier).all(),
            *account_tasks(database, now, deletions),
        ],
    )
