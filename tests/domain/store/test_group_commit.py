from threading import Event

import pytest
from eventsourcing.persistence import IntegrityError, OperationalError

from domain.store.group_commit import GroupCommitRecorder


class SlowDisk:
    def __init__(self):
        self.transactions, self.syncing, self.synced = [], Event(), Event()

    def insert_events(self, events, parents):
        self.syncing.set()
        self.synced.wait()
        if "taken" in events or "disk full" in events:
            raise IntegrityError if "taken" in events else OperationalError
        self.transactions.append(events)


def written_behind_a_slow_write(*writes):
    """Each transaction that was stored, and the kind of error that each of `writes` got."""
    disk = SlowDisk()
    recorder = GroupCommitRecorder(disk)
    recorder.queue_events(["slow"], {})
    disk.syncing.wait()
    futures = [recorder.queue_events(events, {}) for events in writes]
    assert not any(future.done() for future in futures)
    disk.synced.set()
    errors = [future.exception() and type(future.exception()) for future in futures]
    return disk.transactions[1:], errors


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
