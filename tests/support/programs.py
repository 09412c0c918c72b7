"""Starts other programs for the tests, with repeatable seeds. Under `--quick` it skips the test instead."""

import sys
from pathlib import Path
from threading import Event

import pytest

from benchmarks.rig import kifu, servers
from benchmarks.rig.seeds import seeded_kifu, seeds

_HERE = Path(__file__).parent

QUICK = Event()
"""Set by `--quick`."""


def skip_if_quick():
    if QUICK.is_set():
        pytest.skip("--quick starts no other program")


def need(name):
    """Skips the test unless the program of that name can be started."""
    skip_if_quick()
    if not servers.program(name):
        pytest.skip(f"`{name}` is not installed")


def seeded_script(script, *python_flags):
    """Returns a command that runs a Python script with random values that the current test's seeds fix."""
    skip_if_quick()
    seed = seeds().next(script.name).hex()
    return [sys.executable, "-P", *python_flags, _HERE / "seeded_script.py", seed, script]


class Kifu(kifu.Kifu):
    """A real `kifu` process that deals from the current test's seeds."""

    def __init__(self, *arguments, command=None, **settings):
        skip_if_quick()
        super().__init__(*arguments, command=command or seeded_kifu(), **settings)
