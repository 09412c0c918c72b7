"""The other player, who is timed in the same way on an idle server and under load."""

import math
import time
from statistics import median
from typing import Any

from msgspec import Struct

from benchmarks.measuring.client import Client
from benchmarks.measuring.report import percentile

BOT_GIVEN_UP_SECONDS = 10
_PAUSE_SECONDS = 0.01


class Timings(Struct, frozen=True):
    median_ms: float
    p99_ms: float
    bot_seconds: float
    """The slowest answer, which is infinite if the bot gave none in time."""


def timed(client: Client, seconds: float, bot_answers: int) -> Timings:
    """Times moves at a table of people, and afterwards a strong bot, so that its search delays none of them."""
    latencies, until = list[float](), time.monotonic() + seconds
    while not latencies or time.monotonic() < until:
        time.sleep(_PAUSE_SECONDS)
        latencies.append(client.move())
    return Timings(median(latencies), percentile(latencies, 99), slowest_bot_answer(client, bot_answers))


def slowest_bot_answer(client: Client, answers: int) -> float:
    """Three people play one strong bot. An answer is timed from the request that gave the bot its turn."""
    people, took = client.players[:3], list[float]()
    path = f"/v1/tables/{client.open('hearts', ['open', 'open', 'open', 'bot:strong'])}"
    for person in people:
        began = time.monotonic()
        view = client.ask(f"{path}/seats", person, {})
    while len(took) < answers:
        if any(awaited["seat"] == len(people) for awaited in view["waiting_for"]):
            before, view = view, client.ask(f"{path}?after={view['n']}&wait={BOT_GIVEN_UP_SECONDS}", people[0])
            if view["n"] == before["n"]:
                return math.inf
            took.append(time.monotonic() - began)
            began = time.monotonic()
        else:
            began = time.monotonic()
            view = _move(client, path, people[view["waiting_for"][0]["seat"]])
    return max(took)


def _move(client: Client, path: str, person: str) -> Any:
    decision = client.ask(path, person)["decision"]
    return client.ask(f"{path}/moves", person, {"decision": decision["id"], "action": decision["legal"][0]})["view"]
