import json
import os
import subprocess
import sys

import msgspec
import pytest

from domain.audit import audit
from domain.games import GAMES
from tests.domain.audit.forger import changed, first
from tests.domain.audit.games import eventful, eventful_record, quiet_record, receipt_for
from tests.domain.audit.samples import DOCS, sample_path
from tests.service.cli.kit import BOSS, HEARTS, is_refusal, other_record, seeded_with
from tests.support.in_memory import KEY
from tests.support.kits import every_game

HOSTILE = "\x1b]0;x\x07\x9b2J\u202e\r\n[red]:smile:[/x]"


@every_game
def test_an_honest_record_gets_its_verdict_first_and_then_its_key_seeds_timeouts_and_outages(kifu, game):
    record = eventful_record(game)
    result = kifu("verify", record)
    assert (result.exit_code, result.stdout.partition(". ")[0]) == (0, "VERIFIED: 1.json passes every check")
    timeout, extended = first(record, by="timeout"), first(record, type="extended")
    for words in (KEY.public, "Ann (id ann)", 'Entry 3: Bo (seat 1) gave "bo\'s seed"', f"Entry {timeout['n']}, "):
        assert words in result.stdout
    assert f"Entry {extended['n']}, " in result.stdout


def test_a_forged_record_gets_the_first_entry_at_fault_with_what_was_stored_and_expected(kifu):
    record = changed(changed(quiet_record(HEARTS), 40, facts=[]), 15, by="stand_in")
    result, seat = kifu("verify", record), record["entries"][14]["seat"]
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:4] == [
        "FAILED: 1.json fails the clocks check at entry 15.",
        f"  A bot moved for the player in seat {seat}, who had neither left nor run out of time.",
        f"  Stored:   a move for seat {seat} by stand_in",
        f"  Expected: a move for seat {seat} by player",
    ]
    assert "result      unknown" in result.stdout
    assert "extensions, time off and restores, up to entry 39" in result.stdout


def test_json_is_the_audits_own_report(kifu):
    record = changed(quiet_record(BOSS), 15, by="bot")
    result = kifu("verify", "--json", record)
    assert (result.exit_code, json.loads(result.stdout)) == (1, json.loads(msgspec.json.encode(audit(record))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("escaped", [True, False])
def test_a_record_verifies_the_same_however_it_was_saved(kifu, encoding, escaped):
    record = seeded_with("ナイル é 😀")
    saved = json.dumps(record, indent=4, sort_keys=True, ensure_ascii=escaped).replace("\n", "\r\n").encode(encoding)
    results = [kifu("verify", "--json", given, stdin=saved) for given in (record, saved, "-")]
    assert {(result.exit_code, result.stdout) for result in results} == {(0, results[0].stdout)}


@pytest.mark.parametrize(
    ("saved", "saying"),
    [
        (b"", "is empty"),
        (b"<html>", "not JSON"),
        (b'{"format": "kifu-record/1", "entries": [', "not JSON"),
        (b"\x89PNG\r\n\x1a\n\xff", "not text"),
        (b"[]", "export is empty"),
        (b"[1, {}]", "no game record"),
        (b"\x1f\x8b\x08", "gzip file is damaged"),
        (b'{"status": 409, "code": "table_not_over"}', "no game record"),
        (b'{"format": "kifu-record/999"}', "does not know the format"),
        (b'{"format": "\\u001b[2J\\u009b"}', "\\x9b"),
        (b'{"format": NaN}', "NaN is no number"),
        (b'{"format": 1e999}', "1e999 is no number"),
        pytest.param(b'{"format": ' + b"9" * 5000 + b"}", "not JSON", id="5000 digits"),
        (b'{"a": 1, "b": 2, "b": 3, "c": 4}', 'the key "b" appears twice'),
        pytest.param(b"[" + b"[]," * 2**20 + b"[]]", "too large for a receipt", id="megabytes of something else"),
        (b"[" * 33 + b"]" * 33, "nested more than 32"),
        pytest.param(b"[" * 100_000, "nested more than 32", id="bottomless"),
    ],
)
@pytest.mark.parametrize("command", ["verify", "replay"])
def test_what_is_no_record_gets_status_2_and_one_line(kifu, command, saved, saying):
    assert is_refusal(kifu(command, saved), saying)


def test_a_file_that_is_missing_a_folder_or_too_large_gets_status_2_and_one_line(kifu, tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(64 * 2**20 + 1)
    assert is_refusal(kifu("verify", "huge"), "larger than 64 MB")
    assert is_refusal(kifu("verify", "absent\n.json"), "cannot be read")
    assert is_refusal(kifu("verify", "."), "cannot be read")


def test_an_unknown_rules_version_is_not_called_a_failure(kifu):
    assert is_refusal(kifu("verify", changed(quiet_record(BOSS), 1, rules=2)), "does not know version 2")


@pytest.mark.parametrize(
    "saved",
    [lambda r: r, lambda r: {"receipt": r, "view": {"n": 9}}, lambda r: {"id": r["table"], "n": 9, "receipt": r}],
    ids=["bare", "answer", "view"],
)
def test_a_receipt_is_read_bare_or_from_a_saved_answer(kifu, saved):
    record = quiet_record(BOSS)
    receipt = json.dumps(saved(receipt_for(record, 9))).encode("utf-16")
    assert "nothing up to entry 9 was changed" in kifu("verify", record, "--receipt", receipt).stdout
    rewritten = kifu("verify", changed(record, 1, rated=True), "--receipt", receipt)
    assert (rewritten.exit_code, "receipts check at entry 9" in rewritten.stdout) == (1, True)


def test_every_receipt_in_the_web_clients_download_is_checked(kifu):
    record = quiet_record(BOSS)
    early, late = receipt_for(record, 7), receipt_for(record, 9)
    assert kifu("verify", record, "--receipt", {"receipts": [early, late]}).exit_code == 0
    assert kifu("verify", record, "--receipt", {"receipts": [early | {"n": 8}, late]}).exit_code == 1


def test_a_receipt_file_with_no_receipt_in_it_is_refused(kifu):
    assert is_refusal(kifu("verify", quiet_record(BOSS), "--receipt", {"status": 409}), "holds no receipt")


def test_a_key_is_taken_in_either_case_and_must_be_the_tables(kifu):
    keys = (f" {KEY.public.upper()}\r\n", "ab" * 32, "abc")
    assert [kifu("verify", quiet_record(BOSS), "--key", key).exit_code for key in keys] == [0, 1, 2]


def test_several_files_are_all_checked_and_a_failure_outranks_a_file_that_is_no_record(kifu):
    good, bad = quiet_record(BOSS), changed(quiet_record(BOSS), 15, by="bot")
    result = kifu("verify", b"junk", bad, good)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "1 verified, 1 failed, 1 unreadable.")
    assert [kifu("verify", good, other).exit_code for other in (good, b"junk")] == [0, 2]
    lines = map(json.loads, kifu("verify", "--json", bad, b"junk", good).stdout.splitlines())
    assert [(line["file"], line["ok"]) for line in lines] == [("8.json", False), ("10.json", True)]


def test_among_several_files_a_receipt_goes_to_its_own_table_and_fails_if_there_is_none(kifu):
    one, other = quiet_record(BOSS), other_record()
    receipt = receipt_for(one, 9)
    assert kifu("verify", other, one, "--receipt", receipt).exit_code == 0
    assert kifu("verify", other, changed(one, 1, rated=True), "--receipt", receipt).exit_code == 1
    assert kifu("verify", other, other, "--receipt", receipt).exit_code == 1


@pytest.mark.parametrize("arguments", [["verify"], ["verify", "--json"], ["verify", "--explain", 2], ["replay"]])
def test_names_and_seeds_reach_the_terminal_as_text(kifu, arguments):
    result = kifu(*arguments, seeded_with(HOSTILE) | {"names": [HOSTILE + "\ud800", 7]})
    # No player can have sent that seed, so the record fails.
    assert result.exit_code == 1
    assert result.output.replace("\n", "").isprintable()
    assert "[red]:smile:[/x]" in result.output


@pytest.mark.parametrize("arguments", [["verify"], ["verify", "--explain", 9], ["replay"]])
@pytest.mark.parametrize(
    "forge",
    [
        lambda record: changed(record, 9, action={"type": HOSTILE, HOSTILE: [HOSTILE]}),
        lambda record: changed(record, 9, **{HOSTILE: 1}),
        lambda record: changed(record, 1, creator=HOSTILE, table=HOSTILE) | {"table": HOSTILE},
        lambda record: changed(record, 1, type=HOSTILE),
        lambda record: changed(
            record, len(record["entries"]), result={"reason": HOSTILE, "ranks": [1] * 9, "scores": []}
        ),
    ],
)
def test_nothing_in_a_forged_record_reaches_the_terminal_but_as_text(kifu, arguments, forge):
    result = kifu(*arguments, forge(quiet_record(BOSS)))
    assert (result.exit_code, result.output.replace("\n", "").isprintable()) == (1, True)


def in_a_process(*arguments, **environment):
    command = [sys.executable, "-X", "importtime", "-m", "service", *map(str, arguments)]
    return subprocess.run(command, cwd=DOCS.parent, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_no_server_and_no_database_is_loaded(command):
    result = in_a_process(command, sample_path(HEARTS))
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in result.stderr.splitlines()}
    assert (result.returncode, "cryptography" in loaded) == (0, True)
    assert not loaded & {"flask", "werkzeug", "celery", "kombu", "sqlalchemy", "sqlite3", "psycopg", "eventsourcing"}


@pytest.mark.parametrize("hash_seed", ["0", "1", "4242"])
def test_records_verify_under_any_hash_seed_and_on_a_terminal_that_has_only_ascii(tmp_path, hash_seed):
    records = [seeded_with("ナイル"), *(eventful(game, seed).record() for seed, game in enumerate(GAMES.values(), 1))]
    paths = [tmp_path / f"{number}.json" for number in range(len(records))]
    for path, record in zip(paths, records, strict=True):
        path.write_text(json.dumps(record))
    result = in_a_process("verify", *paths, PYTHONHASHSEED=hash_seed, PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stdout.count("VERIFIED")) == (0, len(records))
