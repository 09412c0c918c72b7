"""A spectator who holds a table's feed as an event stream, and resumes it on a random node whenever it breaks."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from http.client import HTTPException
from random import Random
from threading import Event, Thread
from typing import Any
from urllib.request import Request, urlopen

_PAUSE_SECONDS = 0.1
# Longer than the time between keep-alives.
_PATIENCE_SECONDS = 20


class Spectator:
    def __init__(self, urls: Sequence[str], table: str, rng: Random) -> None:
        self._entries: list[tuple[int, str]] = []
        self._urls = [f"{url}/v1/tables/{table}/entries" for url in urls]
        self._rng = rng
        self._given_up = Event()
        self._thread = Thread(target=self._follow, daemon=True)
        self._thread.start()

    def received(self, within: float) -> list[tuple[int, str]]:
        """Waits that many seconds at most for the table's last entry, and returns each event's `n` and hash."""
        self._thread.join(within)
        self._given_up.set()
        return list(self._entries)

    def _follow(self) -> None:
        while not self._given_up.is_set():
            resume = {"Last-Event-ID": str(self._entries[-1][0])} if self._entries else {}
            asked = Request(self._rng.choice(self._urls), headers={"Accept": "text/event-stream", **resume})
            with suppress(OSError, HTTPException), urlopen(asked, timeout=_PATIENCE_SECONDS) as stream:
                if stream.status == 204:
                    return
                for entry in _events(stream):
                    self._entries.append((entry["n"], entry["hash"]))
            time.sleep(_PAUSE_SECONDS)


def _events(lines: Iterator[bytes]) -> Iterator[Any]:
    """Yields each whole event. One that a broken connection cut short has no empty line after it."""
    data = b""
    for line in lines:
        if line.startswith(b"data: "):
            data = line.removeprefix(b"data: ")
        elif line == b"\n" and data:
            yield json.loads(data)
            data = b""
