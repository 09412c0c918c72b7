"""People who play one table after another, and keep everything that the service told them."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from threading import Event
from typing import Any

from benchmarks.rig.client import RetryingClient
from domain.canonical import SECOND, millis
from domain.games import GAMES

_CLOCKS = ({"per_move": 2}, {"bank": 2, "increment": 1}, {"per_move": 3, "on_timeout": "forfeit"})
_BOTS = ("bot:basic",) * 6 + ("bot:random",) * 3 + ("bot:strong",)
_DAWDLES = 0.005
_SENDS_TWICE = 0.05


@dataclass
class Kept:
    """What the people at one table hold. A decision is known by its seat and its id."""

    table: str
    receipts: list[Any] = field(default_factory=list)
    deadlines: dict[tuple[int, int], str] = field(default_factory=dict)
    complaints: list[str] = field(default_factory=list)


class Party:
    """Two people. One or both of them sit at each table, with bots in the other seats."""

    def __init__(self, number: int, urls: Sequence[str], rng: Random, going_home: Event) -> None:
        self.kept: list[Kept] = []
        self.client = RetryingClient(urls, Random(rng.random()))
        self.people = [self.client.got("/v1/players", body={"name": f"{name} {number}"}) for name in ("ann", "bo")]
        self._number = number
        self._dice = rng
        self._going_home = going_home

    def play(self) -> None:
        """They walk away from their last table, and leave it to the clocks."""
        games = list(GAMES)
        for turn in count(self._number):
            tokens = self._sit_down(games[turn % len(games)], retry_key=str(turn))
            for view, token in self._decisions(tokens):
                self._answer(view, token)
            if self._going_home.is_set():
                return

    def _sit_down(self, game: str, retry_key: str) -> dict[int, str]:
        """Gives each person's token, by seat."""
        people = self.people[: self._dice.choice((1, 2, 2))]
        seats = [f"@{person['name']}" for person in people]
        seats += self._dice.choices(_BOTS, k=self._dice.choice(GAMES[game].seat_counts) - len(people))
        terms = {"game": game, "seats": seats, "clock": self._dice.choice(_CLOCKS), "visibility": "public"}
        view = self.client.got("/v1/tables", people[0]["token"], terms, {"Idempotency-Key": retry_key})
        self.kept.append(Kept(view["id"]))
        for person in people:
            self._keep(self.client.got(self._path("/seats"), person["token"], {"seed": str(self._dice.random())}))
        return {seat: person["token"] for seat, person in enumerate(people)}

    def _decisions(self, tokens: dict[int, str]) -> Iterator[tuple[Any, str]]:
        seat, query = 0, ""
        while not self._going_home.is_set():
            view = self._keep(self.client.got(self._path(query), tokens[seat]))
            if view["status"] != "playing":
                return
            awaited = [other["seat"] for other in view["waiting_for"] if other["deadline"]]
            query = "" if awaited else f"?after={view['n']}&wait=2"
            if view["decision"]:
                yield view, tokens[seat]
            elif awaited:
                seat = awaited[0]

    def _answer(self, view: Any, token: str) -> None:
        kept, decision = self.kept[-1], view["decision"]
        kept.deadlines[view["you"], decision["id"]] = decision["deadline"]
        if self._dice.random() < _DAWDLES:
            # To the very deadline, so that the move and its timeout race.
            self._going_home.wait(millis(decision["deadline"]) / SECOND - time.time() + self._dice.uniform(0, 1.5))
        move = {"decision": decision["id"], "action": self._dice.choice(decision["legal"])}
        status, body = self.client.ask(self._path("/moves"), token, move)
        if status == 200:
            kept.receipts.append(body["receipt"])
            self._keep(body["view"])
            if self._dice.random() < _SENDS_TWICE:
                self._send_again(move, token, body["receipt"])
        elif status != 409:
            kept.complaints.append(f"a legal move got {status} {body['code']}")

    def _send_again(self, move: object, token: str, receipt: object) -> None:
        if self.client.got(self._path("/moves"), token, move)["receipt"] != receipt:
            self.kept[-1].complaints.append("a move that was sent again got another receipt")

    def _keep(self, view: Any) -> Any:
        kept = self.kept[-1]
        if kept.receipts and view["n"] < kept.receipts[-1]["n"]:
            kept.complaints.append(f"a node showed entry {view['n']} after entry {kept.receipts[-1]['n']}")
        if millis(view["at"]) > time.time() * SECOND:
            kept.complaints.append(f"entry {view['n']} is dated in the future")
        if view["receipt"] not in kept.receipts[-1:]:
            kept.receipts.append(view["receipt"])
        return view

    def _path(self, rest: str) -> str:
        return f"/v1/tables/{self.kept[-1].table}{rest}"
