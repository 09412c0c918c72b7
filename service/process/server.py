"""The process that `kifu serve` runs."""

import asyncio
import gc
import os
import resource
import secrets
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection
from threading import Timer

import click
import uvloop

from domain.scheduling import Pool, Scheduler, set_scheduler
from service.api.app import create_app
from service.api.callers import PROBE_HEADER, CallerKeys
from service.bootstrap import Service, assemble
from service.monitoring.logs import configure_logs
from service.process.background import background_threads
from service.process.failures import explained
from service.process.ports import bound_socket, listen
from service.process.signals import StopSignals
from service.server.connection import Connection
from service.server.fairness import FairPool, Ration
from service.server.gateway import Gateway
from service.server.listener import Listener
from service.server.scheduler import LoopScheduler
from service.settings import Settings
from service.storage.database import Unavailable
from service.storage.sqlite import sole_server

COSTLY_READS_A_CALLER = 16
COSTLY_READS_IN_ALL = 200

_BACKLOG = 4096
_CONNECTIONS_BESIDE_WAITERS = 10_000
# Where the system allows too few open files for both.
_CONNECTIONS_KEPT_FOR_MOVES = 2000
# For the database, notices and the bots' processes.
_FILES_BESIDE_CONNECTIONS = 400
_DRAIN_SECONDS = 10
_PROBE_SECONDS = 10
# A move needs the interpreter back several times, and by default another thread may keep it for 5 ms each time.
_SWITCH_SECONDS = 0.0002


def serve(settings: Settings, *, worker: bool, build: Callable[..., Service] = assemble) -> None:
    signals = StopSignals()
    configure_logs(settings.log_level)
    connections = _allow_open_files(settings.max_waiters + _CONNECTIONS_BESIDE_WAITERS + _FILES_BESIDE_CONNECTIONS)
    with ExitStack() as stack:
        listening = stack.enter_context(bound_socket(settings.host, settings.port, "--port"))
        # Without a public URL, links in notices go to the port that was taken.
        settings = replace(settings, port=listening.getsockname()[1])
        if not settings.database_url:
            stack.enter_context(sole_server(settings.data))
        secret = secrets.token_hex(16)
        with explained(settings):
            service = stack.enter_context(closing(build(settings, serving=True)))
            probe = partial(_probe, listening.getsockname()[:2], secret)
            stack.enter_context(background_threads(service, api=True, worker=worker, beat=probe))
        uvloop.run(_serve(service, listening, connections - _FILES_BESIDE_CONNECTIONS, secret, signals))


async def _serve(service: Service, listening: socket.socket, most: int, secret: str, signals: StopSignals) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    signals.call_when_stopped(lambda: loop.call_soon_threadsafe(stopping.set))
    callers, scheduler = CallerKeys(service.settings.proxies, secret), LoopScheduler(loop, _pools(service.settings))
    gateway = Gateway(create_app(service, callers), callers.key_of, scheduler, loop, listening.getsockname()[:2])
    listener = Listener(gateway.serve, most)
    service.realtime.subscriptions.limit_to(most - min(most // 4, _CONNECTIONS_KEPT_FOR_MOVES))
    _tune_interpreter()
    set_scheduler(scheduler)
    listen(listening, _BACKLOG)
    server = await loop.create_server(lambda: Connection(listener, loop), sock=listening.dup(), backlog=_BACKLOG)
    _print_address(service, *listening.getsockname()[:2])
    await stopping.wait()

    forced_exit = Timer(_DRAIN_SECONDS, os._exit, [1])
    forced_exit.daemon = True
    forced_exit.start()
    server.close()
    listening.close()
    service.realtime.subscriptions.close()
    await listener.close(within=_DRAIN_SECONDS / 2)
    set_scheduler(Scheduler())


def _pools(settings: Settings) -> dict[Pool, FairPool]:
    a_caller = COSTLY_READS_A_CALLER if settings.rate_limits else COSTLY_READS_IN_ALL
    ration = Ration(queued_in_all=COSTLY_READS_IN_ALL, queued_a_caller=a_caller, core_share=0.25, burst_seconds=2)
    replays = Ration(queued_in_all=2000, queued_a_caller=200, core_share=0.2, burst_seconds=2)
    return {
        "lookups": FairPool("lookups", threads=6, a_caller=2),
        "requests": FairPool("requests", threads=12, a_caller=2),
        "replays": FairPool("replays", threads=1, a_caller=1, ration=replays),
        "costly": FairPool("costly", threads=1, a_caller=1, ration=ration),
    }


def _probe(address: tuple[str, int], secret: str) -> None:
    """Writes the heartbeat through a request on a new connection, so that it stops whenever players are not served."""
    with closing(HTTPConnection(*address, timeout=_PROBE_SECONDS)) as connection:
        try:
            connection.request("GET", "/readyz", headers={PROBE_HEADER: secret})
            status = connection.getresponse().status
        except ConnectionRefusedError:
            # The server is about to listen, or has stopped.
            return
    if status != 200:
        raise Unavailable(f"/readyz answered {status}")


def _allow_open_files(wanted: int) -> int:
    """Raises the limit as far as the system allows, and returns it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed


def _tune_interpreter() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    # What is loaded by now lives as long as the process, and looking through it would pause a move for 50 ms.
    gc.freeze()
    # Requests leave few cycles behind, and each collection has to look through every request that is under way.
    gc.set_threshold(10_000, 20, 20)


def _print_address(service: Service, host: str, port: int) -> None:
    where = "database" if service.settings.database_url else "data folder"
    click.echo(f"Kifu is serving at http://{f'[{host}]' if ':' in host else host}:{port}")
    click.echo(f"Its {where} is {service.database.place}")
