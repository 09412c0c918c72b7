"""Signs up, plays one game against bots to its end, and prints the result and how to verify it. It knows no rules.

python examples/play.py --game nile --seats 3 --record game.json
"""

import argparse
import json
import random
import secrets
import sys
import tempfile
from pathlib import Path

from kifu.client import Client, ClientError, View


def choose(view: View) -> dict[str, object]:
    assert view["decision"]
    return random.choice(view["decision"]["legal"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--game", default="hearts")
    parser.add_argument("--seats", type=int, help="default: as few as the game takes")
    parser.add_argument("--bots", help="random, basic or strong. Default: basic, if the game has it")
    parser.add_argument("--options", type=json.loads, default={}, help="JSON, such as '{\"start_score\": 30}'")
    parser.add_argument("--record", type=Path, help="save the record here, with the receipts. Default: a new folder")
    asked = parser.parse_args()

    # The account is used once, so its key need not outlive it. A lasting player leaves `folder` out.
    with tempfile.TemporaryDirectory() as folder, Client(asked.url, folder=folder, patience=15) as client:
        client.sign_up(f"example-{secrets.token_hex(6)}", bot=True)
        game = client.game(asked.game)
        rival = f"bot:{asked.bots or ('basic' if 'basic' in game['bots'] else 'random')}"
        seats = ["me"] + [rival] * ((asked.seats or game["seats"][0]) - 1)
        view = client.open_table(asked.game, seats, options=asked.options)
        print(f"Playing {view['game']} at {client.url}/v1/tables/{view['id']}", flush=True)

        view = client.play(view, choose)
        result = view["result"]
        assert result
        print(f"Finished after {view['n']} entries: {result['reason']}")
        scores = list(map(str, result["scores"] or [])) or [""] * len(seats)
        for seat, rank, score in zip(view["seats"], result["ranks"], scores, strict=True):
            print(f"  rank {rank}  {seat['name']:<22}{score}".rstrip())
        record = asked.record or Path(tempfile.mkdtemp(prefix="kifu-"), "game.json")
        print(f"To verify it:\n  {client.save_record(view, record)}")


if __name__ == "__main__":
    try:
        main()
    except (ClientError, OSError) as error:
        sys.exit(str(error))
