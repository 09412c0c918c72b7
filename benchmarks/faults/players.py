"""Simulated players, who play one table or tournament after another and record what the service tells them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from threading import Event
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from benchmarks.faults.spectator import Spectator
from benchmarks.rig.client import RetryingClient
from domain.canonical import SECOND, millis
from domain.games import GAMES
from domain.table.signing import Deed, move_deed, plan_deed, signed_message

_CLOCKS = ({"per_move": 2}, {"bank": 2, "increment": 1}, {"per_move": 3, "on_timeout": "forfeit"})
_BOTS = ("bot:basic",) * 13 + ("bot:random",) * 6 + ("bot:strong",)
_WAITS_FOR_DEADLINE = 0.005
_SENDS_TWICE = 0.05
_SIGNS = 0.5
_PLANS = 0.1
_TOURNAMENT_EVERY = 8
# Its clock is also the time to sit down, so a shorter one would make most games walkovers.
_TOURNAMENT = {"name": "Fault run", "format": "swiss", "rounds": 2, "clock": {"per_move": 8}, "visibility": "public"}


@dataclass
class Observed:
    """What the players at one table received and signed. Deadlines, signatures and plans are by seat and decision."""

    table: str
    receipts: list[Any] = field(default_factory=list)
    deadlines: dict[tuple[int, int], str] = field(default_factory=dict)
    violations: list[str] = field(default_factory=list)
    signed: dict[tuple[int, int], Any] = field(default_factory=dict)
    planned: dict[tuple[int, int], Any] = field(default_factory=dict)
    """The action of each plan that was acknowledged."""


class Party:
    """Two simulated players. One or both sit at each table, with bots in the other seats."""

    def __init__(self, number: int, urls: Sequence[str], webhook: str, rng: Random, stop: Event) -> None:
        self.observed: list[Observed] = []
        self.tournaments: list[str] = []
        self.spectators: dict[str, Spectator] = {}
        self.client = RetryingClient(urls, Random(rng.random()))
        self.people = [self.client.got("/v1/players", body={"name": f"{name} {number}"}) for name in ("ann", "bo")]
        for person in self.people:
            self.client.got("/v1/me/webhooks", person["token"], {"url": webhook})
        self._number = number
        self._urls = urls
        self._key = Ed25519PrivateKey.from_private_bytes(rng.randbytes(32))
        self._rng = rng
        self._stop = stop

    def play(self) -> None:
        """Plays tables until `stop` is set. The last one is left unfinished, for its clock to end."""
        games = list(GAMES)
        for turn in count(self._number):
            if turn % _TOURNAMENT_EVERY == _TOURNAMENT_EVERY - 1:
                self._play_tournament(retry_key=str(turn))
            else:
                self._play_table(self._open(games[turn % len(games)], retry_key=str(turn)))
            if self._stop.is_set():
                return

    def _play_tournament(self, retry_key: str) -> None:
        organiser = self.people[0]["token"]
        terms = _TOURNAMENT | {"game": self._rng.choice([game.id for game in GAMES.values() if 2 in game.seat_counts])}
        self.tournaments.append(
            self.client.got("/v1/tournaments", organiser, terms, {"Idempotency-Key": retry_key})["id"]
        )
        path = f"/v1/tournaments/{self.tournaments[-1]}"
        for person in self.people:
            self.client.got(f"{path}/players", person["token"], {})
        tournament = self.client.got(f"{path}/start", organiser, {})
        while tournament["status"] == "playing" and not self._stop.wait(0.2):
            tournament = self.client.got(path)
            for table in tournament["tables"]:
                if table["id"] not in self.spectators:
                    self._play_table(self.client.got(f"/v1/tables/{table['id']}"))

    def _open(self, game: str, retry_key: str) -> Any:
        people = self.people[: self._rng.choice((1, 2, 2))]
        seats = [f"@{person['name']}" for person in people]
        seats += self._rng.choices(_BOTS, k=self._rng.choice(GAMES[game].seat_counts) - len(people))
        terms = {"game": game, "seats": seats, "clock": self._rng.choice(_CLOCKS), "visibility": "public"}
        return self.client.got("/v1/tables", people[0]["token"], terms, {"Idempotency-Key": retry_key})

    def watch(self, table: str) -> None:
        """Begins to record what is received about a table."""
        self.observed.append(Observed(table))
        self.spectators[table] = Spectator(self._urls, table, Random(self._rng.random()))

    def _play_table(self, waiting: Any) -> None:
        self.watch(waiting["id"])
        tokens = self._sit_down(waiting)
        seat, query, view = min(tokens, default=0), "", None
        while tokens and not self._stop.is_set():
            view = view or self._observe(self.client.got(self._path(query), tokens[seat]))
            if view["status"] != "playing":
                return
            awaited = [other["seat"] for other in view["waiting_for"] if other["deadline"]]
            query = "" if awaited else f"?after={view['n']}&wait=2"
            if not view["decision"] and awaited:
                seat = awaited[0]
            view = view["decision"] and self._answer(view, tokens[seat])

    def _sit_down(self, waiting: Any) -> dict[int, str]:
        """Takes the seats that are kept for these players, and returns their tokens by seat."""
        by_id, tokens = {person["id"]: person["token"] for person in self.people}, {}
        for seat in waiting["seats"]:
            if token := by_id.get(seat["player"]):
                status, body = self.client.ask(self._path("/seats"), token, {"seed": str(self._rng.random())})
                if status == 200:
                    tokens[self._observe(body)["you"]] = token
                elif not (status == 409 and waiting["tournament"]):
                    self.observed[-1].violations.append(f"a kept seat was refused with {status} {body['code']}")
        return tokens

    def _answer(self, view: Any, token: str) -> Any:
        """Answers the view's decision. Returns the view that came back, if one did."""
        observed, decision = self.observed[-1], view["decision"]
        observed.deadlines[view["you"], decision["id"]] = decision["deadline"]
        if self._rng.random() < _WAITS_FOR_DEADLINE:
            # Waits until the deadline, so that the move and its timeout race.
            self._stop.wait(millis(decision["deadline"]) / SECOND - time.time() + self._rng.uniform(0, 1.5))
        action = self._rng.choice(decision["legal"])
        if self._rng.random() < _PLANS:
            self._plan(view, token, action)
            return None
        return self._move(view, token, action)

    def _plan(self, view: Any, token: str, action: object) -> None:
        """Answers the open decision with a plan, which may also leave forced moves on."""
        plan: dict[str, Any] = {"steps": [[action]], "forced": self._rng.random() < 0.5}
        signed = self._signed(view, plan_deed(**plan))
        status, body = self.client.ask(self._path("/plan"), token, plan | {"signed": signed}, method="PUT")
        if status == 200:
            self.observed[-1].planned[view["you"], view["decision"]["id"]] = action
        elif status != 409:
            self.observed[-1].violations.append(f"a plan got {status} {body['code']}")

    def _move(self, view: Any, token: str, action: object) -> Any:
        observed, decision = self.observed[-1], view["decision"]["id"]
        move = {"decision": decision, "action": action}
        if self._rng.random() < _SIGNS:
            move["signed"] = observed.signed[view["you"], decision] = self._signed(view, move_deed(decision, action))
        status, body = self.client.ask(self._path("/moves"), token, move)
        if status == 200:
            observed.receipts.append(body["receipt"])
            self._observe(body["view"])
            if self._rng.random() < _SENDS_TWICE:
                self._send_again(move, token, body["receipt"])
            return body["view"]
        if status != 409:
            observed.violations.append(f"a legal move got {status} {body['code']}")
        return None

    def _signed(self, view: Any, deed: Deed) -> dict[str, object]:
        signature = self._key.sign(signed_message(view["id"], view["you"], view["receipt"]["hash"], deed))
        return {"seen": view["n"], "key": self._key.public_key().public_bytes_raw().hex(), "signature": signature.hex()}

    def _send_again(self, move: object, token: str, receipt: object) -> None:
        if self.client.got(self._path("/moves"), token, move)["receipt"] != receipt:
            self.observed[-1].violations.append("a move that was sent again got another receipt")

    def _observe(self, view: Any) -> Any:
        observed = self.observed[-1]
        if observed.receipts and view["n"] < observed.receipts[-1]["n"]:
            observed.violations.append(f"a node showed entry {view['n']} after entry {observed.receipts[-1]['n']}")
        if millis(view["at"]) > time.time() * SECOND:
            observed.violations.append(f"entry {view['n']} is dated in the future")
        if view["receipt"] not in observed.receipts[-1:]:
            observed.receipts.append(view["receipt"])
        return view

    def _path(self, rest: str) -> str:
        return f"/v1/tables/{self.observed[-1].table}{rest}"
