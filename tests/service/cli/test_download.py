"""`kifu verify` and `kifu replay`, given a table's address."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from tests.domain.audit.games import quiet_record
from tests.service.cli.kit import BOSS, is_refusal
from tests.support.in_memory import KEY


class Answers(BaseHTTPRequestHandler):
    def do_GET(self):
        token = self.headers["Authorization"]
        self.server.tokens.append(token)
        answers = self.server.answers
        code, headers, body = answers.get((self.path, token)) or answers.get(self.path) or (404, {}, {"detail": "No."})
        body = json.dumps(body).encode()
        self.send_response_only(code)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def serving(record):
    """A server with this record, and two pages of keys. `tokens` has each request's Authorization."""
    with HTTPServer(("127.0.0.1", 0), Answers) as server:
        server.url, server.path = f"http://127.0.0.1:{server.server_port}", f"/v1/tables/{record['table']}/record"
        server.tokens, server.answers = [], {server.path: (200, {}, record)}
        server.answers["/v1/keys"] = (200, {}, {"items": [{"key": "ab" * 32}], "next": "c"})
        server.answers["/v1/keys?cursor=c"] = (200, {}, {"items": [{"key": KEY.public}], "next": None})
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("KIFU_TOKEN", raising=False)
    with serving(quiet_record(BOSS)) as running:
        yield running


@pytest.mark.parametrize(
    "form",
    ["/v1/tables/{}", "/v1/tables/{}/record", "/v1/tables/{}?at=3", "/#/tables/{}", "/#/tables/{}/replay?at=4\r\n"],
)
def test_any_address_of_a_table_is_verified_against_the_keys_that_its_server_lists(kifu, server, form):
    url = server.url + form.format(quiet_record(BOSS)["table"].upper())
    result = kifu("verify", url)
    assert (result.exit_code, kifu("replay", url).exit_code) == (0, 0)
    assert f"server's word  {server.url}/v1/keys lists the record's key today. Over plain HTTP" in result.stdout
    assert json.loads(kifu("verify", url, "--json").stdout)["keys_from"] == f"{server.url}/v1/keys"


def test_a_key_that_the_server_does_not_list_fails_unless_the_reader_names_it(kifu, server):
    server.answers["/v1/keys"] = (200, {}, {"items": [{"key": "ab" * 32}], "next": None})
    result = kifu("verify", server.url + server.path)
    assert (result.exit_code, "/v1/keys does not list" in result.stdout, "proven" in result.stdout) == (1, True, False)
    assert kifu("verify", server.url + server.path, "--key", KEY.public).exit_code == 0


def test_the_token_goes_only_to_a_table_that_refuses_without_it(kifu, server, monkeypatch):
    monkeypatch.setenv("KIFU_TOKEN", " secret\r\n")
    assert (kifu("verify", server.url + server.path).exit_code, any(server.tokens)) == (0, False)
    server.answers[server.path, "Bearer secret"] = server.answers.pop(server.path)
    assert (kifu("verify", server.url + server.path).exit_code, server.tokens.count("Bearer secret")) == (0, 1)
    monkeypatch.setenv("KIFU_TOKEN", "sec\nret")
    assert is_refusal(kifu("verify", server.url + server.path), "a character that no token has")
    monkeypatch.delenv("KIFU_TOKEN")
    assert is_refusal(kifu("verify", server.url + server.path), "KIFU_TOKEN")


def test_the_token_never_follows_a_redirect(kifu, server, monkeypatch):
    monkeypatch.setenv("KIFU_TOKEN", "secret")
    with serving(quiet_record(BOSS)) as elsewhere:
        del server.answers[server.path]
        server.answers[server.path, "Bearer secret"] = (307, {"Location": elsewhere.url + elsewhere.path}, {})
        assert (kifu("verify", server.url + server.path).exit_code, elsewhere.tokens) == (0, [None])


@pytest.mark.parametrize("command", ["verify", "replay"])
@pytest.mark.parametrize(
    ("answer", "saying"),
    [
        ((409, {}, {"detail": "The table is not over."}), 'status 409, "The table is not over."'),
        ((502, {}, "Bad gateway"), "status 502"),
        ((200, {"Content-Length": 999}, {}), "cut short"),
        ((200, {}, {"table": "other"}), "another table"),
        ((200, {}, []), "no record"),
    ],
)
def test_a_failed_download_is_no_fault_in_the_record(kifu, server, command, answer, saying):
    server.answers[server.path] = answer
    result = kifu(command, server.url + server.path)
    assert (is_refusal(result, saying), "says nothing about the game" in result.stderr) == (True, True)


def test_missing_keys_and_an_address_of_no_table_get_status_2(kifu, server):
    del server.answers["/v1/keys"]
    assert is_refusal(kifu("verify", server.url + server.path), "/v1/keys failed")
    assert is_refusal(kifu("verify", f"{server.url}/#/lobby"), "not the address of a table")
