"""The ways in which a request can be turned down. Each carries a stable code and a sentence for the player."""


class Refusal(Exception):
    def __init__(self, code: str, detail: str, **particulars: object) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.particulars = particulars


class IllegalMove(Refusal):
    """A well-shaped action that breaks a rule of its game."""


class Conflict(Refusal):
    """A request that does not fit how things stand now."""


class Unauthenticated(Refusal):
    def __init__(self, detail: str = "That token is not valid. It may have been revoked.") -> None:
        super().__init__("unauthenticated", detail)


class Forbidden(Refusal):
    """A request that this caller may not make."""


class NotFound(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__("not_found", f"There is no such {what}.")


class Malformed(Refusal):
    """A request of the wrong shape. `errors` maps each field at fault, as a dotted path, to what is wrong with it."""

    def __init__(self, errors: dict[str, list[str]]) -> None:
        detail = " ".join(f"{field}: {' '.join(messages)}" for field, messages in list(errors.items())[:3])
        super().__init__("malformed", detail, errors=errors)


class Busy(Refusal):
    """The service cannot do this just now, and the same request may be sent again."""

    def __init__(self, detail: str, retry_after: int = 1) -> None:
        super().__init__("busy", detail)
        self.retry_after = retry_after


class RateLimited(Refusal):
    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__("rate_limited", detail)
        self.retry_after = retry_after
