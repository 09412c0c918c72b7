"""A client that retries each request, on a random node, until it gets a response other than "busy"."""

import json
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import urllib3

_PAUSE_SECONDS = 0.1
_GIVE_UP_SECONDS = 120


class Answer(NamedTuple):
    status: int
    body: Any


class RetryingClient:
    def __init__(self, urls: Sequence[str], rng: Random, patience: float = 3) -> None:
        self.retries: Counter[str] = Counter()
        self._urls = urls
        self._rng = rng
        self._http = urllib3.PoolManager(retries=False, timeout=patience)

    def ask(
        self, path: str, token: str = "", body: object = None, headers: Mapping[str, str] = {}, method: str = "POST"
    ) -> Answer:
        """Sends a GET, or a request by `method` if there is a body, and returns the response."""
        method, content = ("GET", None) if body is None else (method, json.dumps(body))
        headers = {**headers, "Authorization": f"Bearer {token}"} if token else headers
        give_up = time.monotonic() + _GIVE_UP_SECONDS
        while time.monotonic() < give_up:
            try:
                answer = self._http.request(method, self._rng.choice(self._urls) + path, body=content, headers=headers)
            except urllib3.exceptions.HTTPError:
                self.retries["unanswered"] += 1
            else:
                if answer.status != 503 or "Retry-After" not in answer.headers:
                    return Answer(answer.status, answer.json())
                self.retries["busy"] += 1
            time.sleep(_PAUSE_SECONDS)
        raise TimeoutError(f"No node answered {method} {path}.")

    def got(self, path: str, token: str = "", body: object = None, headers: Mapping[str, str] = {}) -> Any:
        answer = self.ask(path, token, body, headers)
        if answer.status >= 300:
            raise RuntimeError(f"{path} answered {answer}.")
        return answer.body

    def close(self) -> None:
        self._http.clear()
