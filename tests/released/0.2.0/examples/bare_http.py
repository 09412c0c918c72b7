"""Plays one game with only the standard library, to show the requests that a client in any language makes.

python examples/bare_http.py --game nile --folder game

It signs nothing, so its proof is the seed that it sent and the answers that it saves.
"""

import argparse
import json
import random
import secrets
import shlex
import sys
import time
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("--url", default="http://127.0.0.1:8000")
parser.add_argument("--game", default="hearts")
parser.add_argument("--options", type=json.loads, default={}, help="JSON, such as '{\"start_score\": 30}'")
parser.add_argument("--folder", type=Path, default=Path(), help="where game.json and receipts.json go")
asked = parser.parse_args()
headers: dict[str, str] = {}


def call(path: str, body: object = None) -> Any:
    """A POST if there is a body. Each of these requests counts once, so a lost answer is asked for again."""
    sent = None if body is None else json.dumps(body).encode()
    request = Request(f"{asked.url.rstrip('/')}/v1{path}", sent, headers | {"Idempotency-Key": secrets.token_hex(16)})
    for attempt in range(10):
        try:
            with urlopen(request, timeout=60) as answer:
                return json.load(answer)
        except HTTPError as refusal:
            if refusal.code < 500 and refusal.code != 429:
                sys.exit(f"{path}: {refusal.read().decode().strip()}")
        except (OSError, HTTPException):
            pass
        time.sleep(0.02 * 2**attempt)
    sys.exit(f"No answer from {asked.url}.")


def expect(receipt: Any, field: str, sent: object) -> None:
    """Keeps a receipt, which must name what was sent. `kifu verify` checks its signature afterwards."""
    receipts.append(receipt)
    receipts_file.write_text(json.dumps({"receipts": receipts}))
    if receipt.get(field) != sent:
        sys.exit(f"STOPPED: the last receipt in {receipts_file} should have the {field} {sent}.")


asked.folder.mkdir(parents=True, exist_ok=True)
record_file, receipts_file = asked.folder / "game.json", asked.folder / "receipts.json"
key = call("/keys")["items"][-1]["key"]
me = call("/players", {"name": f"example-{secrets.token_hex(6)}", "bot": True})
headers["Authorization"] = f"Bearer {me['token']}"

# The seat is kept by name and then taken, because `me` would take it at once, with no seed.
fewest = {game["id"]: game["seats"][0] for game in call("/games")["items"]}.get(asked.game.lower(), 2)
seats = [f"@{me['name']}"] + ["bot:random"] * (fewest - 1)
view = call("/tables", {"game": asked.game, "options": asked.options, "seats": seats})
table, receipts = f"/tables/{view['id']}", [view["receipt"]]
join = {"seat": 0, "seed": (seed := secrets.token_hex(16))}
view = call(f"{table}/seats", join)
expect(view["joined"], "join", join)

while view["status"] == "playing":
    if decision := view["decision"]:
        move = {"decision": decision["id"], "action": random.choice(decision["legal"])}
        made = call(f"{table}/moves", move)
        expect(made["receipt"], "move", {"seat": 0, **move})
        view = made["view"]
    else:
        view = call(f"{table}?after={view['n']}&wait=30")

record_file.write_text(json.dumps(call(f"{table}/record")))
print(f"Finished at rank {view['result']['ranks'][0]}. To verify it:")
print(shlex.join(["kifu", "verify", str(record_file), "--receipt", str(receipts_file), "--key", key, "--seed", seed]))
