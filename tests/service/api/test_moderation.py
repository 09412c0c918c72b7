import pytest
import sqlalchemy as sa

from domain.audit import audit
from domain.canonical import DAY, stamp
from tests.service.api.kit import FORBIDDEN, NOT_FOUND, act, log, report, reports, say
from tests.support.disputes import operator
from tests.support.site import next_event, ok, problem

SUSPENDED = (403, "suspended")


@pytest.fixture
def table(site):
    """A running private game in which bo has said one thing."""
    table = site.start(["ann", "bo"], "boss", visibility="private", rated=True)
    ok(say(table, table.people[1], "rude"))
    return table


def test_a_report_shows_an_operator_the_lines_around_it_and_the_name_at_the_time(site, table):
    ann, bo = table.people
    for number in range(2, 15):
        ok(say(table, bo, f"line {number}"))
    filed = ok(report(ann, table, 7, reason="Abuse."))
    assert ok(report(ann, table, 7)) == filed
    site.pass_time(1)
    ok(ann.post("/v1/reports", {"player": "BO"}))
    ok(bo.send("PATCH", "/v1/me", {"name": "Saint"}))

    first = ok(operator(site).get("/v1/reports", limit=1))
    (of_line,), (of_name,) = first["items"], reports(operator(site), cursor=first["next"])
    assert [line["n"] for line in of_line["lines"]] == list(range(2, 13))
    assert (of_line["reporter_name"], of_line["reason"], of_line["own_game"]) == ("ann", "Abuse.", False)
    assert (of_name["reported_name"], of_name["name"], of_name["lines"]) == ("bo", "Saint", [])
    ok(operator(site).post(f"/v1/reports/{filed['id']}/close", {"reason": "Seen."}))
    assert reports(operator(site), status="open") == [of_name]


def test_only_a_seated_player_reports_a_line_and_only_so_many_a_day(site, table):
    ann, bo = table.people
    assert problem(report(site.player("cy"), table, 1)) == problem(report(ann, table, 2)) == NOT_FOUND
    for bad in ({}, {"table": table.id}, {"player": "bo", "line": 1}, {"player": "ann"}):
        assert problem(ann.post("/v1/reports", bad)) == (400, "malformed")
    for line in range(1, 21):
        ok(say(table, bo))
        ok(report(ann, table, line))
    assert problem(report(ann, table, 21)) == (429, "rate_limited")
    ok(report(ann, table, 20))


def test_an_operator_learns_nothing_from_their_running_game_and_never_acts_on_it(site, table):
    ann, bo = operator(site, "ann"), table.people[1]
    filed = ok(report(ann, table, 1))
    ok(act(operator(site), "remove-line", table=table.id, line=1))
    assert reports(ann) == log(ann) == []
    assert problem(ann.post(f"/v1/reports/{filed['id']}/close", {"reason": "Mine."})) == NOT_FOUND
    for what, more in [("mute", {}), ("suspend", {}), ("rename", {"name": "Loser"})]:
        assert {problem(act(ann, what, player=whom, **more)) for whom in ("ann", "bo")} == {FORBIDDEN}

    table.resign(bo)
    assert ([one["own_game"] for one in reports(ann)], len(log(ann))) == ([True], 1)
    assert problem(ann.post(f"/v1/reports/{filed['id']}/close", {"reason": "Mine."})) == FORBIDDEN
    assert problem(act(ann, "void", table=table.id)) == FORBIDDEN
    assert problem(act(ann, "remove-line", table=table.id, line=1)) == FORBIDDEN


def test_an_operator_never_sees_a_report_about_themselves_nor_its_closing(site, table):
    ann, bo = table.people[0], operator(site, "bo")
    table.resign(ann)
    for filed in (ok(report(ann, table, 1)), ok(ann.post("/v1/reports", {"player": "bo"}))):
        assert problem(bo.post(f"/v1/reports/{filed['id']}/close", {"reason": "No."})) == NOT_FOUND
        ok(operator(site).post(f"/v1/reports/{filed['id']}/close", {"reason": "ann is wrong."}))
    assert reports(bo) == log(bo) == []
    assert len(log(operator(site))) == 2


def test_players_and_an_operators_play_token_cannot_moderate(site, table):
    bot = operator(site).on(site)
    bot.token = ok(bot.post("/v1/me/tokens", {"scope": "play"}))["token"]
    for caller in (site.player("cy"), bot):
        answers = [
            *(caller.get(path) for path in ("/v1/reports", "/v1/moderation/log", "/v1/moderation/restrictions")),
            *(act(caller, what, player="nobody") for what in ("mute", "unmute", "suspend", "unsuspend")),
            act(caller, "rename", player="bo", name="Other"),
            act(caller, "rename-tournament", tournament=table.id, name="Other"),
            act(caller, "remove-line", table=table.id, line=1),
            act(caller, "void", table=table.id),
            caller.post(f"/v1/reports/{table.id}/close", {"reason": "No."}),
        ]
        assert set(map(problem, answers)) == {FORBIDDEN}


def test_a_removed_line_is_hidden_from_players_and_kept_as_evidence(site, table):
    ann = table.people[0]
    ok(report(ann, table, 1))
    for _ in range(2):
        ok(act(operator(site), "remove-line", table=table.id, line=1))
    assert [ok(person.get(f"{table.path}/chat"))["items"] for person in table.people] == [[], []]
    assert ok(ann.get("/v1/me/tables"))["items"][0]["chat"] == 0
    assert [(line["text"], line["removed"]) for line in reports(operator(site))[0]["lines"]] == [("rude", True)]
    (entry,) = log(operator(site))
    assert [entry[field] for field in ("act", "operator_name", "name", "reason")] == [
        "remove_line",
        "op",
        "bo",
        "Because.",
    ]


def test_a_muted_player_plays_on_but_cannot_chat_or_take_a_new_name_until_it_ends(site, table):
    bo, op = table.people[1], operator(site)
    assert problem(act(op, "mute", player="bo", until=stamp(site.clock()))) == (400, "malformed")
    ok(act(op, "mute", player="bo", until=stamp(site.clock() + DAY)))
    refused = say(table, bo)
    assert problem(refused) == problem(bo.send("PATCH", "/v1/me", {"name": "Insult"})) == (403, "muted")
    assert "Because." in refused.json["detail"]
    while not table.view(bo)["decision"]:
        table.step()
    ok(table.move(bo))
    site.pass_time(86_400)
    ok(say(table, bo))
    assert ok(op.get("/v1/moderation/restrictions"))["items"] == []

    ok(act(op, "mute", player="bo"))
    ok(act(op, "unmute", player="bo"))
    ok(say(table, bo))
    assert problem(act(op, "unmute", player="bo")) == (409, "not_restricted")
    assert [entry["act"] for entry in log(op, player="bo")] == ["unmute", "mute", "mute"]


def test_a_renamed_player_cannot_take_the_name_back(site, table):
    bo, op = table.people[1], operator(site)
    assert problem(act(op, "rename", player="bo", name="ANN")) == (409, "name_taken")
    assert problem(act(op, "rename", player="bo", name="\x00")) == (400, "malformed")
    ok(act(op, "rename", player="bo", name="Polite"))
    assert ok(bo.get("/v1/me"))["name"] == "Polite"
    assert problem(bo.send("PATCH", "/v1/me", {"name": "Bo"})) == (409, "name_taken")
    assert [(entry["name"], entry["detail"]) for entry in log(op)] == [("Polite", "bo")]


def test_a_suspended_player_is_shut_out_and_nobody_waits_for_them(site):
    bo, op = site.player("bo", password="long enough"), operator(site)
    running, own = site.start(["ann", "bo"], "boss"), site.open(["bo", "open"], "boss")
    invited, watched = site.open(["ann", "bo"], "boss"), site.start(["ann", "cy"], "boss")
    stream = bo.stream(watched.path)
    assert next_event(stream)
    ok(act(op, "suspend", player="bo"))

    assert (running.view()["result"]["ranks"], own.view()["status"]) == ([1, 2], "cancelled")
    assert invited.view()["seats"][1]["kind"] == "closed"
    watched.step()
    assert next_event(stream) is None
    signing_in = site.anyone.post("/v1/tokens", {"name": "bo", "password": "long enough"})
    assert problem(bo.get("/v1/me")) == problem(signing_in) == SUSPENDED
    assert problem(site.player("ann").put(f"{invited.path}/seats/1", {"seat": "@bo"})) == FORBIDDEN

    ok(act(op, "unsuspend", player="bo"))
    again = site.start(["ann", "bo"], "boss")
    site.work()
    assert again.view()["status"] == "playing"
    ok(bo.delete("/v1/me"))


def test_a_void_needs_no_dispute_and_ratings_lists_and_the_record_follow_it(site, table):
    (ann, bo), op = table.people, operator(site)
    assert problem(act(op, "void", table=table.id)) == (409, "table_not_over")
    table.play_out()
    assert len(ok(ann.get("/v1/games/boss/leaderboard"))["items"]) == 2
    ok(act(op, "void", table=table.id))

    assert (table.view(ann)["ruling"]["reason"], ok(ann.get(f"{table.path}/disputes"))["items"]) == ("Because.", [])
    assert ok(ann.get("/v1/games/boss/leaderboard"))["items"] == []
    assert ok(ann.get("/v1/me/tables"))["items"][0]["ruling"]["verdict"] == "void"
    assert [ruling["verdict"] for ruling in table.record()["rulings"]] == ["void"]
    assert audit(table.record()).ok
    assert site.read_models() == site.rebuilt_read_models()
    assert problem(act(op, "void", table=table.id)) == (409, "already_void")

    dispute = ok(bo.post(f"{table.path}/disputes", {"reason": "It was fair."}))
    ok(op.post(f"/v1/disputes/{dispute['id']}/ruling", {"verdict": "stands", "reason": "So it was."}))
    assert len(ok(ann.get("/v1/games/boss/leaderboard"))["items"]) == 2
    assert [(entry["act"], entry["detail"]) for entry in log(op)] == [("rule", "stands"), ("void", None)]


def test_deleting_an_account_erases_its_reports_and_the_logs_words_but_not_the_acts(site, table):
    (ann, bo), op = table.people, operator(site)
    ok(report(ann, table, 1))
    ok(bo.post("/v1/reports", {"player": "ann"}))
    ok(act(op, "rename", player="bo", name="Polite"))
    ok(act(op, "mute", player="Polite"))
    ok(bo.delete("/v1/me"))
    assert [(one["player"], one["name"], one["reason"], one["detail"]) for one in log(op)] == [
        (bo.id, "A former player", None, None)
    ] * 2
    with site.service.database.reading() as db:
        for name in ("reports", "restrictions", "moderation_words"):
            assert db.scalar(sa.select(sa.func.count()).select_from(sa.table(name))) == 0
