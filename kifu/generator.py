"""The random generator that a bot is given."""

from bisect import bisect
from collections.abc import MutableSequence, Sequence
from itertools import accumulate
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


class Generator(Random):
    """A `random.Random` whose everyday methods give the same results on every version of Python.

    Python promises that of `random()` alone, so these are built on it: `randrange`, `randint`, `choice`, `choices`,
    `sample` and `shuffle`. `uniform` and `getrandbits` are safe too. Avoid the rest, such as `gauss`.
    """

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        return self.choice(range(start) if stop is None else range(start, stop, step))

    def randint(self, a: int, b: int) -> int:
        return self.choice(range(a, b + 1))

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[int(self.random() * len(seq))]

    def choices(  # type: ignore[override]
        self,
        population: Sequence[T],
        weights: Sequence[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[T]:
        totals = cum_weights if weights is None else list(accumulate(weights))
        if totals is None:
            return [self.choice(population) for _ in range(k)]
        return [population[bisect(totals, self.random() * totals[-1], 0, len(totals) - 1)] for _ in range(k)]

    def sample(self, population: Sequence[T], k: int) -> list[T]:  # type: ignore[override]
        pool = list(population)
        if not 0 <= k <= len(pool):
            raise ValueError("The sample is negative, or larger than the population.")
        for i in range(k):
            j = i + int(self.random() * (len(pool) - i))
            pool[i], pool[j] = pool[j], pool[i]
        return pool[:k]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        random = self.random
        for i in range(len(x) - 1, 0, -1):
            j = int(random() * (i + 1))
            x[i], x[j] = x[j], x[i]
