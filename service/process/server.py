"""The API behind granian. It serves from a child process, so the service and its threads are built in that child."""

import gc
import multiprocessing
import os
import resource
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import wait
from threading import Thread, Timer, main_thread

import click
from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from service.api.app import create_app
from service.bootstrap import Service, assemble
from service.monitoring.logs import configure_logs
from service.process.background import background_threads
from service.process.failures import explained
from service.process.ports import free_address
from service.process.signals import StopSignals
from service.settings import CannotStart, Settings
from service.storage.sqlite import sole_server

# Each waiter holds a thread. These are left for everything else, so that moves always get through.
_THREADS_BESIDE_WAITERS = 200
_IDLE_CONNECTIONS = 4000
_DRAIN_SECONDS = 10
# Left to itself, granian prints plain text on standard output.
_INTO_OUR_LOG = {"handlers": {}, "loggers": {"_granian": {"propagate": True}}}


def serve(settings: Settings, *, worker: bool, build: Callable[..., Service] = assemble) -> None:
    address, port = free_address(settings.host, settings.port, "--port")
    # The child inherits the lock, so it is held for as long as either process lives.
    with nullcontext() if settings.database_url else sole_server(settings.data):
        _serve(replace(settings, host=address, port=port), worker, build)


def _serve(settings: Settings, worker: bool, build: Callable[..., Service]) -> None:
    threads = settings.max_waiters + _THREADS_BESIDE_WAITERS
    _allow_open_files(threads + _IDLE_CONNECTIONS + 500)
    # Migrations run here, so that whatever is wrong is said in one line before there is a child to fail.
    configure_logs(settings.log_level)
    with explained(settings):
        assemble(settings).close()
    server = Granian(
        "kifu",
        address=settings.host,
        port=settings.port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=threads,
        backlog=4096,
        backpressure=threads + _IDLE_CONNECTIONS,
        workers_kill_timeout=_DRAIN_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig=_INTO_OUR_LOG,
    )
    # granian would answer a hang-up by starting a second child beside the first.
    server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    # A new child would run its parent's handler, and so miss a SIGTERM that came before it had one of its own.
    os.register_at_fork(after_in_child=partial(signal.signal, signal.SIGTERM, signal.SIG_DFL))
    server.serve(target_loader=partial(_load, settings, worker, build), wrap_loader=False)


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < wanted:
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard)
        )


def _load(settings: Settings, worker: bool, build: Callable[..., Service]) -> Flask:
    signals, duties = StopSignals(), ExitStack()
    configure_logs(settings.log_level)
    try:
        with explained(settings):
            service = build(settings, serving=True)
            app = create_app(service)
            duties.enter_context(background_threads(service, api=True, worker=worker))
    except CannotStart as failure:
        failure.show()
        sys.exit(failure.exit_code)
    # What is loaded by now lives as long as the process, and looking through it would pause a move for 50 ms.
    gc.freeze()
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


def _stop_when_told(service: Service, duties: ExitStack, signals: StopSignals) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    orphaned = signals.socket not in wait([signals.socket, parent.sentinel])
    # The parent would do this, but it may be the one that has gone.
    last_resort = Timer(_DRAIN_SECONDS, os._exit, [1])
    last_resort.daemon = True
    last_resort.start()
    service.realtime.subscriptions.close()
    # granian hears no signal until the app is loaded. It must not be told needlessly: a third signal deadlocks it.
    signals.await_other_handler()
    if orphaned or signals.handled_here:
        os.kill(os.getpid(), signal.SIGTERM)
    duties.close()
    # The main thread ends when granian has answered its last request.
    main_thread().join()
    service.close()
