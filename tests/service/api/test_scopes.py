import pytest
import yaml

from service.api.routes import ENDPOINTS
from tests.service.api.kit import some_path
from tests.support.disputes import filed, kifu, operator, ruling, won_by_first
from tests.support.site import Caller, ok, problem

FOR_PLAY_TOKENS = {
    *("list_blocks", "block_player", "unblock_player", "file_report"),
    *("get_me", "export_records", "list_my_tables", "list_my_changes"),
    *("open_table", "take_seat", "leave_seat", "cancel_table", "open_rematch", "make_move", "resign"),
    *("assign_seat", "get_rematch", "set_plan", "get_plan", "withdraw_plan"),
    *("start_vacation", "get_vacation", "end_vacation"),
    *("say", "get_chat", "file_dispute", "list_table_disputes", "get_dispute", "mark_shown"),
    *("open_tournament", "list_my_tournaments", "start_tournament", "cancel_tournament"),
    *("enter_tournament", "withdraw_from_tournament", "remove_from_tournament"),
}


def bot_of(player):
    return Caller(player.site, **ok(player.post("/v1/me/tokens")))


def test_every_endpoint_refuses_a_play_token_unless_it_is_for_playing_or_for_anyone(site):
    bot = bot_of(operator(site))
    described = yaml.safe_load(site.anyone.get("/openapi.yaml").text)["paths"]
    security = {op["operationId"]: op["security"][0] for path in described.values() for op in path.values()}
    for endpoint in ENDPOINTS:
        name = endpoint.respond.__name__
        allowed = name in FOR_PLAY_TOKENS or endpoint.access == "anyone"
        assert (bot.send(endpoint.method, some_path(endpoint)).status_code != 403) == allowed, name
        assert security[name] == {"token": ["play" if allowed else "account"]}


def test_a_play_token_plays_chats_disputes_and_resigns(site):
    table, bot = site.open(["ann", "bo"], "outlaws"), bot_of(site.player("ann"))
    table.people[0] = bot
    for person in table.people:
        ok(person.post(f"{table.path}/seats"))
    ok(table.move(bot))
    ok(bot.post(f"{table.path}/chat", {"text": "hi"}))
    assert ok(bot.get(f"/v1/disputes/{filed(table, bot)['id']}"))["reason"]
    assert table.resign(bot).view(bot)["result"]["ranks"] == [2, 1]


def test_only_a_token_that_is_made_from_another_is_for_play_by_default(site):
    ann = site.player("ann", password="correct horse")
    tokens = [
        ok(ann.post("/v1/me/tokens"))["token"],
        ok(ann.post("/v1/me/tokens", {"scope": "Account"}))["token"],
        ok(site.anyone.post("/v1/tokens", {"name": "ann", "password": "correct horse"}))["token"],
        kifu(site, "admin", "token", "ann", "--keep-tokens").stdout.strip(),
    ]
    scopes = [ok(Caller(site, token=token).get("/v1/me"))["scope"] for token in [ann.token, *tokens]]
    assert scopes == ["account", "play", "account", "account", "account"]
    assert sorted(token["scope"] for token in ok(ann.get("/v1/me/tokens"))["items"]) == sorted(scopes)
    assert "scope" in ann.post("/v1/me/tokens", {"scope": "all"}).json["errors"]


@pytest.mark.parametrize(("visibility", "refusal"), [("private", 404), ("unlisted", 403)])
def test_an_operators_play_token_reads_only_what_any_player_may(site, visibility, refusal):
    table, judge = won_by_first(site, "ann", "bo", visibility=visibility), operator(site)
    dispute, bot = filed(table), bot_of(judge)
    ok(ruling(judge, dispute, "stands"))
    assert problem(ruling(bot, dispute, "void")) == (403, "forbidden")
    hidden = {f"{table.path}/disputes": refusal, f"/v1/disputes/{dispute['id']}": 404}
    if visibility == "private":
        hidden |= {table.path + part: 404 for part in ("", "/record", "/entries", "/audit")}
    else:
        assert [table.view(reader)["ruling"]["reason"] for reader in (judge, bot)] == ["So ruled.", None]
    for path, status in hidden.items():
        assert (judge.get(path).status_code, bot.get(path).status_code) == (200, status), path


def test_an_operators_play_token_learns_no_hidden_tables_id_from_a_rating_history(site):
    table, judge = site.start(["ann", "bo"], "boss", rated=True, visibility="private").play_out(), operator(site)
    path = f"/v1/players/{table.people[0].id}/ratings"
    assert [table.id in reader.get(path).text for reader in (judge, bot_of(judge))] == [True, False]
