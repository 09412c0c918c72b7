"""Requests that wait for a change. Each has a queue of its own, and costs the database nothing while it waits."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from threading import Lock
from typing import Self, TypeVar

from domain.refusals import Busy, RateLimited
from domain.scheduling import scheduler
from domain.table.aggregate import Table

Found = TypeVar("Found")

_RETRY_SECONDS = 5
# A subscriber who is this many writes behind is reading too slowly, so their stream is ended.
_MOST_UNREAD = 1000


class Subscription:
    """Receives all that is published on its topic, from when it is made until it is closed."""

    __slots__ = ("_subscriptions", "_unread", "_wake", "caller", "topic")

    def __init__(self, subscriptions: "Subscriptions", topic: str, caller: str) -> None:
        self.topic = topic
        self.caller = caller
        self._subscriptions = subscriptions
        self._unread: list[Table | None] = []
        self._wake: Callable[[], None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._subscriptions.unsubscribe(self)

    def take(self, seconds: float, most: int = _MOST_UNREAD) -> list[Table | None]:
        """Waits for changes, and returns the oldest few, or none if the seconds are up.

        Each is the table that was written, or None for any other change, such as a shutdown.
        """
        if not self._unread and seconds > 0:
            scheduler().sleep(self, seconds)
        with self._subscriptions.lock:
            taken, self._unread = self._unread[:most], self._unread[most:]
        return taken

    def on_change(self, wake: Callable[[], None] | None) -> None:
        with self._subscriptions.lock:
            self._wake = None if self._unread else wake
            missed = wake if self._unread else None
        if missed:
            missed()

    def deliver(self, change: Table | None) -> Callable[[], None] | None:
        """Queues a change, and returns the function that wakes the subscriber, if they sleep. Needs the lock."""
        if len(self._unread) < _MOST_UNREAD:
            self._unread.append(change)
        else:
            self._unread = [None]
        wake, self._wake = self._wake, None
        return wake


class Subscriptions:
    """This process's subscriptions. A topic is a table's id, a player's id, or any other agreed name."""

    def __init__(self, in_all: int, a_caller: int) -> None:
        self.closed = False
        self.lock = Lock()
        self._in_all = in_all
        self._a_caller = a_caller
        self._by_topic: dict[str, dict[Subscription, None]] = {}
        self._by_caller: Counter[str] = Counter()
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def limit_to(self, in_all: int) -> None:
        """Lowers the cap, for a process that may not open enough connections for it."""
        self._in_all = min(self._in_all, in_all)

    def subscribe(self, topic: str, caller: str) -> Subscription:
        """Subscribes, or refuses past a cap. During a shutdown, the subscription has that change queued already."""
        with self.lock:
            if self._count >= self._in_all and not self.closed:
                raise Busy("Too many requests are waiting on this server. Moves still get through.", _RETRY_SECONDS)
            if self._by_caller[caller] >= self._a_caller and not self.closed:
                detail = f"You have {self._a_caller} requests waiting. One on /v1/me/changes follows all your tables."
                raise RateLimited(detail, _RETRY_SECONDS)
            subscription = Subscription(self, topic, caller)
            self._by_topic.setdefault(topic, {})[subscription] = None
            self._by_caller[caller] += 1
            self._count += 1
            if self.closed:
                subscription.deliver(None)
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        with self.lock:
            if subscription not in (subscribers := self._by_topic.get(subscription.topic, {})):
                return
            del subscribers[subscription]
            self._count -= 1
            self._by_caller[subscription.caller] -= 1
            if not subscribers:
                del self._by_topic[subscription.topic]
            if not self._by_caller[subscription.caller]:
                del self._by_caller[subscription.caller]

    def topics(self) -> list[str]:
        with self.lock:
            return list(self._by_topic)

    def publish(self, topics: Iterable[str], table: Table | None = None) -> None:
        """Delivers a change. A table's own players are woken first, so that no crowd of spectators delays them."""
        with self.lock:
            subscribers = [subscription for topic in topics for subscription in self._by_topic.get(topic, ())]
            if table and len(subscribers) > len(table.seats):
                members = table.members
                subscribers.sort(key=lambda subscription: subscription.caller not in members)
            wakes = [subscription.deliver(table) for subscription in subscribers]
        for wake in filter(None, wakes):
            wake()

    def close(self) -> None:
        with self.lock:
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
        """Looks, and again after each change, until `done` or until the seconds are up. Returns the last result."""
        if not seconds or self.closed:
            return look(None)
        deadline = time.monotonic() + seconds
        try:
            # Subscribe before looking, or a change between the two would be missed.
            subscription = self.subscribe(topic, caller)
        except (Busy, RateLimited):
            if done(found := look(None)):
                return found
            raise
        with subscription:
            found = look(None)
            while not done(found) and not self.closed and (changes := subscription.take(deadline - time.monotonic())):
                found = look(changes[-1])
        return found
