"""kombu's `memory://` transport, with workers that sleep until a task comes and do not poll for one."""

from typing import Any

from kombu.transport import memory

_WAIT_SECONDS = 1.0


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        # Each worker has one queue, so waiting on it keeps no other waiting.
        return self._queue_for(queue).get(timeout=_WAIT_SECONDS)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = None
