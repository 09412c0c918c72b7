"""Rate limits and quotas. `docs/limits.md` states them. None of them ever applies to a move."""

import math
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass

import limits
import structlog
from limits.errors import StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import MovingWindowRateLimiter

from domain.refusals import RateLimited

log = structlog.get_logger()


@dataclass(frozen=True)
class Rate:
    what: str
    allowed: str


@dataclass(frozen=True)
class Quota:
    what: str
    allowed: int
    remedy: str = "Let one end first."
    retry_seconds: int = 60


SIGN_UPS = Rate("sign-ups from one address", "200 per hour")
PASSWORD_TRIES = Rate("password tries from one address", "30 per 10 minutes")
NEW_TOKENS = Rate("new tokens", "60 per hour")
NEW_NAMES = Rate("changes of name", "20 per day")
NEW_TABLES = Rate("new tables", "3000 per hour")
SEAT_CHANGES = Rate("seats given up or assigned", "600 per hour")
PLANS = Rate("plans", "600 per hour")
VACATIONS = Rate("changes to time off", "20 per day")
CHAT_LINES = Rate("chat lines", "60 per minute")
DISPUTES = Rate("disputes", "20 per day")
INVITATIONS = Rate("invitations to one player since they last accepted one", "30 per day")
NEW_BLOCKS = Rate("new blocks", "200 per hour")
REPORTS = Rate("reports", "20 per day")
NEW_TOURNAMENTS = Rate("new tournaments", "20 per day")
TOURNAMENT_ENTRIES = Rate("entries into tournaments", "100 per day")
TOURNAMENT_DOWNLOADS = Rate("downloads of tournaments", "30 per hour")
EXPORTS = Rate("exports", "10 per hour")
WEBHOOK_STARTS = Rate("webhooks registered or switched on", "60 per hour")
PUSH_SUBSCRIPTIONS = Rate("push subscriptions", "60 per hour")
TEST_NOTICES = Rate("test notices", "10 per hour")
MAIL_CODES = Rate("codes mailed for one account", "5 per day")
MAIL_CODES_TO_ONE = Rate("codes mailed to one recipient", "10 per day")
RESETS = Rate("password resets asked from one address", "10 per hour")
RESETS_TO_ONE = Rate("password resets asked for one recipient", "5 per hour")

OPEN_TABLES = Quota("unfinished tables", 1000)
BOT_TABLES = Quota("running tables of bots alone", 20)
# A program that accepts invitations makes room within moments.
OPEN_INVITATIONS = Quota("unanswered invitations to one player", 20, "Wait for an answer, or cancel one.", 2)
OWN_TOURNAMENTS = Quota("unfinished tournaments of your own", 10, "Cancel one, or let one end first.")
OPEN_ENTRIES = Quota("entries in unfinished tournaments", 20, "Withdraw from one, or let one end first.")
BLOCKS = Quota("blocked players", 1000, "Unblock one first.")
WEBHOOKS = Quota("webhooks", 5, "Delete one first.")
PUSH_DEVICES = Quota("devices with push notices", 20, "Sign one out first.")
WAITS_A_CALLER = 100
NOTICE_MAILS_A_DAY = 30
GUESSES_AT_A_CODE = 5


class Limits:
    """Enforces limits. Counts are shared through Redis if there is one, and local while it is unreachable."""

    def __init__(self, *, enforced: bool, redis_url: str | None) -> None:
        self.enforced = enforced
        self._local = self._shared = MovingWindowRateLimiter(MemoryStorage())
        if redis_url:
            timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1}
            self._shared = MovingWindowRateLimiter(storage_from_string(redis_url, wrap_exceptions=True, **timeouts))

    def spend(self, rate: Rate, who: str) -> None:
        self.spend_each(rate, [who])

    def spend_each(self, rate: Rate, everyone: Collection[str]) -> None:
        """Spends one of each allowance, or none if any is used up."""
        self._count(lambda limiter: _spend(limiter, rate, everyone))

    def reset(self, rate: Rate, who: str) -> None:
        self._count(lambda limiter: limiter.clear(limits.parse(rate.allowed), rate.what, who))

    def must_have_room(self, quota: Quota, used: int) -> None:
        if self.enforced and used >= quota.allowed:
            detail = f"You have {used} {quota.what}, which is the limit. {quota.remedy}"
            raise RateLimited(detail, quota.retry_seconds)

    def _count(self, change: Callable[[MovingWindowRateLimiter], None]) -> None:
        if not self.enforced:
            return
        try:
            change(self._shared)
        except StorageError:
            log.warning("limits_counted_locally")
            change(self._local)


def _spend(limiter: MovingWindowRateLimiter, rate: Rate, everyone: Collection[str]) -> None:
    allowed = limits.parse(rate.allowed)
    for passes in (limiter.test, limiter.hit) if len(everyone) > 1 else (limiter.hit,):
        for who in everyone:
            if not passes(allowed, rate.what, who):
                seconds = max(1, math.ceil(limiter.get_window_stats(allowed, rate.what, who).reset_time - time.time()))
                detail = f"The limit on {rate.what} is {rate.allowed}. Try again in {seconds} seconds."
                raise RateLimited(detail, seconds)
