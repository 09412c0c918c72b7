from functools import partial
from uuid import uuid4

import pytest
import sqlalchemy as sa

from domain.audit import audit
from tests.support.disputes import column, deleted, filed, operator, overrule, ruling, won_by_first
from tests.support.site import next_event, ok, problem, together


@pytest.fixture
def table(site):
    return won_by_first(site, "ann", "bo")


def listed(caller, table, **query):
    return ok(caller.get(f"{table.path}/disputes", **query))["items"]


def queue(site, **query):
    return [dispute["id"] for dispute in ok(operator(site).get("/v1/disputes", **query))["items"]]


def all_words(site):
    with site.service.database.reading() as db:
        return sorted(db.scalars(sa.text("SELECT text FROM dispute_words")))


def test_a_dispute_carries_the_audit_once_the_table_is_over(site):
    table = site.start(["ann", "bo"], "outlaws")
    answer = table.people[1].post(f"{table.path}/disputes", {"n": 4, "reason": " 配牌\r\n<b>rigged</b> "})
    assert (answer.status_code, answer.json["status"], answer.json["audit"]) == (201, "open", None)
    (dispute,) = listed(table.people[0], table.resign(table.people[1]))
    assert (dispute["n"], dispute["seat"], dispute["name"], dispute["reason"]) == (4, 1, "bo", "配牌\n<b>rigged</b>")
    assert dispute["audit"]["ok"]


def test_only_the_seated_file_and_only_they_and_operators_read(site, table):
    dispute = filed(table)
    callers = [site.anyone, site.player("stranger"), operator(site), table.people[1]]
    assert [c.get(f"{table.path}/disputes").status_code for c in callers] == [401, 403, 200, 200]
    assert [c.get(f"/v1/disputes/{dispute['id']}").status_code for c in callers] == [401, 404, 200, 200]
    assert [c.get("/v1/disputes").status_code for c in callers] == [401, 403, 200, 403]
    assert [ruling(c, dispute, "stands").status_code for c in callers] == [401, 403, 200, 403]
    assert [c.post(f"{table.path}/disputes", {"reason": "x"}).status_code for c in callers] == [401, 403, 403, 201]


def test_the_wording_on_a_running_table_is_its_writers_alone(site):
    table = site.start()
    ann, bo = table.people[:2]
    dispute = filed(table, ann, "I hold the queen")
    reads = [f"{table.path}/disputes", f"/v1/disputes/{dispute['id']}"]
    asked = [(ann, path) for path in reads] + [(c, path) for c in (bo, operator(site)) for path in reads]
    asked.append((operator(site), "/v1/disputes"))
    assert ["queen" in str(ok(c.get(path))) for c, path in asked] == [True] * 2 + [False] * 5
    table.resign(*table.people[1:])
    assert all("queen" in c.get(path).text for c, path in asked)


def test_a_private_tables_disputes_reach_operators_when_it_is_over(site):
    table = site.start(["ann", "bo"], "outlaws", visibility="private")
    dispute, op = filed(table), operator(site)
    answers = [op.get(f"{table.path}/disputes"), op.get(f"/v1/disputes/{dispute['id']}"), ruling(op, dispute, "void")]
    assert ([answer.status_code for answer in answers], queue(site)) == ([404] * 3, [])
    table.resign(table.people[1])
    assert queue(site) == [dispute["id"]]


def test_nobody_rules_on_a_running_table_or_on_their_own_game(site):
    table = site.start(["ann", "bo"], "outlaws")
    dispute = filed(table)
    assert problem(ruling(operator(site), dispute, "void")) == (409, "table_not_over")
    table.resign(table.people[1])
    assert problem(ruling(operator(site, "bo"), dispute, "void")) == (403, "forbidden")


def test_a_ruling_shows_beside_the_result_and_leaves_the_log_alone(site, table):
    record, before = table.record(), table.view(table.people[0])
    overrule(table, "REPLACED", ranks=[2, 1], scores=[3, [4, -5]], reason="Seat 0 cheated.")
    result = {"reason": "replaced", "ranks": [2, 1], "scores": [3, [4, -5]]}
    shown = {"verdict": "replaced", "result": result, "reason": "Seat 0 cheated.", "at": before["at"]}
    site.restart()
    assert table.view(table.people[0]) == before | {"ruling": shown}
    assert next_event(table.people[0].stream(table.path))["ruling"] == shown
    assert table.view(at=4)["ruling"] is None
    assert ok(table.people[0].get("/v1/me/tables"))["items"][0]["ruling"] == shown | {"reason": None}
    assert table.record() == record | {"rulings": table.record()["rulings"]}


def test_a_rulings_reason_is_for_the_players_and_operators_through_any_eyes(site, table):
    overrule(table, "void", reason="Collusion.")
    callers = [site.anyone, site.player("stranger"), table.people[1], operator(site)]
    for eyes in ({}, {"seat": 0}, {"seat": "all"}):
        rulings = [table.view(caller, **eyes)["ruling"] for caller in callers]
        assert [r["reason"] for r in rulings] == [None, None, "Collusion.", "Collusion."]
        assert {r["verdict"] for r in rulings} == {"void"}


def test_the_latest_ruling_on_any_dispute_counts(site, table):
    first, second, op = filed(table), filed(table, table.people[1]), operator(site)
    for dispute, verdict in ((second, "void"), (first, "stands"), (second, "stands"), (first, "void")):
        ok(ruling(op, dispute, verdict))
        assert table.view()["ruling"]["verdict"] == verdict
    assert [[r["verdict"] for r in d["rulings"]] for d in listed(op, table)] == [["stands", "void"], ["void", "stands"]]


def test_the_queue_is_oldest_first_filtered_and_paged(site, table):
    disputes = [filed(at) for at in (table, won_by_first(site, "cy", "di"), table)]
    ids = [dispute["id"] for dispute in disputes]
    ok(ruling(operator(site), disputes[1], "stands"))
    assert (queue(site), queue(site, status="open"), queue(site, status="ruled")) == (ids, ids[::2], [ids[1]])
    assert queue(site, cursor=ok(operator(site).get("/v1/disputes", limit=2))["next"]) == ids[2:]
    more = ok(table.people[0].get(f"{table.path}/disputes", limit=1))["next"]
    assert [dispute["id"] for dispute in listed(table.people[0], table, cursor=more)] == ids[2:]
    assert site.read_models() == site.rebuilt_read_models()


def test_a_bad_request_names_its_field_and_stores_nothing(site, table):
    dispute = filed(table)
    file, rule = partial(table.people[0].post, f"{table.path}/disputes"), partial(ruling, operator(site), dispute)
    before = site.events_stored(), all_words(site)
    for field, answer in [
        ("reason", file({"reason": " "})),
        ("reason", file({"reason": "x" * 2001})),
        ("reason", file({"reason": "\x1b[2J\x00"})),
        ("n", file({"reason": "x", "n": 0})),
        ("n", file({"reason": "x", "n": 7})),
        ("verdict", rule("guilty")),
        ("ranks", rule("replaced")),
        ("ranks", rule("replaced", ranks=[1])),
        ("ranks", rule("replaced", ranks=[2, 2])),
        ("ranks", rule("void", ranks=[1, 2])),
        ("scores", rule("stands", scores=[1, 2])),
        ("scores", rule("replaced", ranks=[1, 1], scores=[1])),
        ("scores.1", rule("replaced", ranks=[1, 1], scores=[1, 1.5])),
    ]:
        assert (problem(answer), list(answer.json["errors"])) == ((400, "malformed"), [field])
    assert problem(ruling(operator(site), {"id": uuid4()}, "void")) == (404, "not_found")
    assert (site.events_stored(), all_words(site)) == before


def test_a_cancelled_table_has_no_result_to_void(site):
    table = site.open()
    ok(table.people[0].post(f"{table.path}/seats"))
    table.people[0].delete(table.path)
    assert problem(ruling(operator(site), filed(table), "void")) == (400, "malformed")
    assert overrule(table, "stands")["status"] == "ruled"


def test_a_player_files_twenty_a_day(site, table):
    answers = [table.people[0].post(f"{table.path}/disputes", {"reason": "Again."}) for _ in range(21)]
    assert [answer.status_code for answer in answers] == [201] * 20 + [429]
    assert len(all_words(site)) == 20


def test_disputes_filed_at_the_same_instant_are_all_kept(site, table):
    answers = together(*(partial(filed, table, person) for person in table.people * 3))
    assert sorted(queue(site)) == sorted(answer["id"] for answer in answers)


def test_deleting_an_account_erases_its_words_and_keeps_the_ruling(site, table):
    ann, bo = table.people
    ok(ruling(operator(site), filed(table, bo, "Erase me."), "void", "Keep me."))
    bo.delete("/v1/me")
    (dispute,) = listed(ann, table)
    assert (dispute["reason"], dispute["name"], all_words(site)) == (None, "A former player", ["Keep me."])
    operator(site).delete("/v1/me")
    assert (table.view(ann)["ruling"]["verdict"], all_words(site)) == ("void", [])
    assert audit(table.record()).ok


def test_the_log_holds_fixed_topics_and_no_words(site, table):
    ok(ruling(operator(site), filed(table, reason="Wording."), "void", "Wording."))
    stored = site.service.tables.recorder.select_events(f"docket:{table.id}")
    assert [event.topic for event in stored] == ["docket.opened", "docket.filed", "docket.ruled"]
    assert not any(b"Wording" in event.state or b"domain." in event.state for event in stored)


def test_one_damaged_docket_hides_no_other(site, table):
    lost, unreadable = won_by_first(site, "cy", "di"), won_by_first(site, "cy", "di")
    remaining = [filed(at) for at in (lost, unreadable, table)][-1]
    deleted(site, f"docket:{lost.id}", 1)
    column("state", b"{")(site, f"docket:{unreadable.id}", 2)
    assert queue(site) == [remaining["id"]]


def test_a_damaged_docket_breaks_neither_its_tables_view_nor_any_list(site, table):
    overrule(table, "void")
    site.service.read_models.follower.catch_up()
    column("state", b"{")(site, f"docket:{table.id}", 2)
    assert table.view()["ruling"] is ok(table.people[0].get("/v1/me/changes"))["items"][0]["ruling"] is None


def test_a_damaged_table_stops_neither_an_export_nor_leaving(site, table):
    running, ann = site.start(), table.people[0]
    site.clock.advance(1)
    whole = won_by_first(site, "ann", "bo")
    site.service.read_models.follower.catch_up()
    for damaged in (table, running):
        column("state", b"{")(site, damaged.id, 2)
    site.restart()
    assert problem(ann.get(table.path)) == (500, "table_damaged")
    assert ok(ann.get("/v1/me/records")) == [{"table": table.id, "code": "table_damaged"}, whole.record()]
    assert ann.delete("/v1/me").status_code == 204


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
