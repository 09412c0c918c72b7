"""Runs this folder's Node programs. Each prints a line when it is ready, and ends when its input does."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import click

FOLDER = Path(__file__).parent


def install() -> None:
    if not shutil.which("npm"):
        raise click.ClickException("This benchmark needs Node 20 or newer, with npm.")
    quietly = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(["npm", "ci", "--ignore-scripts", *quietly], cwd=FOLDER, check=True, stdout=subprocess.DEVNULL)


def version() -> str:
    return subprocess.check_output(["node", "--version"], text=True).strip().removeprefix("v")


@dataclass(frozen=True)
class Program:
    script: str
    process: subprocess.Popen[str]

    def ask(self, **order: float) -> str:
        print(json.dumps(order), file=self.process.stdin, flush=True)
        return self.answer()

    def answer(self) -> str:
        assert self.process.stdout
        if line := self.process.stdout.readline():
            return line
        raise click.ClickException(f"{self.script} failed, with the error above.")


@contextmanager
def running(script: str, *arguments: object) -> Iterator[Program]:
    # Outside production, boardgame.io checks after every move that the state can be serialised.
    environment = os.environ | {"NODE_ENV": "production"}
    command, pipe = ["node", script, *map(str, arguments)], subprocess.PIPE
    # Linux shares the CPU out by session, and Kifu has one of its own.
    with subprocess.Popen(
        command, cwd=FOLDER, env=environment, stdin=pipe, stdout=pipe, text=True, start_new_session=True
    ) as process:
        try:
            program = Program(script, process)
            program.answer()
            yield program
        finally:
            process.kill()
