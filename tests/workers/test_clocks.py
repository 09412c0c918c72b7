"""Deadlines as the worker finds and enforces them, with the real heartbeat."""

from dataclasses import replace

import pytest

from domain.audit import audit
from domain.canonical import DAY, SECOND, millis
from service.bootstrap import assemble
from tests.support.short_games import ONE_HAND
from tests.support.site import ok, problem
from workers.sweep import Sweep

MINUTE = {"per_move": 60}
STRICT = {"per_move": 60, "on_timeout": "forfeit"}


def seconds_left(site, table, person):
    return (millis(table.view(person)["decision"]["deadline"]) - site.clock()) / SECOND


def test_a_player_who_walks_away_is_stood_in_for_and_then_forfeits(site):
    table = site.start(["ann", "bot:basic", "bot:random", "bot:basic"], clock=MINUTE)
    move = table.some_move(table.people[0])
    site.pass_time(59)
    site.work()
    assert table.view()["waiting_for"] == [{"seat": 0, "deadline": "2027-01-05T10:01:00.000Z"}]
    for _ in range(3):
        site.pass_time(60)
        site.work()
    refused = table.move(table.people[0], move)
    assert (problem(refused), refused.json["by"]) == ((409, "decision_closed"), "timeout")
    assert [entry.get("by") for entry in table.feed()].count("timeout") == 2
    assert table.view()["result"] == {"reason": "forfeited", "ranks": [4, 1, 1, 1], "scores": None}
    assert audit(table.record()).ok


def test_a_task_that_is_delivered_again_does_nothing(site):
    table = site.start(["ann", "bo", "bot:basic", "bot:basic"], clock=MINUTE)
    site.pass_time(60)
    tasks = site.due()
    assert sorted(name for name, _ in tasks) == ["bot", "bot", "timeout", "timeout"]
    for task in tasks:
        site.run(*task)
    before = table.view()
    site.pass_time(600)
    for task in tasks:
        site.run(*task)
    assert table.view() == before


def test_all_due_work_is_found_again_after_a_restart(site):
    site.start(["ann", "bot:basic", "bot:strong", "bot:random"], clock=MINUTE)
    site.pass_time(60)
    lost = site.due()
    site.restart()
    assert site.due() == lost
    assert [name for name, _ in lost] == ["bot", "bot", "think", "timeout"]


def test_a_fault_in_finding_one_kind_of_work_does_not_hide_the_others(site):
    site.start(["ann", "bot:basic"], "outlaws")
    service, found = site.service, []
    broken = replace(service.background.tasks[0], due=lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Sweep(service.background.followers, [broken, *service.background.tasks], lambda *task: found.append(task))()
    assert found == site.due() != []


def test_an_outage_of_more_than_3_seconds_is_given_back_without_anyone_asking(site):
    table = site.start(["ann", "bo"], "outlaws", clock=STRICT)
    site.pass_time(10)
    site.restart(down_for=3)
    assert site.due() == []
    site.restart(down_for=12)
    site.work()
    assert (table.feed()[-1]["from"], table.feed()[-1]["to"]) == (
        "2027-01-05T10:00:13.000Z",
        "2027-01-05T10:00:25.000Z",
    )
    assert seconds_left(site, table, table.people[0]) == 47


def test_a_worker_enforces_no_deadline_that_the_heartbeat_has_not_passed(site, settings):
    table = site.start(["ann", "bo"], "outlaws", clock=STRICT)
    site.pass_time(55)
    worker, found = assemble(settings, clock=site.clock), []
    for seconds in (10, 3600):
        site.clock.advance(seconds)
        Sweep(worker.background.followers, worker.background.tasks, lambda *task: found.append(task))()
        assert worker.tables.time_out(table.id, 0, 4, worker.background.bots.stand_in).n == 4
    worker.close()
    site.restart()
    site.work()
    assert (found, seconds_left(site, table, table.people[0])) == ([], 5)


def test_a_server_that_was_frozen_gives_the_time_back_before_its_first_move(site):
    table = site.start(["ann", "bo"], "outlaws", clock={"bank": 100})
    site.pass_time(30)
    site.clock.advance(86400)
    assert ok(table.move(table.people[0]))["view"]["seats"][0]["bank"] == 70
    assert [entry["type"] for entry in table.feed()[-2:]] == ["extended", "moved"]


def test_three_weeks_with_an_absent_player_a_bank_running_out_and_a_two_day_outage(site):
    table = site.start(clock={"bank": 2 * 86400, "increment": 18 * 3600}, options=ONE_HAND)
    ann, bo, slow, absent = table.people
    began, outage_due = site.clock(), True
    while (view := table.view())["status"] == "playing":
        waited_for = [table.people[waiting["seat"]] for waiting in view["waiting_for"]]
        if outage_due and site.clock() - began > 5 * DAY:
            site.restart(down_for=2 * 86400)
            outage_due = False
        elif prompt := [person for person in waited_for if person in (ann, bo)]:
            site.pass_time(18 * 3600)
            ok(table.move(prompt[0]))
        else:
            site.pass_time(26 * 3600)
            site.work()
            if table.view(slow)["decision"] and waited_for[0] is slow:
                ok(table.move(slow))
        site.work()
    record = table.record()
    timeouts = {entry["seat"] for entry in record["entries"] if entry.get("by") == "timeout"}
    assert site.clock() - began > 21 * DAY
    assert (timeouts, view["seats"][3]["departed"], view["result"]["ranks"][3]) == ({2, 3}, "forfeited", 4)
    assert (view["result"]["reason"], view["seats"][3]["player"]) == ("played_out", absent.id)
    assert [millis(e["to"]) - millis(e["from"]) for e in record["entries"] if e["type"] == "extended"] == [2 * DAY]
    assert audit(record).ok
