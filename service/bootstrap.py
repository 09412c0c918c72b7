"""The one place that builds the service from its settings. It starts no threads: `service.process.background` does."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.disputes import DisputeRepository
from domain.store.application import Tables
from projections.read_models.disputes import DisputeQueue
from projections.read_models.due import DueWork
from projections.read_models.follower import Follower
from projections.read_models.listings import Listings
from projections.read_models.ratings import Ratings
from projections.read_models.suspensions import suspender
from service.application.accounts.deletions import Deletions
from service.application.accounts.name_claims import NameClaims
from service.application.accounts.passwords import Passwords
from service.application.accounts.players import ACCOUNTS, Players
from service.application.accounts.sign_ups import SignUps
from service.application.accounts.tasks import account_tasks
from service.application.accounts.tokens import Tokens
from service.application.auditor import Auditor
from service.application.changes import Changes
from service.application.chat import Chat
from service.application.disputes import Disputes
from service.application.heartbeat import Heartbeat
from service.application.idempotency import Idempotency
from service.application.installation import Installation
from service.application.keys import Keyring
from service.application.limits import WAITS_A_CALLER, Limits
from service.application.presenter import Presenter
from service.application.recovery import Recovery
from service.application.seating import SeatingService
from service.application.webhooks import Webhooks
from service.monitoring.metrics import Metrics
from service.realtime.publisher import ChangePublisher
from service.realtime.subscriptions import Subscriptions
from service.settings import Settings
from service.storage.clock import Clock, PostgresClock, SystemClock
from service.storage.database import Database
from service.storage.opening import migrate, open_database
from workers.bots.process_pool import ProcessPool
from workers.bots.runner import BotRunner
from workers.table_tasks import TableTasks
from workers.tasks import Task
from workers.webhooks.following import WebhookFollower
from workers.webhooks.http_sender import HttpSender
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
    seating: SeatingService
    chat: Chat
    auditor: Auditor
    disputes: Disputes
    ratings: Ratings
    webhooks: Webhooks
    sender: HttpSender
    presenter: Presenter
    limits: Limits
    subscriptions: Subscriptions
    publisher: ChangePublisher
    metrics: Metrics
    bots: BotRunner
    tasks: Sequence[Task]

    def close(self) -> None:
        self.subscriptions.close()
        self.bots.pool.stop()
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
    """`serving` says that this process answers players, and so writes the heartbeat. `new_seed` gives each table's."""
    database, metrics = open_database(settings), Metrics()
    clock = clock or (PostgresClock(database) if settings.database_url else SystemClock())
    now = clock.now
    installation, keys = Installation(database), Keyring(database, now)
    heartbeat = Heartbeat(database, clock, serving=serving)
    tables = Tables(database.recorder, now, heartbeat.uptime, new_seed)
    tables.table_repository.on_unreadable = suspender(database)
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
    dispute_repository = DisputeRepository(tables, now)
    auditor = Auditor(database, tables, dispute_repository, keys)
    disputes = Disputes(database, now, dispute_repository, auditor, players, limits, read_models, queue, idempotency)
    subscriptions = Subscriptions(
        settings.max_waiters, WAITS_A_CALLER if settings.rate_limits else settings.max_waiters
    )
    publisher = ChangePublisher(tables, subscriptions)
    tables.listeners += [lambda table, _: publisher.announce(table), metrics.count_moves]
    recovery = Recovery(database, installation, tables, read_models, followers)
    if serving:
        recovery.start()
    pace = settings.think_ms / 1000
    bots = BotRunner(pace, metrics.count_bot_fault, sleep, ProcessPool(apart_seconds=pace / (settings.thinkers + 1)))
    sender = HttpSender(settings.webhook_addresses)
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
        seating=SeatingService(
            tables, players, keys, installation, limits, read_models, listings, idempotency, deletions
        ),
        chat=Chat(database, now, limits, idempotency),
        auditor=auditor,
        disputes=disputes,
        ratings=ratings,
        presenter=Presenter(tables, players, keys, disputes),
        webhooks=Webhooks(database, tables, read_models, listings, limits, settings.webhook_addresses),
        sender=sender,
        limits=limits,
        subscriptions=subscriptions,
        publisher=publisher,
        metrics=metrics,
        bots=bots,
        tasks=[
            *TableTasks(tables, due, heartbeat.uptime, bots, settings.thinkers).all(),
            *WebhookTasks(database, tables, sender).all(),
            *account_tasks(database, now, deletions),
        ],
    )
