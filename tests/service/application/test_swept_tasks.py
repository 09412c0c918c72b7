"""The sweep's tasks for plans and time off share the workers, and its purge takes only what has expired."""

import sqlalchemy as sa

from domain.canonical import DAY, stamp
from service.storage.schema import plans
from tests.support.site import ok
from workers.table_tasks import CLOCK_TASKS_AT_ONCE


def started(site, name, count):
    """Tables of Hearts, each newer than the last, at which only this player is still to pass."""
    tables = []
    for _ in range(count):
        site.pass_time(0.01)
        tables.append(table := site.start([name, *["bot:random"] * 3]))
        for decision in site.service.tables.get(table.id).decisions[1:]:
            site.run("bot", (table.id, decision.seat, decision.id))
    return tables


def selected(site, task):
    return [arguments[0] for name, arguments in site.due() if name == task]


def in_turns(backlog, other):
    return [table.id for table in (backlog[0], other, *backlog[1 : CLOCK_TASKS_AT_ONCE - 1])]


def force(table):
    ok(table.people[0].put(f"{table.path}/plan", {"steps": [], "forced": True}))


def test_a_players_plan_is_tried_second_behind_any_backlog_and_each_is_tried_once(site):
    backlog, (anns,) = started(site, "hog", CLOCK_TASKS_AT_ONCE + 1), started(site, "ann", 1)
    for table in (*backlog, anns):
        force(table)
    assert selected(site, "plan") == in_turns(backlog, anns)
    site.work()
    assert site.due() == []


def test_a_players_clock_is_stopped_second_behind_any_backlog_and_all_are_in_the_end(site):
    until = stamp(site.clock() + DAY)
    for name in ("hog", "ann"):
        ok(site.player(name).put("/v1/me/vacation", {"until": until}))
    backlog, (anns,) = started(site, "hog", CLOCK_TASKS_AT_ONCE + 1), started(site, "ann", 1)
    assert selected(site, "vacation") == in_turns(backlog, anns)
    site.work()
    assert {table.view()["seats"][0]["away_until"] for table in (*backlog, anns)} == {until}


def test_the_plans_of_a_finished_game_are_purged_and_no_others(site):
    finished, running = (site.start(["ann", "bo"], "outlaws") for _ in range(2))
    force(finished)
    force(running)
    finished.resign(finished.people[1])
    site.work()
    with site.service.database.reading() as db:
        assert list(db.scalars(sa.select(plans.c.table_id))) == [running.id]
