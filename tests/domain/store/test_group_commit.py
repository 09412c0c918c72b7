from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from eventsourcing.persistence import IntegrityError, OperationalError

from domain.store.group_commit import GroupCommit
from tests.support.site import eventually


def written_behind_a_slow_write(*writes):
    """Each transaction that was stored, and the kind of error that each of `writes` got."""
    stored, synced = [], Event()

    def store(events):
        synced.wait()
        if "taken" in events or "disk full" in events:
            raise IntegrityError if "taken" in events else OperationalError
        stored.append(events)

    commits, futures = GroupCommit(store), []
    with ThreadPoolExecutor(len(writes) + 1) as pool:
        for events in (["slow"], *writes):
            futures.append(pool.submit(commits.write, events))
            eventually(lambda: len(commits._queue) == len(futures))
        assert not any(future.done() for future in futures)
        synced.set()
    return stored[1:], [future.exception() and type(future.exception()) for future in futures[1:]]


@pytest.mark.parametrize(
    ("writes", "transactions", "errors"),
    [
        ([["a", "b"], ["c"]], [["a", "b", "c"]], [None, None]),
        ([["a"], ["b", "taken"], ["c"]], [["a"], ["c"]], [None, IntegrityError, None]),
        ([["a"], ["disk full"]], [], [OperationalError, OperationalError]),
    ],
    ids=["share one transaction", "do not share a lost race", "all hear of a failure"],
)
def test_writes_that_arrive_together(writes, transactions, errors):
    assert written_behind_a_slow_write(*writes) == (transactions, errors)
