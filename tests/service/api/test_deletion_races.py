from functools import partial

import pytest

from projections.read_models.listings import UNFINISHED, Filter
from tests.support.disputes import won_by_first
from tests.support.site import Site, ok, problem, together


def still_in(site, player):
    """Returns the unfinished tables at which a player still plays, is invited, or waits as the host."""
    site.service.read_models.follower.catch_up()
    tables = map(site.service.tables.get, site.service.read_models.listings.ids(player.id, Filter(UNFINISHED)))
    return [
        table
        for table in tables
        if (table.status == "waiting" and player.id in table.members)
        or any(seat.player == player.id and seat.attended for seat in table.seats)
    ]


def seating_request(way, site, other, player):
    """Prepares a request to the other process that would give the player a place at a table."""
    ann, there = site.player("ann").on(other), player.on(other)
    match way:
        case "join":
            return partial(there.post, f"{site.open(['ann', 'open', 'open'], 'boss').path}/seats")
        case "last seat":
            return partial(there.post, f"{site.start(['ann', 'open'], 'boss').path}/seats")
        case "open":
            return partial(there.post, "/v1/tables", {"game": "boss"})
        case "invitation":
            return partial(ann.post, "/v1/tables", {"game": "boss", "seats": ["me", f"@{player.name}"]})
        case _:
            asker = there if way == "own rematch" else ann
            return partial(asker.post, f"{won_by_first(site, 'ann', player.name).path}/rematch")


@pytest.fixture
def other(site, settings):
    with Site(settings, site.clock) as opened:
        yield opened


@pytest.mark.parametrize("way", ["join", "last seat", "open", "invitation", "own rematch", "rematch"])
def test_a_deletion_that_races_a_way_to_a_seat_leaves_the_player_at_no_table(site, other, way):
    for number in range(2, 8):
        player = site.player(f"p{number}")
        deleted, entered = together(partial(player.delete, "/v1/me"), seating_request(way, site, other, player))
        assert (deleted.status_code, entered.status_code < 500, still_in(site, player)) == (204, True, [])


@pytest.mark.parametrize("way", ["join", "open", "own rematch"])
def test_a_process_that_still_remembers_a_deleted_players_token_stores_nothing(site, other, way):
    bo = site.player("bo")
    enter = seating_request(way, site, other, bo)
    ok(bo.on(other).get("/v1/me"))
    bo.delete("/v1/me")
    before = site.events_stored()
    assert (problem(enter()), site.events_stored()) == ((401, "unauthenticated"), before)


def test_the_sweep_frees_a_seat_whose_process_died_just_after_storing_it(site):
    table, bo = site.open(["ann", "open", "open"], "boss"), site.player("bo")
    bo.delete("/v1/me")
    site.work()
    site.service.tables.join(table.id, bo.id)
    site.restart(down_for=2 * 86400)
    assert still_in(site, bo)
    site.work()
    assert table.view()["seats"][1]["kind"] == "open"


def test_the_sweep_finishes_a_deletion_whose_process_died_after_erasing_the_account(site):
    tables, bo = [site.start(["ann", "bo"], "outlaws") for _ in range(2)], site.player("bo")

    def die(table, entries):
        raise SystemExit

    site.service.tables.listeners.append(die)
    with pytest.raises(SystemExit):
        site.service.accounts.deletions.delete(bo.id)
    site.restart()
    assert (bo.get("/v1/me").status_code, len(still_in(site, bo))) == (401, 1)
    site.work()
    assert [table.view()["result"]["reason"] for table in tables] == ["resigned"] * 2
