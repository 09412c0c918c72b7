"""A player whom the creator removes from a private table hears of it, whichever way and on whichever machine."""

import pytest

from tests.support.site import Site, ok


@pytest.mark.parametrize("sat_down", [False, True])
@pytest.mark.parametrize("way", ["bot:basic", "@cy", "me", "block"])
def test_the_removed_players_changes_list_the_table_once_more(site, way, sat_down):
    ann, bo, _ = map(site.player, ("ann", "bo", "cy"))
    seats = ["@bo", "@cy"] if way == "me" else ["@bo", "me", "@di"] if sat_down else ["@bo", "me"]
    site.player("di")
    table_id = ok(ann.post("/v1/tables", {"game": "boss", "seats": seats, "visibility": "private"}))["id"]
    if sat_down:
        ok(bo.post(f"/v1/tables/{table_id}/seats"))
    cursor = ok(bo.get("/v1/me/changes"))["next"]
    with Site(site.settings, site.clock) as other:
        woken = other.waiting(lambda: ok(bo.on(other).get("/v1/me/changes", cursor=cursor, wait=30)))
        ok(ann.put("/v1/me/blocks/bo") if way == "block" else ann.put(f"/v1/tables/{table_id}/seats/0", {"seat": way}))
        other.service.realtime.publisher.follow_log()
        (row,) = woken.result(timeout=20)["items"]
    assert (row["id"], row["you"], row["invited"], row["status"]) == (table_id, None, False, "waiting")
    assert bo.id not in [seat["player"] for seat in row["seats"]]
