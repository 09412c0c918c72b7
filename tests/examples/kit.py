"""What the tests of the examples share, for today's and for those of earlier releases."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

from benchmarks.rig.kifu import ROOT
from domain.games import GAMES
from tests.support.short_games import short_options

OPTIONS = {game: short_options(GAMES[game]) for game in ("hearts", "nile", "boss")} | {"outlaws": {"max_turns": 4}}


@contextmanager
def receiving(secret, port, script=ROOT / "examples/webhook_receiver.py"):
    """Runs the example, and yields a list that holds its printed messages once the block has ended."""
    printed, environment = [], os.environ | {"WEBHOOK_SECRET": secret}
    command = [sys.executable, "-S", script, "--port", str(port)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield printed
        finally:
            process.terminate()
        printed += map(json.loads, process.stdout)
