"""What the example players share: requests that are safe to repeat, and a seat that signs and keeps its receipts.

It needs only the standard library. With `cryptography` or PyNaCl it also signs, and checks the server's signatures.
"""

import http.client
import json
import random
import secrets
import shlex
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

from kifu_signing import CAN_SIGN, Key, is_signature


class Refused(Exception):
    def __init__(self, problem: Any) -> None:
        super().__init__(problem["detail"])
        self.code = problem["code"]


class Kifu:
    """One new player on one server. A request with no answer is sent again, byte for byte, for `patience` seconds."""

    def __init__(self, url: str, patience: float) -> None:
        self.api, self.patience = url.rstrip("/") + "/v1", patience
        self.headers: dict[str, str] = {}
        self.key = Key() if CAN_SIGN else None
        # The Idempotency-Key gets the same account and token again if the answer is lost, so it is as secret.
        name = f"example-{secrets.token_hex(6)}"
        self.me = self.call("/players", {"name": name}, {"Idempotency-Key": secrets.token_hex(16)})
        self.headers["Authorization"] = f"Bearer {self.me['token']}"
        self.games = {game["id"]: game for game in self.call("/games?limit=1000")["items"]}

    def call(self, path: str, body: object = None, headers: dict[str, str] | None = None) -> Any:
        """A POST if there is a body."""
        sent = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.api + path, sent, self.headers | (headers or {}))
        give_up_at, pause = time.monotonic() + self.patience, 0.01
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
                sys.exit(f"No answer from {self.api} for {self.patience} seconds: {trouble}")
            if wait >= 1:
                print(f"{trouble}. Trying again in {wait:.0f} s.", file=sys.stderr)
            time.sleep(wait * random.uniform(1, 1.2))
            pause = min(2 * pause, 2)

    def open_table(self, game: str, options: object, level: str | None, seats: int | None = None) -> Any:
        """Opens a table against bots, with seat 0 kept for this player. `me` would take it at once, with no seed."""
        offered = self.games.get(game.lower(), {"seats": [2], "bots": []})
        bot = f"bot:{level or ('basic' if 'basic' in offered['bots'] else 'random')}"
        plan = [f"@{self.me['name']}"] + [bot] * ((seats or offered["seats"][0]) - 1)
        terms = {"game": game, "options": options, "seats": plan}
        return self.call("/tables", terms, {"Idempotency-Key": secrets.token_hex(16)})


class Seat:
    """Seat 0 at one table. Its record goes to `record`, and each receipt beside it as soon as it arrives."""

    def __init__(self, kifu: Kifu, view: Any, record: Path) -> None:
        self.kifu, self.table, self.server_key = kifu, view["id"], view["receipt"]["key"]
        self.record_file, self.receipts_file = record, record.with_suffix(".receipt")
        self.receipts: list[Any] = []

    def join(self, view: Any) -> Any:
        """Takes the seat. `view` shows all else that the deal depends on, fixed before the server learns the seed."""
        self.keep(view["receipt"])
        join = {"seat": 0, "seed": secrets.token_hex(16)}
        signed = self.signed(view, {"type": "join", "player": self.kifu.me["id"], "seed": join["seed"]})
        answer = self.kifu.call(f"/tables/{self.table}/seats", join | signed)
        self.keep(answer["joined"], join=join, n=view["n"] + 1)
        return answer

    def move(self, view: Any, action: object) -> Any:
        """Plays one of the view's legal actions, and returns the next view."""
        move = {"decision": view["decision"]["id"], "action": action}
        try:
            answer = self.kifu.call(f"/tables/{self.table}/moves", move | self.signed(view, {"type": "move", **move}))
        except Refused as refusal:
            if refusal.code in ("decision_closed", "not_your_turn", "table_not_playing"):
                return self.kifu.call(f"/tables/{self.table}")  # A timeout or the game's end came first.
            raise
        self.keep(answer["receipt"], move={"seat": 0, **move})
        return answer["view"]

    def signed(self, view: Any, deed: object) -> dict[str, Any]:
        if not (key := self.kifu.key):
            return {}
        claim = {"table": self.table, "seat": 0, "seen": view["receipt"]["hash"], "does": deed}
        signature = key.sign(b"kifu-player/1:" + canonical(claim))
        return {"signed": {"seen": view["n"], "key": key.public, "signature": signature}}

    def keep(self, receipt: Any, **sent: object) -> None:
        """Saves a receipt, and stops the program unless it is the server's signature of what was sent."""
        self.receipts.append(receipt)
        self.receipts_file.write_text(json.dumps({"receipts": self.receipts}))
        for field, expected in {"table": self.table, "key": self.server_key, **sent}.items():
            if (found := canonical(receipt.get(field))) != canonical(expected):
                self.stop(f"has {field} {found!r}, and should have {canonical(expected)!r}")
        claim = {field: value for field, value in receipt.items() if field not in ("key", "signature")}
        if CAN_SIGN and not is_signature(receipt["signature"], self.server_key, b"kifu-receipt/1:" + canonical(claim)):
            self.stop("has a false signature")

    def stop(self, fault: str) -> None:
        sys.exit(f"STOPPED: a receipt of table {self.table} {fault}. It is the last one in {self.receipts_file}.")

    def save_record(self) -> str:
        """Saves the finished game, and returns the command that verifies it."""
        self.record_file.write_text(json.dumps(self.kifu.call(f"/tables/{self.table}/record")))
        proof = ["--receipt", str(self.receipts_file), "--key", self.server_key]
        mine = ["--mine", self.kifu.key.public] if self.kifu.key else []
        return shlex.join(["kifu", "verify", str(self.record_file), *proof, *mine, "--bots", "all"])


def problem_in(error: urllib.error.HTTPError) -> Any:
    if error.headers.get_content_type() == "application/problem+json":
        return json.load(error)
    return {"code": None, "detail": f"{error.url} is not Kifu: {error}"}


def canonical(value: object) -> bytes:
    """RFC 8785, for values like Kifu's, which have no floats and only ASCII keys."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
