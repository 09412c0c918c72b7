"""The parts of a built service, grouped by who may use them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.store.application import Tables
from projections.read_models.disputes import DisputeQueue
from projections.read_models.due import DueWork
from projections.read_models.follower import Follower
from projections.read_models.listings import Listings
from projections.read_models.ratings import Ratings
from projections.read_models.tournaments import Tournaments
from service.application.access import TableAccess
from service.application.accounts.deletions import Deletions
from service.application.accounts.passwords import Passwords
from service.application.accounts.players import Players
from service.application.accounts.tokens import Tokens
from service.application.auditor import Auditor
from service.application.disputes import Disputes
from service.application.heartbeat import Heartbeat
from service.application.installation import Installation
from service.application.keys import Keyring
from service.application.limits import Limits
from service.application.moderation.log import ModerationLog
from service.application.plans import StoredPlans
from service.application.recovery import Recovery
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
from service.monitoring.gauges import Scrape
from service.monitoring.metrics import Metrics
from service.realtime.publisher import ChangePublisher
from service.realtime.subscriptions import Subscriptions
from service.settings import Settings
from service.storage.database import Database
from workers.bots.runner import BotRunner
from workers.notices.attempts import Attempts
from workers.sweep import SweepRequests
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
    passwords: Passwords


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
class Core:
    """What the use cases are built from. Each exists once in a process."""

    settings: Settings
    database: Database
    tables: Tables
    plans: StoredPlans
    vacations: Vacations
    access: TableAccess
    read_models: ReadModels
    accounts: Accounts
    operations: Operations
    subscriptions: Subscriptions
    bots: BotRunner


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
