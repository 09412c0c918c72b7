"""Configures logging: one JSON object a line on standard error, for Kifu and its libraries."""

import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterator

import structlog
from structlog.typing import EventDict, ExcInfo, Processor

_URL_PASSWORD = re.compile(r"(?<=://)\S*@")

log = structlog.get_logger()


def configure_logs(level: str) -> None:
    common: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper("iso", utc=True),
        structlog.processors.ExceptionRenderer(_without_messages),
    ]
    structlog.configure(
        processors=[*common, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: logging.getLogger("kifu"),
        cache_logger_on_first_use=True,
    )
    as_json: list[Processor] = [
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        structlog.processors.JSONRenderer(),
    ]
    from_libraries = [*common, structlog.stdlib.add_logger_name, _headline_only]
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=as_json, foreign_pre_chain=from_libraries))
    # Below warnings, libraries log what they were sent, which can be secret.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    # Its warning about a malformed response quotes the webhook's URL.
    logging.getLogger("urllib3").setLevel(logging.ERROR)
    logging.getLogger("kifu").setLevel(level.upper())
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, trace: log.critical("crashed", exc_info=error)
    threading.excepthook = lambda failure: log.error("thread_failed", exc_info=failure.exc_value)


def _without_messages(exc_info: ExcInfo) -> list[dict[str, object]]:
    """Renders each exception's type and traceback. Its message is left out: it could quote a secret."""
    return [
        {
            "type": f"{type(error).__module__}.{type(error).__qualname__}",
            "at": [f"{f.filename}:{f.lineno} in {f.name}" for f in traceback.extract_tb(error.__traceback__)],
        }
        for error in _with_causes(exc_info[1])
    ]


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _headline_only(logger: object, method: str, line: EventDict) -> EventDict:
    """Cuts a library's message to its first line, without passwords. The rest can quote the data it failed on."""
    line["event"] = _URL_PASSWORD.sub("", str(line["event"]).strip().partition("\n")[0])
    return line
