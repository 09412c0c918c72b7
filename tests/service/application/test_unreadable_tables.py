"""A table whose rows are sound, but whose rules are missing or fail."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from domain.audit import audit
from domain.canonical import SECOND, millis
from domain.games import GAMES, game_added, game_hidden
from domain.store.unreadable import ReplayFailed
from tests.support.disputes import filed, kifu, operator, ruling
from tests.support.site import ok, problem

STRICT = {"per_move": 60, "on_timeout": "forfeit"}


@contextmanager
def missing(site):
    with game_hidden("outlaws"):
        site.restart()
        yield
    site.restart()


@contextmanager
def broken(site):
    with game_added(replace(GAMES["outlaws"], evolve=lambda state, fact: 1 / 0)):
        site.restart()
        yield
    site.restart()


def seconds_left(site, table):
    return (millis(table.view()["waiting_for"][0]["deadline"]) - site.clock()) / SECOND


def test_a_private_table_that_cannot_be_loaded_is_known_to_those_who_are_invited_now(site):
    table = site.open(["ann", "bo", "cy", "di"], visibility="private")
    ann, bo, *_ = table.people
    ok(bo.delete(f"{table.path}/seats/me"))
    ok(ann.put(f"{table.path}/seats/2", {"seat": f"@{site.player('ed').name}"}))
    with game_hidden("hearts"):
        site.restart()
        answers = {name: site.player(name).get(table.path).status_code for name in ("ann", "bo", "cy", "di", "ed")}
    assert answers == {"ann": 503, "bo": 404, "cy": 404, "di": 503, "ed": 503}


def test_a_missing_game_answers_503_by_name_and_its_clocks_stop(site):
    table = site.start(["ann", "bo"], "outlaws", clock=STRICT)
    move = table.some_move(table.people[0])
    site.pass_time(10)
    with missing(site):
        site.pass_time(3600)
        assert site.due() == []
        for answer in (site.anyone.get(table.path), table.move(table.people[0], move)):
            assert (problem(answer), "outlaws" in answer.json["detail"]) == ((503, "game_unavailable"), True)
        audited = kifu(site, "admin", "audit")
        assert (audited.exit_code, "NOT CHECKED" in audited.output, "DAMAGED" in audited.output) == (2, True, False)
    assert seconds_left(site, table) == 50
    site.pass_time(50)
    site.work()
    assert audit(table.record()).result.reason == "forfeited"


def test_a_bug_is_not_called_tampering_and_times_nobody_out(site):
    table = site.start(["ann", "bo"], "outlaws", clock=STRICT)
    site.work()
    with broken(site):
        site.pass_time(3600)
        with pytest.raises(ReplayFailed):
            site.work()
        assert site.due() == []
        assert problem(site.anyone.get(table.path)) == (500, "internal")
    assert seconds_left(site, table) == 60


@pytest.mark.parametrize("unreadable", [missing, broken])
def test_what_the_follower_skipped_is_applied_when_the_table_can_be_loaded_again(site, unreadable):
    running = site.open(["ann", "bo"], "outlaws", clock=STRICT)
    site.work()
    for person in running.people:
        ok(person.post(f"{running.path}/seats"))
    with unreadable(site):
        assert ok(site.player("ann").get("/v1/me/tables", turn="mine"))["items"] == []
    assert [item["id"] for item in ok(site.player("ann").get("/v1/me/tables", turn="mine"))["items"]] == [running.id]
    site.pass_time(60)
    site.work()
    assert running.view()["status"] == "finished"


@pytest.mark.parametrize("unreadable", [missing, broken])
def test_a_rebuild_without_a_game_loses_no_result_and_no_ruling(site, unreadable):
    tables = [site.start(["ann", "bo"], "outlaws", rated=True).play_out() for _ in range(2)]
    ok(ruling(operator(site), filed(tables[0]), "void"))
    before = site.read_models()
    with unreadable(site):
        assert site.rebuilt_read_models() != before
    assert site.read_models() == before


def test_a_private_table_does_not_name_its_missing_game_to_a_stranger(site):
    table = site.start(["ann", "bo"], "outlaws", visibility="private")
    stranger, move = site.player("cy"), table.some_move(table.people[0])
    with missing(site):
        answers = [stranger.get(table.path), stranger.get(table.path, at=1), table.move(stranger, move)]
    assert {problem(answer) for answer in answers} == {(404, "not_found")}


def test_an_export_says_which_tables_lack_their_game(site):
    table = site.start(["ann", "bo"], "outlaws").resign(site.player("bo"))
    site.work()
    with missing(site):
        assert ok(table.people[0].get("/v1/me/records")) == [{"table": table.id, "code": "game_unavailable"}]
        assert problem(site.anyone.get(f"{table.path}/audit")) == (503, "game_unavailable")
