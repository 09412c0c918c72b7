import pytest

from domain.audit import audit
from domain.canonical import DAY, SECOND, millis, stamp
from tests.support.site import ok, problem

A_DAY = DAY // SECOND


def leave_for(person, days):
    return person.put("/v1/me/vacation", {"until": stamp(person.site.clock() + round(days * DAY))})


def days_to_move(table, person):
    return (millis(table.view(person)["decision"]["deadline"]) - table.site.clock()) / DAY


def seat(table, number=0):
    return table.view()["seats"][number]


@pytest.mark.parametrize(
    ("terms", "days"),
    [
        ({}, 14),
        ({"clock": {"per_move": A_DAY}}, 14),
        ({"clock": {"bank": A_DAY}}, 14),
        ({"clock": {"per_move": A_DAY - 1}}, 0),
        ({"clock": {"vacation": 0}}, 0),
        ({"clock": {"per_move": 60, "vacation": 3}}, 3),
    ],
)
def test_a_table_allows_time_off_by_default_if_a_move_may_take_a_day(site, terms, days):
    table = site.start(**terms)
    assert table.view()["clock"]["vacation"] == seat(table)["vacation_left"] == days


def test_time_off_stops_the_clock_and_everyone_sees_until_when(site):
    table = site.start(options={"start_score": 1})
    ann, *others = table.people
    site.pass_time(A_DAY)
    answer, back = ok(leave_for(ann, 10)), stamp(site.clock() + 10 * DAY)
    assert answer == {"until": back, "tables": [{"id": table.id, "game": "hearts", "away_until": back}]}
    assert (seat(table)["away_until"], seat(table)["vacation_left"]) == (back, 4)
    assert table.feed()[-1]["text"] == f"ann is away until {back}."
    assert [days_to_move(table, person) for person in table.people] == [12, 2, 2, 2]
    for person in others:
        table.move(person)
    site.pass_time(12 * A_DAY - 1)
    site.work()
    assert seat(table)["timeouts"] == 0
    site.pass_time(1)
    site.work()
    assert (seat(table)["timeouts"], seat(table)["missed_deadline"]) == (1, stamp(site.clock()))
    assert audit(table.play_out().record()).ok
    assert seat(table)["missed_deadline"] is None


def test_each_table_gives_only_the_days_that_are_left_there(site):
    tables = [site.start(clock={"vacation": days}) for days in (0, 2, 14)]
    ann = site.player("ann")
    for _ in range(2):
        ok(leave_for(ann, 5))
        assert [days_to_move(table, ann) for table in tables] == [3, 5, 8]
    assert [table.view()["n"] for table in tables] == [6, 7, 7]
    assert site.due() == []


def test_coming_back_early_restarts_the_clock_and_returns_the_unused_days(site):
    table, ann = site.start(clock={"per_move": 30 * A_DAY}), site.player("ann")
    ok(leave_for(ann, 10))
    site.pass_time(4 * A_DAY)
    assert ok(ann.delete("/v1/me/vacation"))["until"] is None
    assert (days_to_move(table, ann), seat(table)["vacation_left"], seat(table)["away_until"]) == (30, 10, None)
    assert table.feed()[-1]["text"] == "ann is back."
    ok(leave_for(ann, 20))
    assert (days_to_move(table, ann), seat(table)["vacation_left"]) == (40, 0)
    ok(leave_for(ann, 1))
    assert (days_to_move(table, ann), seat(table)["vacation_left"]) == (31, 9)


def test_a_game_that_starts_while_you_are_away_is_covered_too(site):
    table = site.open(["ann", "bo"], "outlaws")
    ann, bo = table.people
    ok(ann.post(f"{table.path}/seats"))
    ok(leave_for(ann, 10))
    site.pass_time(4 * A_DAY)
    ok(bo.post(f"{table.path}/seats"))
    site.work()
    assert (days_to_move(table, ann), seat(table)["vacation_left"]) == (9, 8)


def test_you_can_move_while_away_and_the_bank_neither_runs_nor_grows(site):
    table = site.start(["ann", "bo"], "outlaws", clock={"bank": 5 * A_DAY})
    ann, bo = table.people
    site.pass_time(2 * A_DAY)
    table.move(bo)
    ok(leave_for(ann, 10))
    site.pass_time(A_DAY)
    table.move(ann)
    assert seat(table)["bank"] == 3 * A_DAY
    while not table.view(ann)["decision"]:
        table.step()
    assert days_to_move(table, ann) == 9 + 3


def test_a_restore_keeps_time_off(site):
    table, ann = site.start(), site.player("ann")
    ok(leave_for(ann, 10))
    site.service.tables.mark_restored(table.id)
    assert days_to_move(table, ann) == 13


@pytest.mark.parametrize("until", ["2020-01-01T00:00:00Z", "9999-12-31T23:59:59-23:00", "soon", 5, None, ""])
def test_a_time_that_cannot_be_meant_is_refused(site, until):
    refusal = site.player("ann").put("/v1/me/vacation", {"until": until})
    assert (problem(refusal), list(refusal.json["errors"])) == ((400, "malformed"), ["until"])


def test_a_time_is_read_in_any_zone_and_case_but_must_name_its_zone(site):
    ann, day = site.player("ann"), stamp(site.clock() + 5 * DAY)[:10]
    for typed in (f"{day}t10:00:00z", f"{day} 12:00+02:00"):
        assert ok(ann.put("/v1/me/vacation", {"until": typed}))["until"] == f"{day}T10:00:00.000Z"
    assert "time zone" in ann.put("/v1/me/vacation", {"until": day}).json["detail"]
