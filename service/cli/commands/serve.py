"""`kifu serve`: runs the server."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import click

from service.settings import data_option, read_settings


@click.command()
@click.option("--host", metavar="H", help="The address to listen on. Default: KIFU_HOST, or 127.0.0.1.")
@click.option("--port", metavar="P", help="The port to listen on. Default: KIFU_PORT, or 8000. 0 takes any free port.")
@data_option
@click.option("--no-worker", is_flag=True, help="Leave bots, timeouts and notices to `kifu worker`.")
@click.pass_obj
def serve(parts: Mapping[str, Any] | None, /, no_worker: bool, **flags: str | None) -> None:
    """Run the API, the web client and a worker."""
    settings = read_settings(**flags)
    from service.bootstrap import assemble
    from service.process import server

    # A program that calls `main(obj=...)` can pass arguments to `assemble`, as the tests do to fix their deals.
    server.serve(settings, worker=not no_worker, build=partial(assemble, **parts or {}))
