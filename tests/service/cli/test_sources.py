"""What `kifu verify` and `kifu replay` take besides a record's own file."""

import gzip
import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from tests.domain.audit.forger import changed
from tests.domain.audit.games import PEOPLE, SeededTables, play, quiet_record, receipt_for
from tests.service.cli.test_verify import BOSS, is_refusal, seeded_with
from tests.support.in_memory import KEY
from tests.support.site import ok

COMMANDS = pytest.mark.parametrize("command", ["verify", "replay"])


def other_record():
    return play(SeededTables(9).start(PEOPLE[:2], "boss")).record()


def test_each_record_of_the_servers_own_export_gets_its_verdict(site, kifu):
    table = site.start(["ann", "bo"], "outlaws").play_out()
    site.work()
    result = kifu("verify", ok(table.people[0].get("/v1/me/records")))
    assert f"VERIFIED: 1.json (item 1, table {table.id})" in result.stdout
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "1 verified, 0 failed, 0 unreadable.")


def test_an_export_names_what_was_not_exported_and_a_failure_outranks_that(kifu):
    lost = {"table": "lost", "code": "table_damaged"}
    result = kifu("verify", [lost, quiet_record(BOSS)])
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (2, "1 verified, 0 failed, 1 unreadable.")
    assert '(item 1, table lost): The server could not export this table, and gave the reason "table_d' in result.stderr
    result = kifu("verify", "--json", [other_record(), lost, changed(quiet_record(BOSS), 15, by="bot")])
    lines = [(line["item"], line["ok"]) for line in map(json.loads, result.stdout.splitlines())]
    assert (result.exit_code, lines) == (1, [(1, True), (3, False)])


@pytest.mark.parametrize("arguments", [["replay"], ["verify", "--explain", 9, "--json"]])
def test_one_table_is_chosen_from_an_export_by_the_start_of_its_id(kifu, arguments):
    export = [quiet_record(BOSS), wanted := other_record()]
    assert kifu(*arguments, export, "--table", wanted["table"][:6].upper()).stdout == kifu(*arguments, wanted).stdout
    assert is_refusal(kifu(*arguments, export), "Choose one with --table")
    assert is_refusal(kifu(*arguments, export, "--table", "xyz"), "no table whose id begins")


@COMMANDS
def test_a_gzipped_record_is_read_within_the_limit_once_unpacked(kifu, command):
    saved = json.dumps(quiet_record(BOSS)).encode()
    packed, plain = (kifu(command, "-", stdin=given) for given in (gzip.compress(saved), saved))
    assert (packed.exit_code, packed.stdout) == (0, plain.stdout)
    assert is_refusal(kifu(command, gzip.compress(saved)[:-20]), "cut short")
    assert is_refusal(kifu(command, gzip.compress(b" " * 2**20) * 1000), "larger than 64 MB once unpacked")


def test_receipts_given_as_a_record_and_the_reverse_get_a_hint(kifu):
    record = quiet_record(BOSS)
    receipt = receipt_for(record, 9)
    for saved in (receipt, [receipt], {"receipts": [receipt]}, {"receipt": receipt, "view": {}}):
        assert is_refusal(kifu("verify", saved), "Give it with --receipt")
    for saved in (record, [record]):
        assert is_refusal(kifu("verify", record, "--receipt", saved), "Give it as FILE")


def test_a_game_that_is_not_installed_is_no_fault_in_the_record(kifu):
    assert is_refusal(kifu("verify", changed(quiet_record(BOSS), 1, game="chess")), "no fault in the record")


def through(code_page, record):
    """What PowerShell saves for `curl.exe URL > game.json`."""
    served = json.dumps(record | {"format": "kifu-record/1"}, ensure_ascii=False).encode()
    return "".join(bytes([byte]).decode(code_page, "ignore") or chr(byte) for byte in served).encode("utf-16")


@pytest.mark.parametrize("code_page", ["cp437", "cp1252"])
def test_an_old_record_that_passed_through_a_code_page_fails_with_the_cause(kifu, code_page):
    result = kifu("verify", through(code_page, seeded_with("ナイル é Á 😀")))
    assert (result.exit_code, "code page may have garbled" in result.stdout) == (1, True)


def test_a_seed_that_lost_its_letters_fails_with_a_hint_and_an_intact_one_gets_none(kifu):
    record = seeded_with("Ã©")
    assert "code page" not in kifu("verify", record).stdout
    result = kifu("verify", json.dumps(record, ensure_ascii=False).encode("ascii", "replace"))
    assert (result.exit_code, "may have garbled" in result.stdout) == (1, True)


def test_respelled_times_fail_with_a_hint_that_a_resealed_forgery_does_not_get(kifu):
    respelled = kifu("verify", json.dumps(quiet_record(BOSS)).replace(".000Z", "+00:00").encode())
    forged = kifu("verify", changed(quiet_record(BOSS), 9, at="soon"))
    assert [(run.exit_code, "respells times" in run.stdout) for run in (respelled, forged)] == [(1, True), (1, False)]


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


@COMMANDS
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
    assert is_refusal(kifu("verify", f"{server.url}/#/lobby"), "no table's address")
