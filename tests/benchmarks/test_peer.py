import json
import subprocess
import sys
from contextlib import closing, contextmanager

import psutil
import pytest

from benchmarks.peer import node
from benchmarks.peer.chart import chart
from benchmarks.peer.contender import Contender
from benchmarks.peer.results import show_results
from benchmarks.peer.setups import SETUPS, started
from benchmarks.peer.slow_disk import SlowDisk
from tests.support.programs import need


@pytest.fixture(scope="module")
def installed():
    need("npm")
    node.install()


def test_the_slow_disk_delays_both_kinds_of_sync(tmp_path):
    need("cc")
    disk = SlowDisk(tmp_path)
    script = "import os; file = open('file', 'w'); os.fsync(file); os.fdatasync(file)"
    subprocess.run([*disk.prefix, sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert disk.syncs() == 2


@pytest.mark.parametrize("name", ["kifu", "kifu-signed", "peer-memory"])
def test_a_short_game_is_replaced_after_one_hand(installed, name):
    with started(SETUPS[name], "short", tables=2) as running:
        # The second table plays half as many moves as the spread.
        assert json.loads(running.generator.ask(spread=2 * 60))["games"] == 1


def test_a_crash_is_reported_and_the_setup_still_gets_a_figure(installed, capsys):
    servers = []

    @contextmanager
    def start():
        with started(SETUPS["peer-memory"], "long", tables=1) as running:
            servers.append(psutil.Process(running.pids["server"]))
            yield running

    with closing(Contender(start, spread=0)) as contender:
        contender.warm_up()
        servers[0].kill()
        contender.run(0.1)
    show_results("long", {"peer-memory": contender})
    assert (len(contender.failures), len(contender.runs)) == (1, 1)
    assert "boardgame.io in memory crashed" in capsys.readouterr().out
    assert not any(server.is_running() for server in servers)


def test_the_chart_has_a_group_of_bars_for_each_length():
    drawn = chart("Moves", {"Short": {SETUPS["kifu"]: 500}, "Long": {SETUPS["kifu"]: 1000, SETUPS["peer-files"]: 9}})
    assert drawn.count("<rect") == 3
    assert all(text in drawn for text in (">Short<", ">Long<", ">1,000<"))
