"""The process that `kifu worker` runs."""

from contextlib import ExitStack, closing

import click
from prometheus_client import start_http_server

from service.bootstrap import assemble
from service.monitoring.logs import configure_logs
from service.process.background import background_threads
from service.process.failures import explained
from service.process.ports import bound_socket
from service.process.signals import StopSignals
from service.settings import Settings
from service.storage.backup import existing_file


def work(settings: Settings, metrics_port: int | None) -> None:
    configure_logs(settings.log_level)
    if settings.broker_url and not settings.database_url:
        # With a new database of its own, it would take the real installation's tasks and drop them.
        existing_file(settings.data)
    metrics_at = None
    if metrics_port:
        with bound_socket(settings.host, metrics_port, "--metrics-port") as free:
            metrics_at = free.getsockname()
    signals = StopSignals()
    with ExitStack() as stack:
        with explained(settings):
            service = assemble(settings)
            stack.enter_context(closing(service))
            service.operations.recovery.start()
            stack.enter_context(background_threads(service, api=False, worker=True))
        if metrics_at:
            start_http_server(metrics_at[1], metrics_at[0], service.use_cases.scrape)
        click.echo(f"Kifu is working for {service.database.place}")
        signals.wait()
