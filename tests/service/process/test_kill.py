"""The real server's whole process group is killed again and again during play."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import httpx

from domain.audit import audit
from domain.games import GAMES
from tests.support.live import signed_up
from tests.support.programs import Kifu
from tests.support.short_games import short_options
from tests.support.site import eventually

KILLS = 5


def answered(send, *arguments, **more):
    def attempt():
        try:
            return send(*arguments, **more).raise_for_status().json()
        except httpx.TransportError:
            return None

    return eventually(attempt)


def play(client, terms, receipts, enough):
    """Plays game after game, and returns their ids."""
    rng, tables = Random(0), []
    while not enough.is_set():
        view = answered(client.post, "/v1/tables", json=terms, headers={"Idempotency-Key": str(len(tables))})
        tables.append(view["id"])
        path = f"/v1/tables/{view['id']}"
        while view["status"] == "playing":
            if decision := view["decision"]:
                move = {"decision": decision["id"], "action": rng.choice(decision["legal"])}
                answer = answered(client.post, f"{path}/moves", json=move)
                receipts.append(answer["receipt"])
                view = answer["view"]
            else:
                view = answered(client.get, path, params={"after": view["n"], "wait": 30})
    return tables


def test_every_acknowledged_move_is_there_once_and_bots_and_clocks_carry_on(tmp_path):
    games = [{"game": game, "options": short_options(GAMES[game])} for game in ("hearts", "boss", "nile")]
    rng, receipts, enough = Random(1), [], Event()
    with Kifu("serve", data=tmp_path) as kifu, ThreadPoolExecutor() as pool:
        absent, *clients = (signed_up(kifu.url, f"player {number}") for number in range(len(games) + 1))
        abandoned = absent.post("/v1/tables", json={"game": "hearts", "clock": {"per_move": 2}}).json()["id"]
        playing = [pool.submit(play, *player, receipts, enough) for player in zip(clients, games, strict=True)]
        try:
            for _ in range(KILLS):
                wanted = len(receipts) + rng.randrange(5, 25)
                eventually(lambda wanted=wanted: len(receipts) >= wanted)
                kifu.kill()
                kifu.start()
        finally:
            enough.set()
        tables = [abandoned, *(table for player in playing for table in player.result(120))]
        eventually(lambda: absent.get(f"/v1/tables/{abandoned}").json()["status"] == "finished")
        records = {table: absent.get(f"/v1/tables/{table}/record").json() for table in tables}

    for table, record in records.items():
        assert audit(record, [receipt for receipt in receipts if receipt["table"] == table]).ok
    own = [(table, e["decision"]) for table, r in records.items() for e in r["entries"] if e.get("by") == "player"]
    assert Counter(own) == Counter({(receipt["table"], receipt["move"]["decision"]): 1 for receipt in receipts})
    assert records[abandoned]["entries"][-1]["result"]["reason"] == "forfeited"
