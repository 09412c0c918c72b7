"""The server's clock is set forward or back, and then set right."""

import sys

import pytest

from domain.audit import audit
from domain.canonical import SECOND, millis
from domain.games import GAMES
from service.settings import Settings
from service.storage.clock import SystemClock
from tests.support.live import signed_up
from tests.support.operations import sql
from tests.support.programs import Kifu
from tests.support.short_games import short_options
from tests.support.site import ok

HOUR, DAY = 3600, 86400


def start(site, seconds=60, clock="per_move"):
    terms = {"clock": {clock: seconds, "on_timeout": "forfeit"}, "options": short_options(GAMES["outlaws"])}
    return site.start(["ann", "bo"], "outlaws", **terms)


def seconds_left(site, table):
    return (millis(table.view()["waiting_for"][-1]["deadline"]) - site.clock()) / SECOND


def step(site, seconds):
    site.clock.step(seconds)
    site.service.operations.heartbeat.refresh()
    site.work()


def run_for(site, seconds):
    site.pass_time(seconds)
    site.work()


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("seconds", [DAY, 20 * DAY, -HOUR])
def test_a_step_that_is_set_right_leaves_idle_and_new_tables_their_normal_time(site, seconds, restart):
    idle, waiting = start(site, 2 * HOUR), site.open()
    run_for(site, 2 * HOUR - 30)
    step(site, seconds)
    run_for(site, 4)
    step(site, -seconds)
    if restart:
        site.restart()
    new = start(site)
    run_for(site, 1)
    assert (seconds_left(site, idle), seconds_left(site, new), waiting.view()["status"]) == (29, 59, "waiting")
    run_for(site, 59)
    assert [audit(table.record()).result.reason for table in (idle, new)] == ["forfeited"] * 2


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("seconds", [DAY, -HOUR])
def test_no_table_gets_less_time_whatever_it_stores_during_a_step(site, seconds, restart):
    moved = start(site, 100, "bank")
    run_for(site, 10)
    step(site, seconds)
    ok(moved.move(moved.people[0]))
    opened = start(site)
    run_for(site, 4)
    if restart:
        site.restart()
    step(site, -seconds)
    run_for(site, 31)
    assert moved.view()["seats"][0]["bank"] >= 90
    assert (seconds_left(site, moved) >= 55, seconds_left(site, opened) >= 25) == (True, True)
    for table in (moved, opened):
        assert audit(table.play_out().record()).ok


def test_a_step_forward_that_stays_is_given_back_and_clocks_then_run(site):
    table = start(site)
    run_for(site, 10)
    step(site, DAY)
    run_for(site, 30)
    assert seconds_left(site, table) == 20
    run_for(site, 20)
    assert audit(table.record()).result.reason == "forfeited"


def test_outages_are_given_back_after_a_step_back(site):
    step(site, -HOUR)
    table = start(site, 6)
    site.restart(down_for=20)
    site.work()
    assert seconds_left(site, table) == 6


def test_bots_move_at_a_table_that_was_last_written_while_the_clock_was_ahead(site):
    step(site, DAY)
    site.start(["ann", "bot:basic"], "outlaws")
    site.clock.step(-DAY)
    assert [name for name, _ in site.due()] == ["bot"]


def test_a_node_whose_own_clock_is_wrong_goes_by_the_databases(postgres, tmp_path):
    settings = Settings(tmp_path, database_url=postgres.new_database())
    skewed = "import time; real = time.time_ns; time.time_ns = lambda: real() + 3600 * 10**9"
    serve = "from service.cli import main; main(obj={'new_seed': lambda: bytes(32)})"
    command = sys.executable, "-c", f"{skewed}; {serve}"
    with (
        Kifu("serve", database_url=settings.database_url),
        Kifu("serve", command=command, database_url=settings.database_url) as ahead,
        signed_up(ahead.url, "ann") as ann,
    ):
        view = ann.post("/v1/tables", json={"game": "hearts"}).json()
    assert millis(view["at"]) <= SystemClock().now()
    assert sql(settings.database_url, "SELECT * FROM outages WHERE came_back - went_down > 600000") == []
