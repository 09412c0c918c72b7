"""What a dispute says of its table."""

from tests.support.disputes import column, filed, operator, won_by_first
from tests.support.site import ok


def test_a_dispute_names_the_seats_whether_the_game_is_rated_and_the_readers_seat(site):
    filed(won_by_first(site, "ann", "bo", rated=True))
    for name, you in ("op", None), ("bo", 1):
        (dispute,) = ok(operator(site, name).get("/v1/disputes"))["items"]
        assert ([seat["name"] for seat in dispute["seats"]], dispute["rated"], dispute["you"]) == (
            ["ann", "bo"],
            True,
            you,
        )


def test_a_damaged_table_still_names_its_players(site):
    table = won_by_first(site, "ann", "bo")
    column("state", b"{")(site, table.id, 4)
    site.restart()
    dispute = filed(table)
    assert ([seat["name"] for seat in dispute["seats"]], dispute["you"]) == (["ann", "bo"], 0)
