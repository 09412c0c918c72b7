"""Every endpoint, as every kind of caller, on each visibility."""

import uuid

import pytest

from service.api.routes import ENDPOINTS
from tests.service.api.kit import some_path
from tests.support.site import ok

CALLERS = ["spectator", "stranger", "judge", "invited", "seated"]
TABLE = "/v1/tables/<uuid:table_id>"
MOVE = {"decision": 0, "action": {"type": "hold"}}

# The status for each of CALLERS where the table can be seen. A spectator has no token. `seated` is not the creator, and
# `invited` has a seat only once the game starts. What changes a table comes last.
WAITING = [
    ("GET", "", None, "200 200 200 200 200"),
    ("GET", "?seat=1", None, "403 403 403 403 200"),
    ("GET", "/entries", None, "200 200 200 200 200"),
    ("GET", "/record", None, "409 409 409 409 409"),
    ("GET", "/chat", None, "401 403 403 403 200"),
    ("POST", "/chat", {"text": "hi"}, "401 403 403 403 201"),
    ("POST", "/moves", MOVE, "401 403 403 403 409"),
    ("POST", "/resign", None, "401 403 403 403 409"),
    ("DELETE", "", None, "401 403 403 403 403"),
    ("PUT", "/seats/2", {"seat": "bot:basic"}, "401 403 403 403 403"),
    ("PUT", "/plan", {"forced": True}, "401 403 403 403 409"),
    ("POST", "/seats", None, "401 409 409 200 200"),
    ("DELETE", "/seats/me", None, "401 403 403 200 200"),
]
PLAYING = [
    *(("GET", f"{path}?seat={seat}", None, "403 403 403 403 403") for path in ("", "/entries") for seat in (0, "all")),
    ("GET", "?at=2&seat=1", None, "403 403 403 403 200"),
    *(("GET", path, None, "409 409 409 409 409") for path in ("/record", "/audit", "/entries/2/explanation")),
    ("POST", "/moves", MOVE, "401 403 403 409 409"),
    *((method, "/rematch", None, "401 403 403 409 409") for method in ("POST", "GET")),
    *((method, "/plan", None, "401 403 403 200 200") for method in ("PUT", "GET", "DELETE")),
    ("PUT", "/shown", {"n": 1}, "401 204 204 204 204"),
    ("DELETE", "/seats/me", None, "401 403 403 409 409"),
    ("POST", "/disputes", {"reason": "why"}, "401 403 403 201 201"),
    ("GET", "/disputes", None, "401 403 200 200 200"),
    ("POST", "/resign", None, "401 403 403 200 200"),
]
OVER = [
    *(("GET", f"{path}?seat={seat}", None, "200 200 200 200 200") for path in ("", "/entries") for seat in (0, "all")),
    *(("GET", path, None, "200 200 200 200 200") for path in ("/record", "/audit", "/entries/2/explanation")),
    ("GET", "/chat", None, "401 403 403 200 200"),
    ("GET", "/disputes", None, "401 403 200 200 200"),
    ("POST", "/disputes", {"reason": "why"}, "401 403 403 201 201"),
    ("POST", "/rematch", None, "401 403 403 201 201"),
    ("GET", "/rematch", None, "401 403 403 200 200"),
]
DISPUTES = [
    ("GET", "/v1/disputes", None, "401 403 200 403 403"),
    ("GET", "/v1/disputes/<uuid:dispute_id>", None, "401 404 200 200 200"),
    ("POST", "/v1/disputes/<uuid:dispute_id>/ruling", {"verdict": "void", "reason": "so"}, "401 403 200 403 403"),
]
OPEN_TO_ALL = {
    *("sign_up", "sign_in", "list_lobby", "list_games", "list_keys", "get_leaderboard", "get_rating_history"),
    *("get_view", "get_feed", "get_record", "get_audit", "get_explanation"),
    *("list_tournaments", "get_tournament", "get_tournament_record"),
    *("get_notices_offered", "ask_for_password_reset", "reset_password", "unsubscribe_from_mail", "get_game_length"),
    *("get_description", "get_health", "get_readiness", "get_metrics"),
}


@pytest.fixture
def callers(site):
    site.service.accounts.players.update(site.player("judge").id, operator=True)
    return {"spectator": site.anyone} | {name: site.player(name) for name in CALLERS[1:]}


def assert_answers(callers, table, rows, hidden_from):
    for method, path, body, statuses in rows:
        for name, status in zip(CALLERS, map(int, statuses.split()), strict=True):
            answer = callers[name].send(method, table.path + path, body)
            if name in hidden_from:
                missing = callers[name].send(method, f"/v1/tables/{uuid.uuid4()}{path}", body)
                assert (answer.status_code, answer.text) == (401 if status == 401 else 404, missing.text), (name, path)
            else:
                assert answer.status_code == status, (name, method, path, answer.text)


@pytest.mark.parametrize("visibility", ["public", "unlisted", "private"])
def test_each_caller_gets_what_is_theirs_and_a_private_table_looks_like_none(site, callers, visibility):
    outsiders = CALLERS[:3] if visibility == "private" else []
    waiting = site.open(["host", "seated", "invited"], "boss", visibility=visibility)
    ok(callers["seated"].post(f"{waiting.path}/seats"))
    assert_answers(callers, waiting, WAITING, outsiders)
    table = site.start(["host", "seated", "invited"], "boss", visibility=visibility)
    assert_answers(callers, table, PLAYING, outsiders)
    assert_answers(callers, table, OVER, outsiders[:2])

    dispute = ok(callers["seated"].get(f"{table.path}/disputes"))["items"][0]["id"]
    for method, path, body, statuses in DISPUTES:
        answers = [callers[name].send(method, path.replace("<uuid:dispute_id>", dispute), body) for name in CALLERS]
        assert " ".join(str(answer.status_code) for answer in answers) == statuses
    for name, caller in callers.items():
        assert (table.id in caller.get("/v1/tables").text) == (visibility == "public")
        for path in ("/v1/me/tables", "/v1/me/changes", "/v1/me/records"):
            assert (table.id in caller.get(path).text) == (name in CALLERS[3:])


def test_every_endpoint_of_a_table_or_a_dispute_is_tried_above():
    tried = {(method, TABLE + path.partition("?")[0]) for method, path, *_ in WAITING + PLAYING + OVER}
    tried = {(method, path.replace("/2/", "/<int:n>/").replace("/2", "/<int:seat>")) for method, path in tried}
    tried |= {row[:2] for row in DISPUTES}
    assert tried == {(e.method, e.path) for e in ENDPOINTS if e.path.startswith((TABLE, "/v1/disputes"))}


def test_every_other_endpoint_needs_a_token_unless_it_is_open_to_all(site):
    for endpoint in ENDPOINTS:
        refused = site.anyone.send(endpoint.method, some_path(endpoint)).status_code == 401
        assert refused == (endpoint.respond.__name__ not in OPEN_TO_ALL), endpoint.path
