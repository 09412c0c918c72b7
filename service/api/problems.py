"""Turns every error into an RFC 9457 problem with a stable code."""

import msgspec
import structlog
from flask import Response
from msgspec import Struct
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from domain.refusals import (
    Busy,
    Conflict,
    Forbidden,
    IllegalMove,
    Malformed,
    NotFound,
    RateLimited,
    Refusal,
    Unauthenticated,
)
from domain.store.unreadable import DamagedTable, DamagedTournament, RulesNotInstalled
from domain.table.entries import By
from service.storage.database import UNAVAILABLE

MEDIA_TYPE = "application/problem+json"
REFUSALS: dict[type[Refusal], tuple[int, str]] = {
    Malformed: (400, "Malformed request"),
    Unauthenticated: (401, "Not signed in"),
    Forbidden: (403, "Not allowed"),
    NotFound: (404, "Not found"),
    Conflict: (409, "Not possible now"),
    IllegalMove: (422, "Illegal move"),
    RateLimited: (429, "Too many requests"),
    Busy: (503, "Busy"),
}
_OF_HTTP = {
    404: ("not_found", "There is nothing at this address. /docs lists what there is."),
    405: ("method_not_allowed", "This address does not take that method. The Allow header lists those that it does."),
}
_STORAGE_RETRY_SECONDS = 2
_GAME_RETRY_SECONDS = 60

log = structlog.get_logger()


class Problem(Struct, frozen=True, omit_defaults=True):
    """`errors` comes with `malformed`, and names each field at fault. `n` and `by` come with `decision_closed`."""

    status: int
    code: str
    title: str
    detail: str
    errors: dict[str, list[str]] | None = None
    n: int | None = None
    by: By | None = None


def problem_of(error: Exception) -> tuple[Problem, dict[str, str]]:
    """Returns the problem for an error, and the headers to send with it."""
    if isinstance(error, UNAVAILABLE):
        log.warning("storage_unavailable", cause=type(error).__name__)
        error = Busy("The database cannot be reached, or is full. Send the same request again.", _STORAGE_RETRY_SECONDS)
    match error:
        case Refusal():
            status, title = REFUSALS[type(error)]
            problem = Problem(status, error.code, title, error.detail, **error.particulars)  # type: ignore[arg-type]
            if isinstance(error, Busy | RateLimited):
                return problem, {"Retry-After": str(error.retry_after)}
            return problem, {"WWW-Authenticate": "Bearer"} if status == 401 else {}
        case HTTPException(code=int(status)) if status < 500:
            code, detail = _OF_HTTP.get(status, ("malformed", "The request could not be read."))
            allowed = {"Allow": ", ".join(error.valid_methods or ())} if isinstance(error, MethodNotAllowed) else {}
            return Problem(status, code, error.name, detail), allowed
        case RulesNotInstalled():
            detail = f"{error} The table is unharmed and its clocks are stopped. It goes on when the game is back."
            return Problem(503, error.code, "Game unavailable", detail), {"Retry-After": str(_GAME_RETRY_SECONDS)}
        case DamagedTable():
            log.error("table_damaged", cause=str(error))
            detail = "This table's stored entries were changed or lost. Its /audit says where, and you can dispute it."
            return Problem(500, "table_damaged", "Damaged table", detail), {}
        case DamagedTournament():
            log.error("tournament_damaged", cause=str(error))
            detail = "This tournament's stored events were changed or lost. Its tables are unharmed. Tell the operator."
            return Problem(500, "tournament_damaged", "Damaged tournament", detail), {}
        case _:
            log.error("request_failed", exc_info=error)
            return Problem(500, "internal", "Server error", "Something went wrong here. It has been logged."), {}


def problem_response(problem: Problem, headers: dict[str, str]) -> Response:
    return Response(msgspec.json.encode(problem), problem.status, headers, content_type=MEDIA_TYPE)
