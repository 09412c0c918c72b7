import signal
from threading import Event

import click

from service.settings import data_option, read_settings


@click.command()
@data_option
def worker(data: str | None) -> None:
    """Run bots, timeouts and webhooks, beside `kifu serve --no-worker`."""
    from service.bootstrap import assemble
    from service.logs import configure_logs
    from service.runtime import running

    settings, stop = read_settings(data=data), Event()
    configure_logs(settings.log_level)
    for stopper in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopper, lambda *_: stop.set())
    service = assemble(settings)
    with running(service, api=False, worker=True):
        click.echo(f"Kifu is working for {service.database.place}")
        stop.wait()
