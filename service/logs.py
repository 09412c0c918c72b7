"""One JSON object a line on standard error, from Kifu and from its libraries alike."""

import logging

import structlog


def configure_logs(level: str) -> None:
    common: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper("iso", utc=True),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*common, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: logging.getLogger("kifu"),
        cache_logger_on_first_use=True,
    )
    as_json: list[structlog.typing.Processor] = [
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        structlog.processors.JSONRenderer(),
    ]
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=as_json, foreign_pre_chain=common))
    # Below warnings, libraries log what they were sent, which can be secret.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    # Its warning about a malformed answer quotes the webhook's URL.
    logging.getLogger("urllib3").setLevel(logging.ERROR)
    logging.getLogger("kifu").setLevel(level.upper())
