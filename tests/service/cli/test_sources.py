"""What `kifu verify` and `kifu replay` read besides a plain record: exports, gzip, and damaged files."""

import gzip
import json

import pytest

from tests.domain.audit.forger import changed
from tests.domain.audit.games import quiet_record, receipt_for
from tests.service.cli.kit import BOSS, is_refusal, other_record, seeded_with
from tests.support.site import ok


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


@pytest.mark.parametrize("command", ["verify", "replay"])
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
