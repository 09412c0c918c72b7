"""Timed requests to a real server."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from random import Random
from typing import Any

import msgspec

from benchmarks.measuring.drafts import move_at_random
from benchmarks.measuring.installation import Installation
from benchmarks.rig.kifu import Kifu
from domain.table.aggregate import Table
from domain.table.draft import Draft

_AT_ONCE = 4


class Client:
    """A client with one connection. It reads tables from the data folder, so it can move without fetching a view."""

    def __init__(self, installation: Installation, connection: HTTPConnection) -> None:
        self._installation = installation
        self._connection = connection
        self._rng = Random(0)
        self.players = installation.sign_up(4)
        self._own_table: Table | None = None

    def get(self, path: str, player: str) -> float:
        """Sends a GET, and returns the milliseconds that it took."""
        return self._request("GET", path, player)[0]

    def ask(self, path: str, player: str, body: object = None) -> Any:
        """Sends a GET, or a POST if there is a body, and returns the decoded answer."""
        return msgspec.json.decode(self._request("GET" if body is None else "POST", path, player, body)[1])

    def open(self, game: str, seats: list[str], **terms: object) -> str:
        return str(self.ask("/v1/tables", self.players[0], {"game": game, "seats": seats, **terms})["id"])

    def move_at(self, table: Table) -> tuple[float, Table]:
        """Makes a random move. Returns the milliseconds that it took, and the table after it."""
        draft = Draft(table, table.at)
        moved = move_at_random(draft, self._rng)
        player, body = table.seats[moved.seat].player, {"decision": moved.decision, "action": moved.action}
        return self._request("POST", f"/v1/tables/{table.id}/moves", str(player), body)[0], draft.table

    def move(self) -> float:
        """Makes the next move in a series of games of Hearts, and returns the milliseconds that it took."""
        if self._own_table is None or self._own_table.over:
            table_id = self.open("hearts", ["open"] * 4)
            for player in self.players:
                self._request("POST", f"/v1/tables/{table_id}/seats", player, {})
            self._own_table = self._installation.service.tables.get(table_id)
        took, self._own_table = self.move_at(self._own_table)
        return took

    def leave_table(self) -> None:
        """Has the next `move` open a new table."""
        self._own_table = None

    def _request(self, method: str, path: str, player: str, body: object = None) -> tuple[float, bytes]:
        headers = {"Authorization": f"Bearer {self._installation.tokens[player]}"}
        encoded = None if body is None else msgspec.json.encode(body)
        began = time.perf_counter()
        self._connection.request(method, path, encoded, headers)
        response = self._connection.getresponse()
        answer = response.read()
        took = 1000 * (time.perf_counter() - began)
        if response.status >= 300:
            raise RuntimeError(f"{method} {path} got {response.status}: {answer.decode()}")
        return took, answer


@contextmanager
def connected(installation: Installation, server: Kifu) -> Iterator[Client]:
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        yield Client(installation, connection)


def play_flat_out(installation: Installation, server: Kifu, moves: int) -> float:
    """Makes that many moves, at several tables at once, and returns the seconds that it took."""
    shares = [len(range(number, moves, _AT_ONCE)) for number in range(_AT_ONCE)]
    with ExitStack() as stack, ThreadPoolExecutor(_AT_ONCE) as threads:
        clients = [stack.enter_context(connected(installation, server)) for _ in shares]
        began = time.perf_counter()
        list(threads.map(lambda client, share: [client.move() for _ in range(share)], clients, shares))
        return time.perf_counter() - began
