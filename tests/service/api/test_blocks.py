import pytest

from tests.service.api.kit import FORBIDDEN, kinds, say
from tests.support.site import ok, problem, together

OWN_BLOCK = (403, "blocked")


def block(site, who, whom):
    return ok(site.player(who).put(f"/v1/me/blocks/{site.player(whom).id}"))


def opening(site, who, *seats, game="boss"):
    return site.player(who).post("/v1/tables", {"game": game, "seats": seats})


def sit(site, who, table):
    return site.player(who).post(f"{table.path}/seats")


def test_a_block_is_made_by_id_or_name_listed_in_pages_and_undone(site):
    ann, bo, cy = map(site.player, ["ann", "bo", "cy"])
    assert block(site, "ann", "bo") == ok(ann.put("/v1/me/blocks/@BO"))
    site.pass_time(1)
    ok(ann.put(f"/v1/me/blocks/{cy.id.upper()}"))
    first = ok(ann.get("/v1/me/blocks", limit=1))
    second = ok(ann.get("/v1/me/blocks", cursor=first["next"]))
    assert [row["name"] for row in first["items"] + second["items"]] == ["bo", "cy"]
    assert ok(bo.get("/v1/me/blocks"))["items"] == []
    assert [ann.delete("/v1/me/blocks/bo").status_code for _ in range(2)] == [204, 204]
    ok(cy.delete("/v1/me"))
    assert ok(ann.get("/v1/me/blocks"))["items"] == []
    assert problem(ann.put("/v1/me/blocks/ann")) == (400, "malformed")
    assert problem(ann.put("/v1/me/blocks/nobody")) == problem(ann.put("/v1/me/blocks/%00")) == (404, "not_found")


def test_neither_invites_the_other_by_opening_assigning_or_a_rematch(site):
    last = site.start(["ann", "bo"], "boss")
    last.resign(last.people[0])
    waiting = site.open(["bo", "open"], "boss")
    block(site, "ann", "bo")
    ann, bo = last.people
    stored = site.events_stored()
    refusals = [
        opening(site, "bo", "me", "@ann"),
        bo.put(f"{waiting.path}/seats/1", {"seat": "@ann"}),
        bo.post(f"{last.path}/rematch"),
    ]
    assert {(*problem(one), one.json["detail"]) for one in refusals} == {(*FORBIDDEN, "ann cannot be invited.")}
    assert problem(opening(site, "ann", "me", "@bo")) == problem(ann.post(f"{last.path}/rematch")) == OWN_BLOCK
    assert site.events_stored() == stored
    ok(ann.delete("/v1/me/blocks/bo"))
    ok(opening(site, "bo", "me", "@ann"))


@pytest.mark.parametrize("seats", [["open", "open"], ["ann", "bo"]])
@pytest.mark.parametrize(("first", "second", "refusal"), [("ann", "bo", FORBIDDEN), ("bo", "ann", OWN_BLOCK)])
def test_at_a_third_players_table_whoever_comes_second_is_refused(site, seats, first, second, refusal):
    block(site, "ann", "bo")
    table = site.open(["cy", *seats], "boss")
    ok(sit(site, first, table))
    answer = sit(site, second, table)
    assert problem(answer) == refusal
    assert "ann" not in answer.json["detail"].replace("cannot", "")


def test_an_open_seat_is_refused_if_the_other_opened_the_table_or_is_invited(site):
    block(site, "ann", "bo")
    assert problem(sit(site, "bo", site.open(["ann", "open"], "boss"))) == FORBIDDEN
    assert problem(sit(site, "bo", site.open(["cy", "ann", "open"], "boss"))) == FORBIDDEN
    assert problem(sit(site, "ann", site.open(["cy", "bo", "open"], "boss"))) == OWN_BLOCK


def test_the_two_cannot_start_a_game_by_joining_at_once(site):
    block(site, "ann", "bo")
    table = site.open(["open", "open"], "boss")
    answers = together(lambda: sit(site, "ann", table), lambda: sit(site, "bo", table))
    assert sorted(answer.status_code for answer in answers) == [200, 403]


def test_a_block_parts_the_two_at_waiting_tables_and_leaves_running_games(site):
    own, theirs = site.open(["ann", "bo", "open"], "boss"), site.open(["bo", "ann"], "boss")
    third, running = site.open(["cy", "open", "open"], "boss"), site.start(["ann", "bo"], "boss")
    for who, table in [("ann", own), ("bo", own), ("ann", third), ("bo", third)]:
        ok(sit(site, who, table))
    block(site, "ann", "bo")
    assert (kinds(own), kinds(theirs)) == (["player", "closed", "open"], ["kept", "closed"])
    assert (kinds(third), running.view()["status"]) == (["kept", "open", "player"], "playing")


def test_the_log_says_that_the_creator_took_a_blocked_players_seat_away(site):
    kept, opened = site.open(["ann", "bo"], "boss"), site.open(["ann", "open"], "boss")
    ok(sit(site, "bo", opened))
    block(site, "ann", "bo")
    assert [(table.feed()[-1]["type"], kinds(table)[1]) for table in (kept, opened)] == [
        ("assigned", "closed"),
        ("assigned", "open"),
    ]


def test_a_blocked_players_chat_is_hidden_from_reads_waits_and_the_unread_mark(site):
    table = site.start(["ann", "bo", "cy"], "boss")
    ann, bo, cy = table.people
    for person in (cy, bo, bo, cy, bo):
        ok(say(table, person, "hello"))
    block(site, "ann", "bo")
    first = ok(ann.get(f"{table.path}/chat", limit=1))
    second = ok(ann.get(f"{table.path}/chat", limit=1, cursor=first["next"]))
    assert ([line["n"] for line in first["items"] + second["items"]], second["next"]) == ([1, 4], None)
    assert [ok(person.get("/v1/me/tables"))["items"][0]["chat"] for person in (ann, cy)] == [4, 5]

    waiting = site.waiting(lambda: ann.get(f"{table.path}/chat", after=4, wait=30))
    ok(say(table, bo, "again"))
    ok(say(table, cy, "at last"))
    assert [line["n"] for line in ok(waiting.result())["items"]] == [7]


def test_a_chat_line_wakes_the_changes_of_those_who_sit_and_each_table_comes_once(site):
    tables = [site.start(["ann", "bo"], "boss") for _ in range(3)]
    ann, bo = tables[0].people
    cursor = ok(ann.get("/v1/me/changes"))["next"]
    waiting = site.waiting(lambda: ann.get("/v1/me/changes", cursor=cursor, wait=30))
    ok(say(tables[0], bo, "hello"))
    page = ok(waiting.result())
    assert [(row["id"], row["chat"]) for row in page["items"]] == [(tables[0].id, 1)]

    elsewhere = site.start(["cy", "bo"], "boss")
    for table in (*tables, elsewhere):
        ok(say(table, bo, "again"))
    listed = []
    while (page := ok(ann.get("/v1/me/changes", cursor=page["next"], limit=2)))["items"]:
        listed += [row["id"] for row in page["items"]]
    assert listed == [table.id for table in tables]
