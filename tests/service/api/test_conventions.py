import json

import pytest

from tests.support.site import Caller, ok, problem

NAME = '{"name": "Zoë ナイル"}'


@pytest.mark.parametrize(
    "saved",
    [NAME.encode(), NAME.encode("utf-8-sig"), NAME.encode("utf-16"), f"\r\n{NAME}\r\n".encode()],
    ids=["plain", "byte-order mark", "UTF-16", "CRLF"],
)
def test_a_body_is_json_however_it_was_saved_and_whatever_its_content_type(site, saved):
    answer = site.anyone.post("/v1/players", saved, content_type="application/x-www-form-urlencoded")
    assert ok(answer)["name"] == "Zoë ナイル"


def test_a_body_that_is_not_a_json_object_is_malformed(site):
    bodies = [b"{", b"name=ann", b"[]", b"null", b"7", b'{"name": NaN}', b'{"name": "\\ud800"}', b'{"name": "\xe9"}']
    for body in [*bodies, b'{"name": 1e999}', b'{"name": %b}' % (b"9" * 5000), b"\x00", b"\xff\xfe\x00"]:
        assert problem(site.anyone.post("/v1/players", body)) == (400, "malformed"), body


def test_each_field_at_fault_is_named(site):
    answer = site.player("ann").post("/v1/tables", {"gaem": "hearts", "clock": {"per_move": 0}, "rated": 1})
    assert set(answer.json["errors"]) == {"game", "gaem", "clock.per_move", "rated"}
    assert site.anyone.get("/v1/tables", sttaus="waiting").json["errors"] == {"sttaus": ["Unknown field."]}
    assert "limit" in site.anyone.get("/v1/tables?limit=1&limit=2").json["errors"]


def test_a_body_may_nest_32_deep_and_no_more(site):
    def fault(depth):
        return list(site.anyone.post("/v1/players", b'{"name": %b%b}' % (b"[" * depth, b"]" * depth)).json["errors"])

    assert [fault(31), fault(32), fault(30_000)] == [["name"], ["body"], ["body"]]
    assert ok(site.anyone.post("/v1/players", {"name": '"' + "[" * 39}))


def test_a_token_that_is_sent_and_wrong_never_gets_a_spectators_answer(site):
    table = site.start()
    for header in ["Bearer nonsense", "Bearer ", "", "Basic YTpi", table.people[0].token, "Bearer é"]:
        answer = site.anyone.get(table.path, {"Authorization": header})
        assert (problem(answer), answer.headers["WWW-Authenticate"]) == ((401, "unauthenticated"), "Bearer")
    assert ok(site.anyone.get(table.path, {"Authorization": f"bearer  {table.people[0].token}"}))["you"] == 0
    assert problem(Caller(site, token="nonsense").get("/v1/games")) == (401, "unauthenticated")


def test_an_unknown_address_or_method_is_a_problem_too(site):
    for path in ["/v1/nothing", "/v1/tables/7", "/v1/tables/00000000-0000-4000-8000-000000000001", "/v1//games"]:
        assert problem(site.anyone.get(path)) == (404, "not_found")
    answer = site.anyone.delete("/v1/games")
    assert (problem(answer), "GET" in answer.headers["Allow"]) == ((405, "method_not_allowed"), True)


def test_a_table_id_is_read_in_any_letter_case(site):
    table = site.start()
    assert ok(site.anyone.get(f"/v1/tables/{table.id.upper()}"))["id"] == table.id


def test_a_page_on_another_origin_may_use_its_token(site):
    asking = {"Origin": "https://client.example", "Access-Control-Request-Method": "POST"}
    allowed = site.anyone.send("OPTIONS", "/v1/tables", headers=asking).headers
    assert {"Authorization", "Idempotency-Key"} <= set(allowed["Access-Control-Allow-Headers"].split(", "))
    refused = site.anyone.get("/v1/me").headers
    assert allowed["Access-Control-Allow-Origin"] == refused["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in refused["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Credentials" not in allowed


def test_the_games_are_listed_with_their_seats_and_options(site):
    first = ok(site.anyone.get("/v1/games", limit=3))
    rest = ok(site.anyone.get("/v1/games", cursor=first["next"]))
    games = {game["id"]: game for game in first["items"] + rest["items"]}
    seats = {game: listed["seats"] for game, listed in games.items()}
    assert seats == {"hearts": [4], "nile": [2, 3, 4, 5, 6], "boss": [2, 3, 4], "outlaws": [2]}
    assert (games["hearts"]["options"]["start_score"]["default"], rest["next"]) == (100, None)


def test_the_api_explorer_needs_nothing_from_elsewhere(site):
    page = site.anyone.get("/docs").text
    config = json.loads(page.partition("var user_config = ")[2].partition(";")[0])
    assert (config["url"], config["validatorUrl"]) == ("/openapi.yaml", None)
    addresses = [part.partition('"')[0] for marker in ('src="', 'href="') for part in page.split(marker)[1:]]
    assert addresses
    for address in addresses:
        with site.anyone.get(address) as asset:
            assert (address[:6], asset.status_code) == ("/docs/", 200)
