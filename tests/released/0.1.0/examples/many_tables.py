"""Plays any number of tables against bots, following them all with one long-poll. It knows no rules.

python examples/many_tables.py --tables 50 --games '{"hearts": {"start_score": 30}, "nile": {}}' --records games

Every request that it makes is safe to repeat, so it sends each again until it has an answer.
"""

import argparse
import http.client
import json
import random
import secrets
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 300


class Refused(Exception):
    def __init__(self, problem: Any) -> None:
        super().__init__(problem["detail"])
        self.code = problem["code"]


class Kifu:
    def __init__(self, url: str) -> None:
        self.api = url.rstrip("/") + "/v1"
        self.headers: dict[str, str] = {}

    def call(self, path: str, body: object = None, headers: dict[str, str] | None = None) -> Any:
        """A POST if there is a body."""
        sent = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.api + path, sent, self.headers | (headers or {}))
        give_up_at, pause = time.monotonic() + PATIENCE_SECONDS, 0.01
        while True:
            try:
                with urllib.request.urlopen(request, timeout=60) as answer:
                    return json.load(answer)
            except urllib.error.HTTPError as error:
                if error.code < 500 and error.code != 429:
                    raise Refused(problem_in(error)) from None
                asked = error.headers.get("Retry-After", "")
                trouble, wait = str(error), int(asked) if asked.isdecimal() else pause
            except (OSError, http.client.HTTPException, json.JSONDecodeError) as error:
                trouble, wait = str(error), pause
            if time.monotonic() > give_up_at:
                sys.exit(f"No answer from {self.api} for {PATIENCE_SECONDS} seconds: {trouble}")
            if wait >= 1:
                print(f"{trouble}. Trying again in {wait:.0f} s.", file=sys.stderr)
            time.sleep(wait * random.uniform(1, 1.2))
            pause = min(2 * pause, 2)

    def sign_up(self) -> str:
        """The password gets a token if the account was made and the answer that held its first token was lost."""
        account = {"name": f"example-{secrets.token_hex(6)}", "password": secrets.token_urlsafe()}
        try:
            me = self.call("/players", account)
        except Refused as refusal:
            if refusal.code != "name_taken":
                raise
            me = self.call("/tokens", account)
        self.headers["Authorization"] = f"Bearer {me['token']}"
        return account["name"]

    def changes(self) -> Iterator[Any]:
        """Each of the player's tables, and then each again whenever it has changed."""
        page = self.call("/me/changes")
        while True:
            yield from page["items"]
            page = self.call(f"/me/changes?wait=30&cursor={page['next']}")


def problem_in(error: urllib.error.HTTPError) -> Any:
    if error.headers.get_content_type() == "application/problem+json":
        return json.load(error)
    return {"code": None, "detail": f"{error.url} is not Kifu: {error}"}


def sit_down(kifu: Kifu, terms: object) -> str:
    table: str = kifu.call("/tables", terms, {"Idempotency-Key": secrets.token_hex(16)})["id"]
    # The server is committed to its own seed by now, so a random one of ours means that it cannot choose the deal.
    kifu.call(f"/tables/{table}/seats", {"seed": secrets.token_hex(16)})
    return table


def play(kifu: Kifu, table: str) -> Iterator[Any]:
    """Moves for as long as the table waits for this player, and gives each move's receipt."""
    view = kifu.call(f"/tables/{table}")
    while decision := view["decision"]:
        move = {"decision": decision["id"], "action": random.choice(decision["legal"])}
        try:
            answer = kifu.call(f"/tables/{table}/moves", move)
        except Refused as refusal:
            if refusal.code in ("decision_closed", "not_your_turn", "table_not_playing"):
                return  # A timeout or the game's end came first, and will show as a change.
            raise
        yield answer["receipt"]
        view = answer["view"]


def play_all(kifu: Kifu, tables: list[str], folder: Path | None) -> None:
    unfinished, last_receipt, changes = set(tables), {}, kifu.changes()
    while unfinished:
        changed = next(changes)
        table = changed["id"]
        if table in unfinished and changed["deadline"]:
            for receipt in play(kifu, table):
                last_receipt[table] = receipt
        elif table in unfinished and changed["result"]:
            unfinished.remove(table)
            ranks = changed["result"]["ranks"]
            print(f"{table}  {changed['game']:<8} rank {ranks[changed['you']]} of {len(ranks)}", flush=True)
            if folder:
                (folder / f"{table}.json").write_text(json.dumps(kifu.call(f"/tables/{table}/record")))
            if folder and table in last_receipt:
                (folder / f"{table}.receipt").write_text(json.dumps(last_receipt[table]))


def options_by_game(typed: str) -> dict[str, object]:
    if isinstance(games := json.loads(typed), dict):
        return {game.lower(): options for game, options in games.items()}
    raise ValueError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--games", type=options_by_game, help="JSON: each game, with its options. Default: every game")
    parser.add_argument("--bots", default="basic", help="random, basic or strong")
    parser.add_argument("--records", type=Path, help="a folder for each game's record and last receipt")
    asked = parser.parse_args()
    if asked.records:
        asked.records.mkdir(parents=True, exist_ok=True)

    kifu = Kifu(asked.url)
    name = kifu.sign_up()
    fewest = {game["id"]: game["seats"][0] for game in kifu.call("/games")["items"]}
    mix = [
        {"game": game, "options": options, "seats": [f"@{name}"] + [f"bot:{asked.bots}"] * (fewest.get(game, 2) - 1)}
        for game, options in (asked.games or {game: {} for game in fewest}).items()
    ]
    play_all(kifu, [sit_down(kifu, mix[number % len(mix)]) for number in range(asked.tables)], asked.records)


if __name__ == "__main__":
    try:
        main()
    except Refused as refusal:
        sys.exit(str(refusal))
