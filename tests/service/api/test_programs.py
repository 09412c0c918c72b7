"""The mark of a program's account, and the filters that programs fetch their data with."""

from domain.canonical import stamp
from tests.support.site import ok, problem


def mark(person, bot):
    return person.send("PATCH", "/v1/me", {"bot": bot})


def test_a_program_is_marked_in_seats_lists_and_leaderboards(site):
    ann, robot = site.player("ann"), site.player("robot", bot=True)
    table = site.start(["ann", "robot"], "outlaws", rated=True, visibility="public")
    for seats in (table.view()["seats"], ok(ann.get("/v1/tables"))["items"][0]["seats"]):
        assert [seat["bot"] for seat in seats] == [False, True]
    for person in table.people:
        table.move(person)
    table.resign(ann)
    board = ok(robot.get("/v1/games/outlaws/leaderboard"))["items"]
    assert {row["name"]: row["bot"] for row in board} == {"ann": False, "robot": True}


def test_the_mark_can_be_added_later_and_never_undone(site):
    table, ann = site.start(), site.player("ann")
    assert table.view()["seats"][0]["bot"] is ok(mark(ann, False))["bot"] is False
    assert ok(mark(ann, True))["bot"] is table.view()["seats"][0]["bot"] is True
    assert problem(mark(ann, False)) == (400, "malformed")
    assert ok(ann.get("/v1/me"))["bot"] is True


def test_tables_and_records_are_filtered_by_game_and_records_by_when_they_ended(site):
    ann = site.player("ann")
    nile, early, late = (site.start(["ann", "bo"], game) for game in ("nile", "outlaws", "outlaws"))
    assert {row["id"] for row in ok(ann.get("/v1/me/tables", game="OUTLAWS", turn="mine"))["items"]} == {
        early.id,
        late.id,
    }
    for table in (early, late, nile):
        site.pass_time(60)
        table.resign(ann)

    def exported(**query):
        return {record["table"] for record in ok(ann.get("/v1/me/records", **query))}

    assert [row["id"] for row in ok(ann.get("/v1/me/tables", game="nile"))["items"]] == [nile.id]
    assert [row["id"] for row in ok(ann.get("/v1/me/tables", order="changed"))["items"]] == [nile.id, late.id, early.id]
    moment = stamp(site.clock() - 60_000)
    assert exported(game="outlaws") == {early.id, late.id}
    assert (exported(since=moment), exported(until=moment)) == ({late.id, nile.id}, {early.id})
    assert problem(ann.get("/v1/me/records", since="yesterday")) == (400, "malformed")


def test_only_those_with_a_seat_are_told_how_far_the_chat_has_got(site):
    table = site.start(visibility="public")
    ok(table.people[1].post(f"{table.path}/chat", {"text": "hello"}))
    callers = table.people[0], site.player("stranger"), site.anyone
    assert [ok(caller.get("/v1/tables"))["items"][0]["chat"] for caller in callers] == [1, 0, 0]
