from service.application.limits import OPEN_INVITATIONS
from tests.support.disputes import operator
from tests.support.site import PEOPLE, ok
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
