"""Each release's own example clients, and the walk-through of its README, work unchanged with today's server."""

import json
import shlex

import pytest

from benchmarks.rig.kifu import FROM_SOURCE, ROOT
from benchmarks.rig.ports import free_port
from domain.canonical import stamp
from service.settings import Settings
from service.storage.clock import SystemClock
from tests.examples.kit import OPTIONS, receiving
from tests.released.folders import FIRST, after_the_first
from tests.support.clock import TestClock
from tests.support.live import run
from tests.support.programs import seeded_script, skip_if_quick
from tests.support.site import Site, ok
from tests.workers.notices.kit import HOOKS, start_for_two

TESTED = {"play.py", "many_tables.py", "bare_http.py", "walk_through.sh", "webhook_receiver.py"}


@pytest.fixture
def examples(release):
    return release / "examples"


def run_printed(line):
    """Runs a `kifu` command that an example printed."""
    _, *arguments = shlex.split(line)
    return run(*FROM_SOURCE, *arguments).stdout


def test_no_example_is_left_out(examples):
    assert {path.name for path in examples.glob("*.*")} <= TESTED


@pytest.mark.parametrize("game", OPTIONS)
def test_the_client_of_one_game(examples, kifu, game, tmp_path):
    flags = ["--url", kifu.url, "--game", game, "--options", json.dumps(OPTIONS[game]), "--record", tmp_path / "record"]
    assert "rank 1" in run(*seeded_script(examples / "play.py"), *flags).stdout
    assert json.loads((tmp_path / "record").read_text())["entries"][0]["game"] == game


def test_the_client_of_many_tables(release, examples, kifu, tmp_path):
    flags = ["--url", kifu.url, "--tables", 4, "--games", json.dumps(OPTIONS), "--records", tmp_path]
    printed = run(*seeded_script(examples / "many_tables.py"), *flags).stdout
    assert sorted(line.split()[1] for line in printed.splitlines() if " rank " in line) == sorted(OPTIONS)
    if release == FIRST:
        receipt = min(tmp_path.glob("*.receipt"))
        assert "VERIFIED" in run(*FROM_SOURCE, "verify", receipt.with_suffix(".json"), "--receipt", receipt).stdout
    else:
        assert "VERIFIED" in run_printed(printed.splitlines()[-1])


@after_the_first
def test_the_client_with_no_library(examples, kifu, tmp_path):
    flags = ["--url", kifu.url, "--options", json.dumps(OPTIONS["hearts"]), "--folder", tmp_path]
    printed = run(*seeded_script(examples / "bare_http.py"), *flags).stdout
    assert "VERIFIED" in run_printed(printed.splitlines()[-1])


def test_the_walk_through(examples, kifu, tmp_path):
    # Once unset, RANDOM is an ordinary variable.
    variables = f"KIFU={kifu.url}; export PYTHONPATH={ROOT}; unset RANDOM; RANDOM={examples.parent.name}\n"
    script = (examples / "walk_through.sh").read_text() + ".venv/bin/kifu replay game.json\n"
    script = script.replace(".venv/bin/kifu", shlex.join(FROM_SOURCE))
    printed = run("bash", "-euo", "pipefail", "-c", variables + script, cwd=tmp_path).stdout
    for saying in (
        "passed three cards.",
        "'reason': 'resigned', 'ranks': [4, 1, 1, 1]",
        "VERIFIED",
        "everything shown",
    ):
        assert saying in printed


def test_the_webhook_receiver(examples, tmp_path):
    skip_if_quick()
    with Site(Settings(tmp_path), TestClock(stamp(SystemClock().now())), webhook_addresses="any") as site:
        port = free_port()
        hook = ok(site.player("ann").post(HOOKS, {"url": f"http://127.0.0.1:{port}"}))
        with receiving(hook["secret"], port, examples / "webhook_receiver.py") as printed:
            table = start_for_two(site)
            site.work()
    assert [(message["type"], message["data"]["table"]) for message in printed] == [("table.turn", table.id)]
