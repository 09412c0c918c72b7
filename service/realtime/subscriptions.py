"""Requests that wait for a change. Each sleeps on a queue of its own, and costs the database nothing meanwhile."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from queue import Empty, SimpleQueue
from threading import Lock
from typing import Self, TypeVar

from domain.refusals import Busy, RateLimited
from domain.table.aggregate import Table

Found = TypeVar("Found")

_RETRY_SECONDS = 5


class Subscription:
    """Hears each ring of its topic from the moment that it is made, until it is closed."""

    def __init__(self, subscriptions: "Subscriptions", topic: str, caller: str) -> None:
        self.topic = topic
        self.caller = caller
        self.rings: SimpleQueue[Table | None] = SimpleQueue()
        self._subscriptions = subscriptions

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._subscriptions.unsubscribe(self)

    @property
    def released(self) -> bool:
        """The service is shutting down."""
        return self._subscriptions.closed

    def next(self, seconds: float) -> Table | None:
        """The table that was written, if one rang. Raises `TimeoutError` when the seconds are up."""
        try:
            return self.rings.get(timeout=max(0.0, seconds))
        except Empty:
            raise TimeoutError from None


class Subscriptions:
    """A topic is a table's id, a player's id, or any other name that both sides agree on."""

    def __init__(self, in_all: int, a_caller: int) -> None:
        self.closed = False
        self._in_all = in_all
        self._a_caller = a_caller
        self._by_topic: dict[str, set[Subscription]] = {}
        self._by_caller: Counter[str] = Counter()
        self._count = 0
        self._lock = Lock()

    def __len__(self) -> int:
        return self._count

    def waiter(self, topic: str, caller: str) -> Subscription:
        with self._lock:
            if self.closed:
                raise Busy("This server is shutting down.")
            if self._count >= self._in_all:
                raise Busy("Too many requests are waiting on this server. Moves still get through.", _RETRY_SECONDS)
            if self._by_caller[caller] >= self._a_caller:
                detail = f"You have {self._a_caller} requests waiting. One on /v1/me/changes follows all your tables."
                raise RateLimited(detail, _RETRY_SECONDS)
            waiter = Subscription(self, topic, caller)
            self._by_topic.setdefault(topic, set()).add(waiter)
            self._by_caller[caller] += 1
            self._count += 1
        return waiter

    def unsubscribe(self, waiter: Subscription) -> None:
        with self._lock:
            if waiter not in (waiters := self._by_topic.get(waiter.topic, set())):
                return
            waiters.remove(waiter)
            self._count -= 1
            self._by_caller[waiter.caller] -= 1
            if not waiters:
                del self._by_topic[waiter.topic]
            if not self._by_caller[waiter.caller]:
                del self._by_caller[waiter.caller]

    def topics(self) -> list[str]:
        with self._lock:
            return list(self._by_topic)

    def publish(self, topics: Iterable[str], table: Table | None = None) -> None:
        with self._lock:
            waiters = [waiter for topic in topics for waiter in self._by_topic.get(topic, ())]
        for waiter in waiters:
            waiter.rings.put(table)

    def close(self) -> None:
        with self._lock:
            self.closed, topics = True, list(self._by_topic)
        self.publish(topics)

    def until(
        self,
        topic: str,
        caller: str,
        seconds: float,
        look: Callable[[Table | None], Found],
        done: Callable[[Found], bool],
    ) -> Found:
        """Looks, and again after each ring, until `done` or until the seconds are up. Gives the last thing found."""
        if not seconds or self.closed:
            return look(None)
        deadline = time.monotonic() + seconds
        try:
            # Listening comes before looking, or a change between the two would be missed.
            waiter = self.waiter(topic, caller)
        except (Busy, RateLimited):
            if done(found := look(None)):
                return found
            raise
        with waiter:
            found = look(None)
            while not done(found) and not waiter.released:
                try:
                    rung = waiter.next(deadline - time.monotonic())
                except TimeoutError:
                    break
                found = look(rung)
        return found
