"""The API behind granian. It serves from a child process, so the service and its threads are built in that child."""

import errno
import multiprocessing
import os
import resource
import signal
import socket
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import wait
from threading import Thread, main_thread

import click
from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from service.api.app import create_app
from service.bootstrap import Service, assemble
from service.logs import configure_logs
from service.runtime import running
from service.settings import CannotStart, Settings

# Each waiter holds a thread. These are left for everything else, so that moves always get through.
_THREADS_BESIDE_WAITERS = 200
_IDLE_CONNECTIONS = 4000
_DRAIN_SECONDS = 10


def serve(settings: Settings, *, worker: bool) -> None:
    address, port = _free_address(settings.host, settings.port)
    threads = settings.max_waiters + _THREADS_BESIDE_WAITERS
    _allow_open_files(threads + _IDLE_CONNECTIONS + 500)
    # Migrations run here, so that whatever is wrong is said in one line before there is a child to fail.
    assemble(settings).close()
    server = Granian(
        "kifu",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=threads,
        backlog=4096,
        backpressure=threads + _IDLE_CONNECTIONS,
        workers_kill_timeout=_DRAIN_SECONDS,
        log_level=LogLevels.error,
    )
    server.serve(target_loader=partial(_load, replace(settings, host=address, port=port), worker), wrap_loader=False)


def _free_address(host: str, port: int) -> tuple[str, int]:
    """granian binds with SO_REUSEPORT, and so would silently share a port with another Kifu."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server(address, family=family) as probe:
            return probe.getsockname()[:2]  # type: ignore[no-any-return]
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is already in use on {host}. Choose another with --port.") from None
        raise CannotStart(f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}.") from None


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < wanted:
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard)
        )


def _load(settings: Settings, worker: bool) -> Flask:
    configure_logs(settings.log_level)
    service = assemble(settings, serving=True)
    app, duties = create_app(service), ExitStack()
    duties.enter_context(running(service, api=True, worker=worker))
    # granian installs its own signal handlers after this. They still write to the wake-up socket.
    signals, wake_up = socket.socketpair()
    wake_up.setblocking(False)
    signal.set_wakeup_fd(wake_up.detach())
    Thread(target=_announce, args=(service,), name="announce", daemon=True).start()
    Thread(target=_stop_when_told, args=(service, duties, signals), name="stop").start()
    return app


def _announce(service: Service) -> None:
    host, port = service.settings.host, service.settings.port
    while True:
        with suppress(OSError), socket.create_connection((host, port)):
            break
        time.sleep(0.01)
    where = "database" if service.settings.database_url else "data folder"
    click.echo(f"Kifu is serving at http://{f'[{host}]' if ':' in host else host}:{port}")
    click.echo(f"Its {where} is {service.database.place}")


def _stop_when_told(service: Service, duties: ExitStack, signals: socket.socket) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    if signals not in wait([signals, parent.sentinel]):
        os.kill(os.getpid(), signal.SIGTERM)
    service.switchboard.close()
    # The main thread ends when granian has answered its last request.
    main_thread().join(_DRAIN_SECONDS)
    duties.close()
