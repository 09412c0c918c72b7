"""Seats that were declined, how their table's creator fills them, and rematches."""

import pytest

from domain.audit import audit
from tests.service.api.kit import kinds
from tests.support.site import Seated, ok, problem, together


def assign(table, seat, to, by=None):
    return (by or table.people[0]).put(f"{table.path}/seats/{seat}", {"seat": to})


def rematch(table, person):
    return Seated(table.site, ok(person.post(f"{table.path}/rematch"))["id"], table.people)


def finished(site, **terms):
    table = site.start(["ann", "bo"], "outlaws", **terms)
    return table.resign(table.people[0])


@pytest.mark.parametrize("sat_down", [False, True])
def test_a_declined_seat_stays_closed(site, sat_down):
    table = site.open(["ann", "bo"], "outlaws", visibility="public", rated=True)
    bo = table.people[1]
    if sat_down:
        ok(bo.post(f"{table.path}/seats"))
    ok(bo.delete(f"{table.path}/seats/me"))
    assert kinds(table) == ["kept", "closed"]
    for person in (bo, site.player("stranger")):
        assert problem(person.post(f"{table.path}/seats")) == (409, "table_full")


def test_an_open_seat_that_is_left_is_open_again(site):
    table, cy = site.open(["ann", "open"], "outlaws"), site.player("cy")
    ok(cy.post(f"{table.path}/seats"))
    ok(cy.delete(f"{table.path}/seats/me"))
    assert kinds(table) == ["kept", "open"]


def test_the_creator_fills_seats_and_the_record_verifies(site):
    table, ed = site.open(options={"start_score": 1}), site.player("ed")
    ann, bo, cy, _ = table.people
    ok(bo.delete(f"{table.path}/seats/me"))
    for person in (ann, cy):
        ok(person.post(f"{table.path}/seats", {"seed": "mine"}))
    for seat, to in ((1, " @ED"), (2, "Open"), (2, "bot:random"), (2, "bot:random")):
        ok(assign(table, seat, to))
    assert ok(ed.get("/v1/me/tables"))["items"][0]["invited"]
    ok(ed.post(f"{table.path}/seats", {"seed": "last"}))
    assert ok(assign(table, 3, "bot:basic"))["status"] == ok(assign(table, 3, "bot:basic"))["status"] == "playing"
    assert [entry["text"] for entry in table.feed() if entry["type"] in ("declined", "assigned")] == [
        "Seat 1 was declined, and is closed.",
        "Seat 1 is now kept for ed.",
        "Seat 2 is now open.",
        "Seat 2 was given to a random bot.",
        "Seat 3 was given to a basic bot.",
    ]
    table.people.append(ed)
    report = audit(table.play_out().record())
    assert report.ok
    assert [seed.player for seed in report.seeds] == [ann.id, ed.id]
    assert [seat.basis for seat in report.proof.seats[2:]] == ["no_player"] * 2
    assert site.read_models() == site.rebuilt_read_models()


def test_a_player_who_is_removed_hears_of_it_and_sees_no_more_of_a_private_table(site):
    table = site.open(visibility="private")
    bo = table.people[1]
    ok(bo.post(f"{table.path}/seats"))
    cursor = ok(bo.get("/v1/me/changes"))["next"]
    woken = site.waiting(lambda: ok(bo.get("/v1/me/changes", cursor=cursor, wait=30)))
    ok(assign(table, 1, "bot:basic"))
    assert [(row["id"], row["you"]) for row in woken.result()["items"]] == [(table.id, None)]
    assert problem(bo.get(table.path)) == (404, "not_found")
    assert ok(bo.get("/v1/me/tables"))["items"] == []


def test_me_seats_the_creator_at_once(site):
    table = site.open(["ann", "bo"], "outlaws")
    ok(table.people[0].delete(f"{table.path}/seats/me"))
    assert ok(assign(table, 0, "me"))["you"] == 0


def test_a_seat_is_not_assigned_wrongly(site):
    table = site.open(visibility="private")
    assert problem(assign(table, 2, "bot:basic", by=table.people[1])) == (403, "forbidden")
    assert problem(assign(table, 2, "bot:basic", by=site.player("stranger"))) == (404, "not_found")
    assert problem(assign(table, 2, "@bo")) == (409, "already_seated")
    for seat, to in ((2, "open"), (2, "@nobody"), (2, "bo"), (4, "bot:basic"), (10**30, "bot:basic")):
        assert problem(assign(table, seat, to)) == (400, "malformed")
    assert kinds(table) == ["kept"] * 4
    assert problem(assign(site.start(), 2, "bot:basic")) == (409, "table_not_waiting")


def test_a_private_table_cannot_be_opened_with_an_open_seat(site):
    refusal = site.player("ann").post(
        "/v1/tables", {"game": "outlaws", "seats": ["me", "open"], "visibility": "private"}
    )
    assert list(refusal.json["errors"]) == ["seats.1"]


def test_both_players_reach_the_same_rematch_after_one_was_declined(site):
    last = finished(site)
    ann, bo = last.people
    assert problem(bo.get(f"{last.path}/rematch")) == (404, "not_found")
    first = rematch(last, ann)
    assert ok(bo.get(f"{last.path}/rematch"))["id"] == first.id
    ok(bo.delete(f"{first.path}/seats/me"))
    assert problem(ann.get(f"{last.path}/rematch")) == (404, "not_found")
    second, same = together(lambda: rematch(last, ann), lambda: rematch(last, bo))
    assert second.id == same.id != first.id
    ok(assign(first, 1, "@bo"))
    assert rematch(last, ann).id == rematch(last, bo).id == second.id


def test_both_players_reach_the_same_rematch_after_one_was_played(site):
    last = finished(site)
    ann, bo = last.people
    second = rematch(last, ann)
    for person in last.people:
        ok(person.post(f"{second.path}/seats"))
    assert rematch(last, bo).id == second.id
    second.resign(bo)
    assert rematch(last, ann).id == rematch(second, bo).id != second.id


def test_a_rematch_that_went_to_someone_else_is_not_yours(site):
    last, cy = finished(site, visibility="private"), site.player("cy")
    ann, bo = last.people
    other = rematch(last, ann)
    ok(assign(other, 1, "@cy"))
    for person in (ann, cy):
        ok(person.post(f"{other.path}/seats"))
    with_cy = rematch(other.resign(cy), cy)
    with_bo = rematch(last, bo)
    assert with_bo.id == rematch(last, ann).id
    assert with_bo.id not in (other.id, with_cy.id)
    assert rematch(other, ann).id == with_cy.id


def test_the_seat_of_a_deleted_account_is_closed_in_a_rematch(site):
    last = finished(site, visibility="public")
    last.people[1].delete("/v1/me")
    table = rematch(last, last.people[0])
    assert kinds(table) == ["kept", "closed"]
    ok(table.people[0].delete(table.path))
    assert audit(table.record()).ok
