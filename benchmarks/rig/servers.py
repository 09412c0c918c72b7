"""Throwaway PostgreSQL, Redis and nginx servers."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil
import psycopg
import redis

from benchmarks.rig.ports import free_port

_READY_SECONDS = 60


def program(name: str) -> str | None:
    """Finds a program on the PATH, or where Debian installs PostgreSQL's and nginx, which is not on it."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, debians), "/usr/sbin"]))


class Server(ABC):
    user: str | None = None
    quit_signal = signal.SIGKILL

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="kifu-"))

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        # Unlike a crash, it lets PostgreSQL give its shared memory back.
        self.process.send_signal(self.quit_signal)
        self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self) -> None:
        quiet = subprocess.DEVNULL
        self.process = subprocess.Popen(self.command(), cwd=self.folder, user=self.user, stdout=quiet, stderr=quiet)
        give_up = time.monotonic() + _READY_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > give_up:
                raise RuntimeError(f"{self.command()[0]} did not start.")
            time.sleep(0.02)

    @abstractmethod
    def command(self) -> list[str]: ...

    @abstractmethod
    def answers(self) -> bool: ...

    def crash(self) -> None:
        """Kills all of its processes with SIGKILL."""
        family = self._signal_all(signal.SIGKILL)
        self.process.wait()
        while any(map(_alive, family)):
            time.sleep(0.01)

    @contextmanager
    def down(self) -> Iterator[None]:
        self.crash()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Suspends its processes during the block, so that connections are accepted and never answered."""
        self._signal_all(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal_all(signal.SIGCONT)

    def _signal_all(self, number: int) -> list[psutil.Process]:
        parent = psutil.Process(self.process.pid)
        # Suspended first, so that it starts no child that would be missed.
        parent.suspend()
        family = [*parent.children(), parent]
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return family


def _alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Postgres(Server):
    quit_signal = signal.SIGQUIT

    def __init__(self, *options: str) -> None:
        """Creates the data folder. Each of `options` is a server setting, such as `fsync=off`."""
        super().__init__()
        self._options = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=200", *options]
        if os.geteuid() == 0:
            # PostgreSQL will not run as root.
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        initdb = [
            str(program("initdb")),
            "--no-sync",
            "--auth=trust",
            "--username=kifu",
            "--encoding=UTF8",
            "--no-locale",
        ]
        subprocess.run([*initdb, "data"], cwd=self.folder, user=self.user, check=True, capture_output=True)

    def url(self, database: str) -> str:
        return f"postgresql://kifu@127.0.0.1:{self.port}/{database}"

    def new_database(self, options: str = "") -> str:
        name = f"kifu_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def command(self) -> list[str]:
        return [str(program("postgres")), "-D", "data", "-p", str(self.port), *(f"--{o}" for o in self._options)]

    def answers(self) -> bool:
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Server):
    """A Redis server that saves nothing, so it always starts empty."""

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        return [str(program("redis-server")), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.ConnectionError:
            return False


class Nginx(Server):
    """An nginx of one process, which writes only to its own folder. Call `configure` before starting it."""

    def configure(self, http: str) -> None:
        """Writes the configuration. `http` is the content of the `http` block, which must listen on `port`."""
        paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = "daemon off; master_process off; pid nginx.pid; events {}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{http}}}", encoding="utf-8")

    def command(self) -> list[str]:
        return [str(program("nginx")), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    def answers(self) -> bool:
        try:
            socket.create_connection(("127.0.0.1", self.port)).close()
        except ConnectionError:
            return False
        return True
