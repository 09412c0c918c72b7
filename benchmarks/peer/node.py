"""Runs this folder's Node programs. Each prints a line when it is ready, and ends when its input does."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

FOLDER = Path(__file__).parent


def install() -> None:
    if not shutil.which("npm"):
        raise click.ClickException("This benchmark needs Node 20 or newer, with npm.")
    quietly = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(["npm", "ci", "--ignore-scripts", *quietly], cwd=FOLDER, check=True, stdout=subprocess.DEVNULL)


def version() -> str:
    return subprocess.check_output(["node", "--version"], text=True).strip().removeprefix("v")


class Failed(RuntimeError):
    """A program ended before it answered."""


@dataclass(frozen=True)
class Program:
    script: str
    process: subprocess.Popen[str]
    errors: IO[str]

    def ask(self, **order: float) -> str:
        assert self.process.stdin
        # Unbuffered, so that nothing is left to flush into a program that has ended.
        with suppress(BrokenPipeError):
            os.write(self.process.stdin.fileno(), f"{json.dumps(order)}\n".encode())
        return self.answer()

    def answer(self) -> str:
        assert self.process.stdout
        if line := self.process.stdout.readline():
            return line
        raise Failed(self.last_error() or f"{self.script} ended")

    def last_error(self) -> str:
        """Returns the last error that the program printed and its cause, or nothing if there is none."""
        self.errors.seek(0)
        found = re.findall(r"^(?:\w*Error\b| +\[cause\]).*", self.errors.read(), re.MULTILINE)
        return f"{self.script}: {' '.join(line.strip() for line in found[-2:])}" if found else ""


@contextmanager
def running(script: str, *arguments: object) -> Iterator[Program]:
    # Outside production, boardgame.io checks after every move that the state can be serialised.
    environment = os.environ | {"NODE_ENV": "production"}
    command, pipe = ["node", script, *map(str, arguments)], subprocess.PIPE
    # Linux shares the CPU out by session, and Kifu has one of its own.
    with (
        TemporaryFile("a+") as errors,
        subprocess.Popen(
            command,
            cwd=FOLDER,
            env=environment,
            stdin=pipe,
            stdout=pipe,
            stderr=errors,
            text=True,
            start_new_session=True,
        ) as process,
    ):
        try:
            program = Program(script, process, errors)
            program.answer()
            yield program
        finally:
            process.kill()
