"""What the hostile caller does in each part. Every load keeps within what one caller can send with limits on."""

import json
import math
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from benchmarks.hostile.caller import LATEST, Connections
from benchmarks.measuring.client import connected
from benchmarks.measuring.drafts import hearts, move_at_random
from benchmarks.measuring.installation import Installation
from benchmarks.measuring.sockets import request
from benchmarks.rig.kifu import Kifu
from domain.table import play
from service.api.paging import LONGEST_PAGE
from service.application.limits import WAITS_A_CALLER
from service.server.connection import BODY_SECONDS, STALLED_SECONDS

_LONG_GAME_ENTRIES = 3475
_POLLS_HELD_SECONDS = 2
_PIPELINED = 8


class Target:
    """The server under test, on which a load prepares its accounts and tables. `scale` shrinks every size."""

    def __init__(self, installation: Installation, server: Kifu, scale: float) -> None:
        self._installation = installation
        self._server = server
        self._scale = scale
        self._moving: list[str] = []

    def scaled(self, count: int) -> int:
        return math.ceil(count * self._scale)

    def tokens(self, count: int) -> list[str]:
        return [self._installation.tokens[player] for player in self._installation.sign_up(count)]

    def idle_table(self) -> tuple[str, int]:
        """Stores a table where nobody moves, and returns its path and its `n`."""
        (table,) = self._installation.store([self._installation.seated(hearts(), self._installation.sign_up(4))])
        return f"/v1/tables/{table.id}", table.n

    def long_game(self) -> tuple[str, int]:
        """Stores a long game that is over, and returns its path and its `n`."""
        draft = self._installation.seated(hearts(start_score=500), self._installation.sign_up(4))
        while draft.table.n < self.scaled(_LONG_GAME_ENTRIES) and not draft.table.over:
            move_at_random(draft, self._installation.rng)
        for seat in range(4):
            if not draft.table.over:
                play.resign(draft, seat)
        (table,) = self._installation.store([draft])
        return f"/v1/tables/{table.id}", table.n

    def moving_table(self) -> str:
        """Opens the longest game of Hearts for basic bots, which keep moving, and returns its path."""
        with connected(self._installation, self._server) as client:
            self._moving.append(client.open("hearts", ["bot:basic"] * 4, options={"start_score": 500}))
        return f"/v1/tables/{self._moving[-1]}"

    def notes(self) -> list[str]:
        """Says how far the bots have played, since a table that ends early takes its load away."""
        tables = map(self._installation.service.tables.get, self._moving)
        return [f"the table {'ENDED EARLY at' if table.over else 'reached'} entry {table.n:,}" for table in tables]


def _uploads(target: Target) -> list[Connections]:
    first_byte = request("/v1/players", body="{" + " " * 999).rstrip(" ")
    return [Connections(target.scaled(2750), [first_byte])]


def _dropped_polls(target: Target) -> list[Connections]:
    path, n = target.idle_table()
    polls = (request(f"{path}?after={n}&wait=120", token) for token in target.tokens(target.scaled(25)))
    return [Connections(WAITS_A_CALLER, [poll], close_after=_POLLS_HELD_SECONDS) for poll in polls]


def _costly(rest: str, connections: int, target: Target) -> list[Connections]:
    """`{n}` in `rest` runs over the second half of the game, so that no one answer can be cached for all."""
    path, n = target.long_game()
    paths = dict.fromkeys(path + rest.format(n=entry) for entry in range(n - 1, n // 2, -7))
    return [Connections(target.scaled(connections), list(map(request, paths)))]


def _whole_feed(target: Target) -> list[Connections]:
    path, n = target.long_game()
    pages = [request(f"{path}/entries?after={after}&limit={LONGEST_PAGE}") for after in range(0, n, LONGEST_PAGE)]
    half = target.scaled(20)
    return [Connections(half, pages), Connections(half, [request(f"{path}/entries", stream=True)])]


def _bot_tables(count: int, target: Target) -> list[Connections]:
    terms = json.dumps({"game": "hearts", "seats": ["me", *["bot:strong"] * 3]})
    return [Connections(1, [request("/v1/tables", *target.tokens(1), body=terms)], answers=target.scaled(count))]


def _watchers(rest: str, target: Target, *, stream: bool) -> list[Connections]:
    watch = request(target.moving_table() + rest, stream=stream)
    return [Connections(target.scaled(WAITS_A_CALLER), [watch], address) for address in (2, 3, 4)]


def _never_read(target: Target) -> list[Connections]:
    (finished, _), each = target.long_game(), target.scaled(WAITS_A_CALLER)
    asked = [
        request(target.moving_table(), stream=True),
        request(f"{finished}/entries", stream=True),
        request(f"{finished}/record") * _PIPELINED,
    ]
    return [Connections(each, [text], address, reads=False) for address, text in enumerate(asked, start=2)]


class Part(Struct, frozen=True):
    prepare: Callable[[Target], Sequence[Connections]]
    extra_seconds: float = 0
    """Added to the time under load, so that it takes in the server's deadline for such connections."""


PARTS = {
    "uploads": Part(_uploads, BODY_SECONDS - 2),
    "dropped-polls": Part(_dropped_polls),
    "audit": Part(partial(_costly, "/audit", 40)),
    "record": Part(partial(_costly, "/record", 40)),
    "explanation": Part(partial(_costly, "/entries/{n}/explanation", 40)),
    "past-views": Part(partial(_costly, "?at={n}", 40)),
    "feed": Part(_whole_feed),
    "audits-100": Part(partial(_costly, "/audit", 100)),
    "bots-100": Part(partial(_bot_tables, 100)),
    "bots-990": Part(partial(_bot_tables, 990)),
    "watch-views": Part(partial(_watchers, "", stream=True)),
    "watch-feeds": Part(partial(_watchers, "/entries", stream=True)),
    "watch-polls": Part(partial(_watchers, f"?after={LATEST}&wait=120", stream=False)),
    "never-read": Part(_never_read, STALLED_SECONDS - 2),
}
