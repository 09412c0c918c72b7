"""The options and the error handling of the commands that call a server."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import click

from kifu.client import Client, ClientError, Refused
from kifu.client.store import FOLDER_VARIABLE
from service.cli.terminal.text import harmless, plain_console, say

_LOCAL_URL = "http://127.0.0.1:8000"
_PATIENCE_SECONDS = 30

url_option = click.option(
    "--url",
    metavar="URL",
    envvar="KIFU_URL",
    default=_LOCAL_URL,
    help=f"The server's address. Default: KIFU_URL, or {_LOCAL_URL}.",
)
folder_option = click.option(
    "--folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help=f"The private folder for keys and receipts. Default: {FOLDER_VARIABLE}, or one in your data folder.",
)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(plain_console(stderr=True), record.getMessage(), "yellow")


@contextmanager
def connected(url: str, token: str | None, folder: Path | None) -> Iterator[Client]:
    """Gives a client whose folder is usable. Its warnings are printed, and its errors end the command in one line."""
    log, warnings = logging.getLogger("kifu.client"), _Warnings()
    log.addHandler(warnings)
    try:
        with Client(url, token, folder=folder, patience=_PATIENCE_SECONDS) as client:
            client.store.prepare()
            yield client
    except ClientError as error:
        raise click.ClickException(harmless(_explained(error, url))) from None
    finally:
        log.removeHandler(warnings)


def _explained(error: ClientError, url: str) -> str:
    if isinstance(error, Refused) and error.code in ("not_found", "method_not_allowed"):
        path = urlsplit(url.strip()).path.rstrip("/").removesuffix("/v1")
        if path:
            return f"Kifu's API was not found under {path}. Give the server's own address, and not that of a page."
    return str(error)
