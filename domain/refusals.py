"""The exceptions that refuse a request. Each carries a stable code and a sentence for the player."""

from kifu.errors import IllegalMove as IllegalMove
from kifu.errors import Malformed as Malformed
from kifu.errors import Refusal as Refusal


class Conflict(Refusal):
    """A request that conflicts with the current state."""


class Unauthenticated(Refusal):
    def __init__(self, detail: str = "That token is not valid. It may have been revoked.") -> None:
        super().__init__("unauthenticated", detail)


class Forbidden(Refusal):
    """A request that this caller may not make."""


class NotFound(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__("not_found", f"There is no such {what}.")


class Busy(Refusal):
    """The service is temporarily unable to do this, and the same request may be sent again."""

    def __init__(self, detail: str, retry_after: int = 1) -> None:
        super().__init__("busy", detail)
        self.retry_after = retry_after


class RateLimited(Refusal):
    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__("rate_limited", detail)
        self.retry_after = retry_after
