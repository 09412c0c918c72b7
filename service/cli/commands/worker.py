"""`kifu worker`: runs the background tasks in a process of their own."""

import click

from service.settings import data_option, read_settings


@click.command(short_help="Run bots, timeouts and notices, apart from the API.")
@data_option
@click.option(
    "--metrics-port",
    metavar="P",
    envvar="KIFU_METRICS_PORT",
    type=click.IntRange(1, 65535),
    help="Serve Prometheus metrics here, on KIFU_HOST. Default: KIFU_METRICS_PORT, or nowhere.",
)
def worker(data: str | None, metrics_port: int | None) -> None:
    """Run bots, timeouts and notices, beside `kifu serve --no-worker`."""
    from service.process.worker import work

    work(read_settings(data=data), metrics_port)
