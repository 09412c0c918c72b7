"""Throwaway PostgreSQL and Redis servers."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
import uuid
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

import psycopg
import redis

from benchmarks.rig.kifu import free_port

_READY_SECONDS = 60


def program(name: str) -> str | None:
    """Debian keeps PostgreSQL's server programs off the PATH."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, debians)]))


class Server(ABC):
    user: str | None = None

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="kifu-"))

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.crash()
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

    @abstractmethod
    def crash(self) -> None: ...


class Postgres(Server):
    def __init__(self, *options: str) -> None:
        """Each of `options` is a server setting, such as `fsync=off`."""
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

    def new_database(self) -> str:
        name = f"kifu_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def command(self) -> list[str]:
        return [str(program("postgres")), "-D", "data", "-p", str(self.port), *(f"--{o}" for o in self._options)]

    def answers(self) -> bool:
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def crash(self) -> None:
        """Every process quits where it stands, and the next start recovers from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()


class Redis(Server):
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

    def crash(self) -> None:
        self.process.kill()
        self.process.wait()
