import msgspec
import pytest

from domain.audit import CHECKS, audit
from domain.games import GAMES
from tests.support.disputes import TAMPERINGS, deleted, edited, filed, operator, overrule, won_by_first
from tests.support.short_games import ONE_HAND
from tests.support.site import PEOPLE, ok, problem


def audit_of(table, caller=None):
    return ok((caller or table.people[0]).get(f"{table.path}/audit"))


def faults(report):
    return [(check["name"], check["n"]) for check in report["checks"] if check["completed"] and not check["ok"]]


@pytest.mark.parametrize("game", GAMES)
def test_the_audit_is_what_verify_says_of_the_record(site, game):
    table = site.start(PEOPLE[: GAMES[game].seat_counts[0]], game)
    for _ in range(4):
        table.step()
    report = audit_of(table.resign(*table.people[1:]), site.anyone)
    assert report["ok"]
    assert report == msgspec.json.decode(msgspec.json.encode(audit(table.record())))


def test_a_cancelled_table_passes(site):
    table = site.open()
    table.people[0].delete(table.path)
    assert audit_of(table)["ok"]


@pytest.mark.parametrize("path", ["audit", "entries/1/explanation"])
def test_nobody_is_answered_before_the_end(site, path):
    table = site.start()
    for caller in (site.anyone, table.people[0], operator(site)):
        assert problem(caller.get(f"{table.path}/{path}")) == (409, "table_not_over")


@pytest.mark.parametrize("path", ["audit", "entries/1/explanation"])
def test_a_private_table_answers_its_members_and_operators_only(site, path):
    table = won_by_first(site, "ann", "bo", visibility="private")
    callers = [site.anyone, site.player("stranger"), table.people[1], operator(site)]
    assert [caller.get(f"{table.path}/{path}").status_code for caller in callers] == [404, 404, 200, 200]


def test_any_changed_row_fails_the_audit_whether_or_not_the_table_is_cached(site):
    cases = [(how, n, won_by_first(site, "ann", "bo")) for how in TAMPERINGS for n in (1, 4)]
    for how, n, table in cases:
        TAMPERINGS[how](site, table.id, n)
    for _ in ("cached", "not cached"):
        for how, n, table in cases:
            report = audit_of(table)
            assert [check["name"] for check in report["checks"]] == list(CHECKS)
            assert (report["ok"], report["result"], min(at for _, at in faults(report))) == (False, None, n), how
        site.restart()


def test_a_log_without_its_last_row_fails(site):
    table = won_by_first(site, "ann", "bo")
    deleted(site, table.id, 6)
    site.restart()
    assert faults(audit_of(table)) == [("chain", 5)]


def test_a_changed_result_is_named(site):
    table = won_by_first(site, "ann", "bo")
    edited(lambda row: row["entry"]["result"].update(ranks=[2, 1]))(site, table.id, 6)
    assert ("result", 6) in faults(audit_of(table))


def test_a_key_that_is_not_the_servers_fails_the_seal(site):
    table = won_by_first(site, "ann", "bo")
    edited(lambda row: row["entry"].update(key="ab" * 32))(site, table.id, 1)
    assert ("seal", 6) in faults(audit_of(table))


def test_damage_does_not_open_a_running_or_a_private_table(site):
    running, private = site.start(), won_by_first(site, "ann", "bo", visibility="private")
    deleted(site, running.id, 3)
    deleted(site, private.id, 1)
    site.restart()
    assert problem(site.player("ann").get(f"{running.path}/audit")) == (409, "table_not_over")
    assert problem(site.player("cy").get(f"{private.path}/audit")) == (404, "not_found")


def test_a_table_that_cannot_be_replayed_can_be_disputed_and_voided(site):
    table = won_by_first(site, "ann", "bo")
    deleted(site, table.id, 4)
    site.restart()
    assert not filed(table)["audit"]["ok"]
    assert overrule(table, "void")["status"] == "ruled"
    assert len(ok(operator(site).get("/v1/disputes"))["items"]) == 2


def test_an_explanation_tells_what_the_seat_saw_and_could_have_played(site):
    table = site.start(["ann", *["bot:basic"] * 3], options=ONE_HAND).play_out()
    play = next(item for item in table.feed(table.people[0]) if item.get("action", {}).get("type") == "play")
    then = table.view(at=play["n"] - 1, seat=0)
    told = ok(site.anyone.get(f"{table.path}/entries/{play['n']}/explanation"))
    (seat,) = told["seats"]
    assert (told["by"], told["action"], seat["name"], seat["state"]) == ("player", play["action"], "ann", then["state"])
    assert seat["decision"]["alternatives"] == [
        action for action in then["decision"]["legal"] if action != play["action"]
    ]


def test_every_entry_has_an_explanation_and_no_other_number_does(site):
    table = won_by_first(site, "ann", "bo")
    statuses = [site.anyone.get(f"{table.path}/entries/{n}/explanation").status_code for n in [*range(8), 10**30]]
    assert statuses == [404, *[200] * 6, 404, 404]
