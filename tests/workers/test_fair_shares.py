"""Which due work a sweep selects when one player has far more than another."""

from dataclasses import replace
from threading import Thread

import pytest

from projections.read_models.due import DueWork, owner_of
from tests.support.site import Seated, eventually, ok
from workers.fair_shares import FairShares
from workers.sweep import Sweep
from workers.table_tasks import CLOCK_TASKS_AT_ONCE, QUICK_MOVES_AT_ONCE, TableTasks

MINUTE = {"per_move": 60}


def opened(site, name, count, level="basic", **terms):
    """Tables of Hearts, each newer than the last, at which the player and three bots are all to pass."""
    ids = []
    for _ in range(count):
        site.pass_time(0.01)
        ids.append(site.start([name, *[f"bot:{level}"] * 3], **terms).id)
    return ids


def selected(site, task):
    return [arguments for name, arguments in site.due() if name == task]


def tables_of(tasks):
    return [arguments[0] for arguments in tasks]


@pytest.mark.parametrize(("level", "task"), [("random", "bot"), ("basic", "bot"), ("strong", "think")])
def test_a_new_players_bot_is_second_in_line_behind_any_backlog_even_after_a_restart(site, level, task):
    backlog, (anns,) = opened(site, "hog", 8, level), opened(site, "ann", 1, level)
    site.restart()
    found = tables_of(selected(site, task))
    assert found[:2] == [backlog[0], anns]
    assert len(found) <= site.settings.thinkers


def test_a_player_alone_has_several_moves_on_their_way_and_all_are_made_in_the_end(site):
    backlog = opened(site, "hog", 5)
    assert tables_of(selected(site, "bot")) == [table for table in backlog for _ in range(3)][:QUICK_MOVES_AT_ONCE]
    site.work()
    assert {len(site.service.tables.get(table).decisions) for table in backlog} == {1}


def test_a_crowd_of_players_gets_one_move_each(site):
    firsts = [opened(site, f"player{number}", 2)[0] for number in range(QUICK_MOVES_AT_ONCE + 2)]
    assert tables_of(selected(site, "bot")) == firsts


def test_timeouts_are_shared(site):
    backlog = opened(site, "hog", CLOCK_TASKS_AT_ONCE + 2, clock=MINUTE)
    (anns,) = opened(site, "ann", 1, clock=MINUTE)
    site.pass_time(60)
    assert tables_of(selected(site, "timeout")) == [backlog[0], anns, *backlog[1 : CLOCK_TASKS_AT_ONCE - 1]]


def test_giving_back_an_outage_is_shared_and_reaches_every_table(site):
    backlog = opened(site, "hog", CLOCK_TASKS_AT_ONCE + 2, clock=MINUTE)
    (anns,) = opened(site, "ann", 1, clock=MINUTE)
    site.restart(down_for=30)
    assert tables_of(selected(site, "extend")) == [backlog[0], anns, *backlog[1 : CLOCK_TASKS_AT_ONCE - 1]]
    site.work()
    assert all(site.service.tables.get(table).extended_to for table in backlog)


def test_work_that_keeps_failing_does_not_block_its_owners_other_tables(site):
    *broken, sound = opened(site, "ann", 4)
    service = site.service
    bots = replace(service.background.bots, sleep=lambda seconds: 1 / 0)
    uptime, requested = service.operations.heartbeat.uptime, []
    task = TableTasks(service.tables, DueWork(service.database), uptime, bots, 1, FairShares(requested.append)).all()[0]
    service.read_models.follower.catch_up()
    assert set(tables_of(task.due())) == set(broken)
    for arguments in task.due():
        with pytest.raises(ZeroDivisionError):
            task.run(*arguments)
    assert tables_of(task.due())[:4] == [sound, sound, sound, broken[0]]
    assert set(requested) == {"bot"}


def test_a_table_is_owned_by_someone_who_chose_to_play_there(site):
    host, ann, bo = map(site.player, ("host", "ann", "bo"))

    def owner(table):
        return owner_of(site.service.tables.get(table.id))

    assert owner(site.open(["bot:basic"] * 4)) == host.id
    view = ok(host.post("/v1/tables", {"game": "hearts", "seats": ["@ann", "@bo", "bot:basic", "bot:basic"]}))
    hosted = Seated(site, view["id"], [ann, bo])
    assert owner(hosted) == host.id
    for person in hosted.people:
        ok(person.post(f"{hosted.path}/seats", {}))
    assert owner(hosted) == ann.id
    assert owner(hosted.resign(ann)) == bo.id
    assert owner(hosted.resign(bo)) == bo.id

    view = ok(bo.post("/v1/tables", {"game": "hearts", "seats": ["open", "@bo", "bot:basic", "bot:basic"]}))
    joined = Seated(site, view["id"], [ann, bo])
    for person in joined.people:
        ok(person.post(f"{joined.path}/seats", {}))
    assert owner(joined) == bo.id


def test_a_write_and_then_the_end_of_each_task_have_the_next_selected_with_no_regular_sweep(site):
    backlog, service = opened(site, "hog", 4), site.service
    requests = service.background.sweep_requests
    sweep = Sweep([service.read_models.follower], service.background.tasks, site.run)
    (thread := Thread(target=requests.serve_until_closed, args=(sweep,), daemon=True)).start()
    try:
        eventually(lambda: all(len(service.tables.get(table).decisions) == 1 for table in backlog))
    finally:
        requests.close()
        thread.join()
