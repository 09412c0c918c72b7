import pytest

from tests.support.kits import every_game, kit_of
from tests.support.short_games import ONE_HAND
from tests.support.site import PEOPLE, ok, problem


@every_game
def test_a_past_view_is_exactly_the_view_that_was_given_then(site, game):
    table = site.start(PEOPLE[: game.seat_counts[0]], game.id, options=kit_of(game).OPTIONS)
    callers, seen = [*table.people[:2], site.anyone], []
    for _ in range(12):
        seen.append([table.view(caller) for caller in callers])
        site.clock.advance(1)
        if seen[-1][0]["status"] == "playing":
            table.step()
    table.play_out()
    site.restart()
    for views in seen:
        n = views[0]["n"]
        assert [table.view(caller, at=n) for caller in callers] == views
        assert [table.view(at=n, seat=seat) for seat in (0, 1)] == views[:2]


def test_another_seat_or_all_is_shown_only_once_the_table_is_over(site):
    table = site.start(options=ONE_HAND)
    ann = table.people[0]
    for path in (table.path, f"{table.path}/entries"):
        for caller, seat in [(ann, 1), (ann, "all"), (site.anyone, 0), (site.anyone, "ALL")]:
            assert problem(caller.get(path, seat=seat)) == problem(caller.stream(path, seat=seat)) == (403, "forbidden")
        assert ok(ann.get(path, seat=0)) == ok(ann.get(path))
    assert problem(ann.get(f"{table.path}/record")) == (409, "table_not_over")
    hands = [table.view(person)["state"]["hand"] for person in table.people]
    assert table.view(ann)["state"]["secrets"] is None
    assert table.play_out().view(at=6, seat="all")["state"]["secrets"]["hands"] == hands


def test_a_query_that_cannot_be_answered_says_why(site):
    table = site.start()
    queries = [{"at": 0}, {"at": "x"}, {"at": 2**70}, {"seat": 4}, {"seat": -1}, {"seat": "²³"}, {"at": 2, "after": 1}]
    for query in [*queries, {"wait": 121}, {"wait": "nan"}, {"wait": -1}, {"after": -1}, {"after": ""}]:
        assert problem(site.anyone.get(table.path, **query)) == (400, "malformed"), query
    assert problem(site.anyone.get(table.path, at=7)) == (404, "not_found")


def test_an_etag_holds_until_anything_in_the_view_changes(site):
    table = site.start()
    ann, bo = table.people[:2]
    held = {"If-None-Match": ann.get(table.path).headers["ETag"]}
    assert (ann.get(table.path, held).status_code, bo.get(table.path, held).status_code) == (304, 200)
    ok(bo.send("PATCH", "/v1/me", {"name": "Bob"}))
    assert ann.get(table.path, held).status_code == 200


def test_a_decision_keeps_its_id_while_other_seats_move(site):
    table = site.start()
    ann, bo = table.people[:2]
    before = table.view(ann)["decision"]
    site.pass_time(5)
    ok(table.move(bo))
    assert table.view(ann)["decision"] == before
    assert (before["id"], len(before["legal"]), before["exhaustive"]) == (6, 286, True)


def test_a_seat_that_resigned_is_not_asked_again(site):
    table = site.start()
    view = table.resign(table.people[0]).view(table.people[0])
    assert (view["decision"], view["seats"][0]["departed"]) == (None, "resigned")
    assert view["waiting_for"][0] == {"seat": 0, "deadline": None}


def test_the_feed_shows_each_reader_their_own_facts_actions_and_seed(site):
    table = site.start()
    ann, bo = table.people[:2]
    cards = ok(table.move(ann))["view"]["state"]["passed"]
    own, others = table.feed(ann), table.feed(bo)
    assert [fact["text"] for fact in own[-1]["facts"]] == [
        "ann passed three cards.",
        f"ann gave away {cards[0]}, {cards[1]} and {cards[2]}.",
    ]
    assert (own[-1]["action"]["cards"], own[1]["seed"]) == (cards, "seed of ann")
    assert set(others[-1]) == {"n", "at", "type", "hash", "seat", "decision", "by", "text", "facts"}
    assert ([fact["type"] for fact in others[-1]["facts"]], "seed" in others[1]) == (["passed"], False)
    assert [fact["type"] for fact in table.feed()[5]["facts"]] == ["hand_began"]


def test_a_seat_does_not_inherit_the_seed_of_the_player_who_left_it(site):
    table = site.open(["ann", "open"], "outlaws")
    bo, cy = site.player("bo"), site.player("cy")
    ok(bo.post(f"{table.path}/seats", {"seed": "what bo typed"}))
    ok(bo.delete(f"{table.path}/seats/me"))
    ok(cy.post(f"{table.path}/seats"))
    assert "what bo typed" not in repr([table.feed(cy), table.view(cy, at=2), table.view(cy, at=2, seat=1)])
    assert table.feed(cy)[1]["text"] == "bo took seat 1."


@pytest.mark.parametrize("limit", [1, 7, 1000])
def test_the_feed_from_any_entry_is_complete_and_in_order(site, limit):
    table = site.start(options=ONE_HAND).play_out()
    whole = table.feed(table.people[1])
    assert [(e["n"], e["hash"]) for e in whole] == [(e["n"], e["hash"]) for e in table.record()["entries"]]
    for after in (0, 30, len(whole) - 1, len(whole), len(whole) + 5):
        page = ok(table.people[1].get(f"{table.path}/entries", after=after, limit=limit))
        items = page["items"]
        while page["next"]:
            page = ok(table.people[1].get(f"{table.path}/entries", cursor=page["next"], limit=limit))
            items += page["items"]
        assert items == whole[after:]
