"""The times of day at which a simulated person looks at a table. Moments are in days since a midnight."""

from bisect import bisect_left
from random import Random
from typing import Self

from msgspec import Struct

WAKING_FROM, WAKING_FOR = 7 / 24, 16 / 24


class Routine(Struct, frozen=True):
    """A person's looks, which are at the same times every day."""

    times: tuple[float, ...]

    @classmethod
    def drawn(cls, looks: int, rng: Random) -> Self:
        """Divides the waking day into `looks` equal parts, and puts one look at a random time in each."""
        return cls(tuple(WAKING_FROM + WAKING_FOR * (part + rng.random()) / looks for part in range(looks)))

    def next_look(self, moment: float) -> float:
        """Returns the first look at or after `moment`."""
        day = int(moment)
        index = bisect_left(self.times, moment, key=lambda time: day + time)
        return day + self.times[index] if index < len(self.times) else day + 1 + self.times[0]


def starting_moment(rng: Random) -> float:
    """Returns a random waking moment of the first day."""
    return WAKING_FROM + WAKING_FOR * rng.random()
