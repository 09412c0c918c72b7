"""Signs up, plays one game against bots to its end, and prints the result and how to verify it. It knows no rules.

python examples/play.py --game nile --seats 3 --record game.json
"""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path

from kifu_client import Kifu, Refused, Seat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--game", default="hearts")
    parser.add_argument("--seats", type=int, help="default: as few as the game takes")
    parser.add_argument("--bots", help="random, basic or strong. Default: basic, if the game has it")
    parser.add_argument("--options", type=json.loads, default={}, help="JSON, such as '{\"start_score\": 30}'")
    parser.add_argument("--record", type=Path, help="save the record here, with the receipts. Default: a new folder")
    asked = parser.parse_args()

    kifu = Kifu(asked.url, patience=15)
    view = kifu.open_table(asked.game, asked.options, asked.bots, asked.seats)
    seat = Seat(kifu, view, asked.record or Path(tempfile.mkdtemp(prefix="kifu-"), "game.json"))
    view = seat.join(view)
    print(f"Playing {view['game']} at {kifu.api}/tables/{seat.table}", flush=True)

    while view["status"] == "playing":
        if decision := view["decision"]:
            view = seat.move(view, random.choice(decision["legal"]))
        else:
            view = kifu.call(f"/tables/{seat.table}?after={view['n']}&wait=30")

    result = view["result"]
    print(f"Finished after {view['n']} entries: {result['reason']}")
    scores = result["scores"] or [""] * len(result["ranks"])
    for player, rank, score in zip(view["seats"], result["ranks"], scores, strict=True):
        print(f"  rank {rank}  {player['name']:<22}{score}".rstrip())
    print(f"To verify it:\n  {seat.save_record()}")


if __name__ == "__main__":
    try:
        main()
    except (Refused, OSError) as error:
        sys.exit(str(error))
