"""Plays any number of tables against bots, following them all with one long-poll. It knows no rules.

python examples/many_tables.py --tables 50 --games '{"hearts": {"start_score": 30}, "nile": {}}' --records games

Every request that it makes is safe to repeat, so it sends each again until it has an answer.
"""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from kifu_client import Kifu, Refused, Seat


def changes(kifu: Kifu) -> Iterator[Any]:
    """Each of the player's tables, and then each again whenever it has changed."""
    page = kifu.call("/me/changes")
    while True:
        yield from page["items"]
        page = kifu.call(f"/me/changes?wait=30&cursor={page['next']}")


def play(seat: Seat) -> None:
    """Moves for as long as the table waits for this player."""
    view = seat.kifu.call(f"/tables/{seat.table}")
    while decision := view["decision"]:
        view = seat.move(view, random.choice(decision["legal"]))


def play_all(kifu: Kifu, unfinished: dict[str, Seat]) -> None:
    changed_tables = changes(kifu)
    while unfinished:
        changed = next(changed_tables)
        seat = unfinished.get(changed["id"])
        if seat and changed["deadline"]:
            play(seat)
        elif seat and changed["result"]:
            del unfinished[seat.table]
            ranks = changed["result"]["ranks"]
            print(f"{seat.table}  {changed['game']:<8} rank {ranks[changed['you']]} of {len(ranks)}")
            print(f"  {seat.save_record()}", flush=True)


def options_by_game(typed: str) -> dict[str, object]:
    if isinstance(games := json.loads(typed), dict):
        return {game.lower(): options for game, options in games.items()}
    raise ValueError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--games", type=options_by_game, help="JSON: each game, with its options. Default: every game")
    parser.add_argument("--bots", help="random, basic or strong. Default: basic, if the game has it")
    parser.add_argument("--records", type=Path, help="a folder for each game's record and receipts. Default: a new one")
    asked = parser.parse_args()
    folder = asked.records or Path(tempfile.mkdtemp(prefix="kifu-"))
    folder.mkdir(parents=True, exist_ok=True)

    kifu, seats = Kifu(asked.url, patience=300), {}
    mix = asked.games or {game: {} for game in kifu.games}
    for game, options in islice(cycle(mix.items()), max(asked.tables, 0)):
        view = kifu.open_table(game, options, asked.bots)
        seats[view["id"]] = seat = Seat(kifu, view, folder / f"{view['id']}.json")
        seat.join(view)
    play_all(kifu, seats)


if __name__ == "__main__":
    try:
        main()
    except (Refused, OSError) as error:
        sys.exit(str(error))
