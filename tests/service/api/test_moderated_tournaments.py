import pytest

from service.application.limits import OPEN_INVITATIONS
from tests.service.api.kit import FORBIDDEN, NOT_FOUND, act, log, report, reports, say
from tests.support.disputes import filed, operator, ruling
from tests.support.site import PEOPLE, ok, problem
from tests.support.tournaments import Cup, sit


def with_its_organiser(site, names, **terms):
    return Cup(site, ["host", *names], **terms).start()


def test_a_block_made_before_or_after_sitting_changes_no_pairing(site):
    cup = Cup(site, PEOPLE[:3], seats=3, rounds=1).start()
    (table,), (ann, bo, cy) = cup.tables(), cup.people
    ok(ann.put("/v1/me/blocks/bo"))
    sit(table, ann, bo)
    ok(bo.put("/v1/me/blocks/ann"))
    sit(table, cy)
    assert [seat["kind"] for seat in table.view()["seats"]] == ["player"] * 3


def test_a_tournaments_seats_are_not_its_organisers_invitations(site):
    tables = [table for _ in range(2) for table in with_its_organiser(site, ["ann"], rounds=10).tables()]
    assert len(tables) >= OPEN_INVITATIONS.allowed
    ok(site.player("host").post("/v1/tables", {"game": "boss", "seats": ["me", "@ann"]}))


def test_a_suspended_organiser_gives_walkovers_and_the_others_play_on(site):
    cup = with_its_organiser(site, PEOPLE[:3])
    tables = cup.tables()
    ok(operator(site).post("/v1/moderation/suspend", {"player": "host", "reason": "Abuse."}))
    site.work()
    for table in tables:
        sit(table, *(person for person in table.people if person is not cup.host))
    site.work()
    assert [table.view()["status"] for table in tables] == [
        "finished" if cup.host in table.people else "playing" for table in tables
    ]


def test_the_standings_follow_a_void_that_answers_no_dispute(site):
    cup = Cup(site, PEOPLE[:2]).start().play_out()
    before = cup.points()
    ok(operator(site).post("/v1/moderation/void", {"table": cup.tables()[0].id, "reason": "They colluded."}))
    assert (before["ann"], cup.points()["ann"]) == (2, 0)


@pytest.mark.parametrize("who", ["host", "ann"])
def test_an_operator_decides_no_result_of_a_tournament_that_they_organise_or_play_in(site, who):
    cup, op = Cup(site).start(), operator(site, who)
    table = cup.decide(next(table for table in cup.tables() if cup.people[0] not in table.people))
    assert problem(act(op, "suspend", player="bo")) == FORBIDDEN
    ok(act(op, "mute", player="bo"))
    ok(cup.people[0].delete(f"{cup.path}/players/me"))
    assert problem(act(op, "void", table=table.id)) == problem(ruling(op, filed(table), "void")) == FORBIDDEN
    assert [entry["act"] for entry in log(op)] == ["mute"]
    ok(act(operator(site), "void", table=table.id))


def test_an_operator_learns_nothing_from_their_own_table_in_a_tournament(site):
    cup = Cup(site, PEOPLE[:3], seats=3, rounds=1).start()
    (table,), (_, bo, cy), ann = cup.tables(), cup.people, operator(site, "ann")
    sit(table, bo, cy)
    ok(say(table, bo))
    ok(report(cy, table, 1))
    ok(act(operator(site), "remove-line", table=table.id, line=1))
    assert reports(ann) == log(ann) == []
    sit(table, ann)
    assert reports(ann) == log(ann) == []
    assert problem(act(ann, "mute", player="bo")) == FORBIDDEN
    table.resign(bo, cy)
    assert [one["own_game"] for one in reports(ann)] == [True]


def test_chat_at_a_tournaments_table_is_among_a_players_changes(site):
    (table,) = Cup(site, PEOPLE[:2]).start().tables()
    sit(table, *table.people)
    cursor = ok(table.people[0].get("/v1/me/changes"))["next"]
    ok(say(table, table.people[1]))
    assert [row["chat"] for row in ok(table.people[0].get("/v1/me/changes", cursor=cursor))["items"]] == [1]


def test_a_tournaments_name_is_reported_by_those_who_see_it_and_changed_by_another_operator(site):
    cup, op, host = Cup(site, ["ann"], visibility="private"), operator(site), operator(site, "host")
    ann, about = cup.people[0], {"tournament": cup.id}
    assert problem(site.player("cy").post("/v1/reports", about)) == NOT_FOUND
    assert problem(host.post("/v1/reports", about)) == (400, "malformed")
    assert ok(ann.post("/v1/reports", about)) == ok(ann.post("/v1/reports", about))

    assert problem(act(host, "rename-tournament", name="Worse", **about)) == FORBIDDEN
    assert problem(act(op, "rename-tournament", name="Two\nlines", **about)) == (400, "malformed")
    assert problem(act(op, "rename-tournament", name="Cup", tournament=ann.id)) == NOT_FOUND
    ok(act(op, "rename-tournament", name="Polite cup", **about))
    assert (cup.view()["name"], reports(host)) == ("Polite cup", [])
    assert [(one["tournament"], one["reported_name"], one["name"]) for one in reports(op)] == [
        (cup.id, "Spring cup", "host")
    ]
    assert [(one["tournament"], one["detail"]) for one in log(op)] == [(cup.id, "Spring cup")]
    ok(host.delete("/v1/me"))
    assert (reports(op), log(op)[0]["detail"]) == ([], None)


def test_a_muted_player_cannot_name_a_tournament(site):
    host = site.player("host")
    ok(act(operator(site), "mute", player="host"))
    assert problem(host.post("/v1/tournaments", {"name": "Insult", "game": "boss"})) == (403, "muted")
    assert ok(host.get("/v1/me/tournaments"))["items"] == []
