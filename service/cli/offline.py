"""Opens the service, for the commands that work directly on the database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from service.settings import read_settings

if TYPE_CHECKING:
    from service.bootstrap import Service


@contextmanager
def opened(data: str | None) -> Iterator["Service"]:
    """Opens an existing installation, and starts no threads. A mistyped folder is refused, not created."""
    from service.bootstrap import assemble
    from service.monitoring.logs import configure_logs
    from service.process.failures import explained
    from service.storage.backup import existing_file

    settings = read_settings(data=data)
    if not settings.database_url:
        existing_file(settings.data)
    configure_logs(settings.log_level)
    with explained(settings), closing(assemble(settings)) as service:
        yield service
