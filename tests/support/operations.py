import json
import socket
import subprocess
from contextlib import contextmanager, suppress
from threading import Thread

import psycopg
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.rig.kifu import FROM_SOURCE, ROOT, environment
from service.process.background import background_threads
from tests.support.programs import skip_if_quick
from tests.support.site import Seated, Site, eventually

LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE '%pg_terminate_backend(pid) FROM%'"


def kifu(*arguments, **settings):
    skip_if_quick()
    command = [*FROM_SOURCE, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=environment(settings), capture_output=True, text=True, timeout=100)


def refusal(*arguments, **settings):
    """Runs a command that must fail, and returns its one line of error."""
    ran = kifu(*arguments, **settings)
    assert (ran.returncode, ran.stdout) == (1, ""), ran.stderr
    (line,) = ran.stderr.splitlines()
    return line


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def node(settings, clock=None, **changes):
    """Opens a site with the threads of `kifu serve --no-worker`."""
    with Site(settings, clock, **changes) as site, background_threads(site.service, api=True, worker=False):
        yield site


def cut_off_listeners(url):
    """Waits until a node is listening for notifications, and ends its connection."""
    eventually(lambda: sql(url, f"SELECT pg_terminate_backend(pid, 5000) {LISTENERS} AND pid <> pg_backend_pid()"))


def seen_from(site, table):
    return Seated(site, table.id, [person.on(site) for person in table.people])


def samples(text):
    """Parses Prometheus text into each metric's value, by its name and its labels' values."""
    families = text_string_to_metric_families(text)
    return {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}


def logged(process):
    return [json.loads(line) for line in process.log.splitlines()]


def first_move(view):
    return {"decision": view["decision"]["id"], "action": view["decision"]["legal"][0]}


class Relay:
    """A TCP proxy in front of PostgreSQL, which can drop the response to a request that it has forwarded."""

    def __init__(self, port, new_observer=lambda: None):
        """`new_observer` is called for each connection, and may return a function to pass the client's bytes to."""
        self.lose_answer_to, self._new_observer = None, new_observer
        self._listener, self._port, self._to_cut_off = socket.create_server(("127.0.0.1", 0)), port, None
        self.port = self._listener.getsockname()[1]
        Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                for arguments in ((client, server, self._new_observer()), (server, client, None)):
                    Thread(target=self._pass_on, args=arguments, daemon=True).start()

    def _pass_on(self, source, sink, observe):
        with suppress(OSError), source:
            while (sent := source.recv(65536)) and source is not self._to_cut_off:
                if self.lose_answer_to and self.lose_answer_to in sent:
                    self.lose_answer_to, self._to_cut_off = None, sink
                if observe:
                    observe(sent)
                sink.sendall(sent)
            sink.shutdown(socket.SHUT_RDWR)
