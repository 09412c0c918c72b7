import base64

import pytest

from tests.support.disputes import filed, operator, ruling, won_by_first
from tests.support.site import ok, problem


def ids(page):
    return [table["id"] for table in page["items"]]


def paged(caller, path, **query):
    found = []
    while True:
        page = ok(caller.get(path, limit=2, **query))
        found += ids(page)
        if not page["next"]:
            return found
        query["cursor"] = page["next"]


def test_the_lobby_lists_public_tables_newest_first_and_filters_them(site):
    opened = []
    for game, seats in [("nile", ["ann", "open"]), ("boss", ["ann", "open"]), ("nile", ["ann", "bot:basic"])] * 2:
        site.clock.advance(1)
        opened.insert(0, site.start(seats, game, visibility="public").id)
    for visibility in ("unlisted", "private"):
        site.open(visibility=visibility)
    assert paged(site.anyone, "/v1/tables") == opened
    assert paged(site.anyone, "/v1/tables", status="waiting", game="NILE") == [opened[2], opened[5]]
    assert paged(site.anyone, "/v1/tables", status="playing") == [opened[0], opened[3]]
    assert [seat["name"] for seat in ok(site.anyone.get("/v1/tables"))["items"][0]["seats"]] == ["ann", "Basic bot 1"]


def test_tables_opened_at_one_instant_are_each_listed_once(site):
    opened = [site.open(visibility="public").id for _ in range(5)]
    assert (
        sorted(paged(site.anyone, "/v1/tables")) == sorted(paged(site.player("bo"), "/v1/me/tables")) == sorted(opened)
    )


def test_the_inbox_has_the_tables_that_wait_for_me_nearest_deadline_first(site):
    slow, quick, middling = (site.start(clock={"per_move": seconds}) for seconds in (900, 60, 300))
    site.open()
    ann = site.player("ann")
    assert paged(ann, "/v1/me/tables", turn="mine") == [quick.id, middling.id, slow.id]
    first = ok(ann.get("/v1/me/tables", turn="mine"))["items"][0]
    assert [first[key] for key in ("game", "status", "n", "deadline")] == [
        "hearts",
        "playing",
        6,
        "2027-01-05T10:01:00.000Z",
    ]
    ok(quick.move(ann))
    slow.resign(ann)
    assert paged(ann, "/v1/me/tables", turn="mine") == [middling.id]


def test_my_tables_include_invitations_until_they_are_declined(site):
    table, bo = site.open(["ann", "bo"], "outlaws", visibility="private"), site.player("bo")
    (invitation,) = ok(bo.get("/v1/me/tables"))["items"]
    assert (invitation["id"], invitation["invited"], invitation["you"], invitation["deadline"]) == (
        table.id,
        True,
        None,
        None,
    )
    assert ids(ok(bo.get("/v1/me/tables", status="playing"))) == []
    ok(bo.delete(f"{table.path}/seats/me"))
    assert ids(ok(bo.get("/v1/me/tables"))) == []


def test_changes_gives_each_table_that_changed_once(site):
    first, second, third = (site.start() for _ in range(3))
    ann = site.player("ann")
    page = ok(ann.get("/v1/me/changes"))
    assert ids(page) == [first.id, second.id, third.id]
    assert ok(ann.get("/v1/me/changes", cursor=page["next"])) == {"items": [], "next": page["next"]}
    for table in (third, first, third):
        table.step()
    site.start(["bo", "cy"], "outlaws")
    page = ok(ann.get("/v1/me/changes", cursor=page["next"]))
    assert [(table["id"], table["n"]) for table in page["items"]] == [(first.id, 7), (third.id, 8)]


def test_changes_has_a_cursor_even_for_a_player_with_no_tables(site):
    cursor = ok(site.player("ann").get("/v1/me/changes"))["next"]
    table = site.open()
    assert ids(ok(site.player("ann").get("/v1/me/changes", cursor=cursor))) == [table.id]


def test_a_cursor_from_before_a_rebuild_and_a_restart_still_works(site):
    tables, ann = [site.start(visibility="public") for _ in range(4)], site.player("ann")
    cursors = {path: ok(ann.get(path, limit=2))["next"] for path in ("/v1/tables", "/v1/me/tables", "/v1/me/changes")}
    tables[0].step()
    before = [ok(ann.get(path, cursor=cursor)) for path, cursor in cursors.items()]
    site.service.read_models.follower.reset()
    site.restart()
    assert [ok(ann.get(path, cursor=cursor)) for path, cursor in cursors.items()] == before
    assert [len(page["items"]) for page in before] == [2, 2, 3]


def test_the_inbox_refuses_a_cursor_of_the_list_of_all_my_tables(site):
    site.start()
    ann = site.start().people[0]
    cursor = ok(ann.get("/v1/me/tables", limit=1))["next"]
    assert list(ann.get("/v1/me/tables", turn="mine", cursor=cursor).json["errors"]) == ["cursor"]


def test_a_cursor_that_is_garbage_or_from_another_list_is_refused(site):
    table, ann = site.start(), site.player("ann")
    forged = [b'["changes",1e99,""]', b'["changes",99999999999999999999,""]', b'["changes",1,"\\u0000"]', b"[", b"{}"]
    garbage = ["", "x", "12", "é", "!!!!", *(base64.urlsafe_b64encode(text).decode() for text in forged)]
    for cursor in [*garbage, ok(ann.get(f"{table.path}/entries", limit=1))["next"]]:
        for path in ("/v1/me/changes", "/v1/me/tables", "/v1/tables"):
            answer = ann.get(path, cursor=cursor)
            assert (problem(answer), list(answer.json["errors"])) == ((400, "malformed"), ["cursor"]), cursor


def test_changes_reports_a_ruling_and_wakes_whoever_waits_for_one(site):
    table = won_by_first(site, "ann", "bo")
    ann, dispute = table.people[0], filed(table)
    cursor, n = ok(ann.get("/v1/me/changes"))["next"], table.view()["n"]
    site.service.realtime.publisher.follow_log()
    changes = site.waiting(lambda: ok(ann.get("/v1/me/changes", cursor=cursor, wait=60)))
    view = site.waiting(lambda: table.view(ann, after=n, wait=60))
    assert table.view(after=n, wait=60)["ruling"] is None
    ok(ruling(operator(site), dispute, "void"))
    site.service.realtime.publisher.follow_log()
    assert changes.result(30)["items"][0]["ruling"]["verdict"] == view.result(30)["ruling"]["verdict"] == "void"
    assert site.read_models() == site.rebuilt_read_models()


@pytest.mark.parametrize("sat_down", [False, True])
def test_changes_reports_once_a_table_that_was_left_or_declined_and_nothing_later(site, sat_down):
    table, bo = site.open(["ann", "bo"], "outlaws", visibility="private"), site.player("bo")
    if sat_down:
        ok(bo.post(f"{table.path}/seats"))
    cursor = ok(bo.get("/v1/me/changes"))["next"]
    changes = site.waiting(lambda: ok(bo.get("/v1/me/changes", cursor=cursor, wait=60)))
    ok(bo.delete(f"{table.path}/seats/me"))
    page = changes.result(30)
    assert [(item["id"], item["you"], item["invited"]) for item in page["items"]] == [(table.id, None, False)]
    ok(site.player("ann").delete(table.path))
    assert ok(bo.get("/v1/me/changes", cursor=page["next"]))["items"] == []
    assert ok(bo.get("/v1/me/changes", cursor=cursor)) == page
    assert site.read_models() == site.rebuilt_read_models()


def test_changes_reports_a_table_once_to_a_player_who_left_and_came_back(site):
    table, bo = site.open(["ann", "open"], "outlaws"), site.player("bo")
    ok(bo.post(f"{table.path}/seats"))
    ok(bo.delete(f"{table.path}/seats/me"))
    ok(bo.post(f"{table.path}/seats"))
    assert [item["you"] for item in ok(bo.get("/v1/me/changes"))["items"]] == [1]
