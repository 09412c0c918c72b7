from queue import SimpleQueue
from threading import Event

import pytest

from domain.refusals import Busy, RateLimited
from service.server.fairness import FairPool, Ration

RATION = Ration(queued_in_all=5, queued_a_caller=3, core_share=1, burst_seconds=60)


class Jobs:
    """A pool whose first job, by `ann`, runs until it is released."""

    def __init__(self, **pool):
        self.pool, self.done, self.release = FairPool("test", **pool), SimpleQueue(), Event()
        self.pool.submit("ann", lambda: (self.done.put("began"), self.release.wait()))
        assert self.done.get(timeout=30) == "began"

    def submit(self, *callers):
        for caller in callers:
            self.pool.submit(caller, job := lambda caller=caller: self.done.put(caller))
        return job

    def next(self, count):
        return [self.done.get(timeout=30) for _ in range(count)]


def test_callers_take_turns():
    jobs = Jobs(threads=1, a_caller=1)
    jobs.submit("ann", "ann", "ann", "bo", "cy", "bo")
    jobs.release.set()
    assert jobs.next(6) == ["ann", "bo", "cy", "ann", "bo", "ann"]


def test_one_caller_cannot_take_every_thread():
    jobs = Jobs(threads=2, a_caller=1)
    jobs.submit("ann", "bo")
    assert (jobs.next(1), jobs.done.empty()) == (["bo"], True)
    jobs.release.set()
    assert jobs.next(1) == ["ann"]


def test_a_ration_bounds_each_caller_and_all_and_a_cancelled_job_frees_its_place():
    jobs = Jobs(threads=1, a_caller=1, ration=RATION)
    last = jobs.submit("ann", "ann", "ann")
    with pytest.raises(RateLimited):
        jobs.submit("ann")
    jobs.submit("bo", "bo")
    with pytest.raises(Busy):
        jobs.submit("cy")
    assert jobs.pool.cancel("ann", last)
    jobs.submit("cy")
    jobs.release.set()
    assert jobs.next(5) == ["ann", "bo", "cy", "ann", "bo"]
