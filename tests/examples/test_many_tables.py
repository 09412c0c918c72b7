import json
import subprocess
from collections import Counter

import httpx

from benchmarks.rig.kifu import FROM_SOURCE, ROOT
from domain.audit import audit
from tests.examples.bad_network import BadNetwork
from tests.examples.kit import OPTIONS
from tests.support.programs import Kifu, seeded_script


def many_tables(*arguments):
    command = [*seeded_script(ROOT / "examples/many_tables.py"), *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=540, check=False)


def test_200_tables_outlast_lost_answers_and_kills_and_every_record_verifies(tmp_path):
    saved, kills = tmp_path / "games", {"tables": 100, "moves": 1000, "record": 20}
    with Kifu("serve", data=tmp_path / "data", rate_limits="on") as kifu, BadNetwork(kifu, kills) as network:
        run = many_tables("--url", network.url, "--tables", "200", "--games", json.dumps(OPTIONS), "--records", saved)
        assert run.returncode == 0, run.stderr
        with httpx.Client(base_url=kifu.url, headers={"Authorization": network.authorization}, trust_env=False) as bot:
            tables = bot.get("/v1/me/tables?limit=1000").json()["items"]
            keys = [key["key"] for key in bot.get("/v1/keys").json()["items"]]
        assert "error" not in kifu.log, kifu.log
    assert Counter((table["game"], table["status"]) for table in tables) == {(game, "finished"): 50 for game in OPTIONS}
    assert (network.faults["killed"], network.most_waiting) == (3, 1)
    assert min(network.faults[kind] for kind in ("answer lost", "answer cut short", "busy")) > 20
    seeds = set()
    for table in tables:
        record, receipts = json.loads((saved / f"{table['id']}.json").read_text()), network.receipts[table["id"]]
        kept = json.loads((saved / f"{table['id']}.receipt").read_text())["receipts"]
        report = audit(record, receipts + kept, keys)
        assert (report.ok, report.proof.deal.proven) == (True, True)
        own_moves = {entry["n"] for entry in record["entries"] if entry["type"] == "moved" and entry["seat"] == 0}
        assert own_moves == {receipt["n"] for receipt in receipts}
        seeds |= {entry["seed"] for entry in record["entries"] if entry["type"] == "joined"}
    assert len(seeds) == 200
    last = saved / max(network.receipts, key=lambda table: len(network.receipts[table]))
    verify = [*FROM_SOURCE, "verify", last.with_suffix(".json"), "--receipt", last.with_suffix(".receipt")]
    assert subprocess.run(verify, cwd=ROOT, capture_output=True, check=False).returncode == 0


def test_a_refusal_ends_the_bot_with_the_servers_own_words(tmp_path):
    with Kifu("serve", data=tmp_path / "data") as kifu:
        run = many_tables("--url", kifu.url, "--games", '{"chess": {}}')
    assert (run.returncode, run.stderr.partition(": ")[0]) == (1, "game")
