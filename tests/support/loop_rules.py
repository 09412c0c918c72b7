"""Holds requests in tests to the event loop's rule: whatever can block must be offloaded."""

from contextlib import contextmanager

from domain.scheduling import Scheduler, scheduler, set_scheduler


class _LikeTheLoop(Scheduler):
    may_block = False

    def offload(self, work, pool="lookups"):
        with _scheduled_by(_LikeAPool()):
            return work()


class _LikeAPool(Scheduler):
    def sleep(self, signal, seconds):
        raise AssertionError("A request that waits would hold a thread. Its route must run on the loop.")


@contextmanager
def _scheduled_by(other):
    before = scheduler()
    set_scheduler(other)
    try:
        yield
    finally:
        set_scheduler(before)


class _Body:
    def __init__(self, chunks):
        self._chunks, self.close = iter(chunks), getattr(chunks, "close", lambda: None)

    def __iter__(self):
        return self

    def __next__(self):
        with _scheduled_by(_LikeTheLoop()):
            return next(self._chunks)


def as_on_the_loop(wsgi_app):
    def serve(environ, start_response):
        with _scheduled_by(_LikeTheLoop()):
            return _Body(wsgi_app(environ, start_response))

    return serve
