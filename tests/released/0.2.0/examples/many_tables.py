"""Plays any number of tables against bots, following them all with one long-poll. It knows no rules.

python examples/many_tables.py --tables 50 --games '{"hearts": {"start_score": 30}, "nile": {}}' --records games
"""

import argparse
import json
import random
import secrets
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from kifu.client import Client, ClientError


def play_all(client: Client, unfinished: set[str], records: Path) -> None:
    changes = client.changes()
    while unfinished:
        table = next(changes)
        if table["deadline"]:
            view = client.view(table)
            while view["decision"]:
                view = client.move(view, random.choice(view["decision"]["legal"]))
        elif table["result"] and table["you"] is not None and table["id"] in unfinished:
            unfinished.remove(table["id"])
            ranks = table["result"]["ranks"]
            print(f"{table['id']}  {table['game']:<8} rank {ranks[table['you']]} of {len(ranks)}")
            print(f"  {client.save_record(table, records / (table['id'] + '.json'))}", flush=True)


def options_by_game(typed: str) -> dict[str, object]:
    if isinstance(games := json.loads(typed), dict):
        return games
    raise ValueError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--games", type=options_by_game, help="JSON: each game, with its options. Default: every game")
    parser.add_argument("--bots", help="random, basic or strong. Default: basic, if the game has it")
    parser.add_argument("--records", type=Path, help="a folder for each game's record and receipts. Default: a new one")
    asked = parser.parse_args()
    records = asked.records or Path(tempfile.mkdtemp(prefix="kifu-"))
    records.mkdir(parents=True, exist_ok=True)

    # The account is used once, so its key need not outlive it. A lasting player leaves `folder` out.
    with tempfile.TemporaryDirectory() as folder, Client(asked.url, folder=folder, patience=300) as client:
        client.sign_up(f"example-{secrets.token_hex(6)}", bot=True)
        mix, tables = asked.games or {game["id"]: {} for game in client.games()}, set()
        for game, options in islice(cycle(mix.items()), max(asked.tables, 0)):
            seats = ["me"] + [f"bot:{asked.bots}"] * (client.game(game)["seats"][0] - 1) if asked.bots else None
            tables.add(client.open_table(game, seats, options=options)["id"])
        play_all(client, tables, records)


if __name__ == "__main__":
    try:
        main()
    except (ClientError, OSError) as error:
        sys.exit(str(error))
