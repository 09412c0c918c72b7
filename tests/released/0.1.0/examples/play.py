"""Signs up, plays one game against bots to its end, and prints the result. It knows no rules.

python examples/play.py --game nile --seats 3 --record game.json
"""

import argparse
import json
import random
import secrets
import sys
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any


def call(url: str, token: str | None = None, body: object = None) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    try:
        with urllib.request.urlopen(request, timeout=60) as answer:
            return json.load(answer)
    except urllib.error.HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
    except urllib.error.URLError as error:
        sys.exit(f"Cannot reach {url}: {error.reason}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--game", default="hearts")
    parser.add_argument("--seats", type=int, help="default: as few as the game takes")
    parser.add_argument("--bots", default="basic", help="random, basic or strong")
    parser.add_argument("--options", type=json.loads, default={}, help="JSON, such as '{\"start_score\": 30}'")
    parser.add_argument("--record", type=Path, help="save the game's record here")
    asked = parser.parse_args()
    api = asked.url.rstrip("/") + "/v1"

    me = call(f"{api}/players", body={"name": f"example-{secrets.token_hex(4)}"})
    fewest = {game["id"]: game["seats"][0] for game in call(f"{api}/games")["items"]}
    seats = [f"@{me['name']}"] + [f"bot:{asked.bots}"] * ((asked.seats or fewest.get(asked.game.lower(), 2)) - 1)
    view = call(f"{api}/tables", me["token"], {"game": asked.game, "seats": seats, "options": asked.options})
    table = f"{api}/tables/{view['id']}"
    # The server is committed to its own seed by now, so a random one of ours means that it cannot choose the deal.
    view = call(f"{table}/seats", me["token"], {"seed": secrets.token_hex(16)})
    print(f"Playing {view['game']} at {table}", flush=True)

    while view["status"] == "playing":
        if decision := view["decision"]:
            move = {"decision": decision["id"], "action": random.choice(decision["legal"])}
            view = call(f"{table}/moves", me["token"], move)["view"]
        else:
            view = call(f"{table}?after={view['n']}&wait=30", me["token"])

    result = view["result"]
    print(f"Finished after {view['n']} entries: {result['reason']}")
    for seat, rank, score in zip(view["seats"], result["ranks"], result["scores"], strict=True):
        print(f"  rank {rank}  {seat['name']:<18}{score}")
    if asked.record:
        asked.record.write_text(json.dumps(call(f"{table}/record", me["token"])), encoding="utf-8")


if __name__ == "__main__":
    main()
