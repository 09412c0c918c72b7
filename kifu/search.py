"""The search that strong bots share: try each candidate in the same guesses at what is hidden, and keep the best.

A bot supplies three things:

- **Candidates**, most promising first and with equivalent ones left out. The first wins ties, so make it the basic
  bot's action. A candidate may be anything, such as a plan for a whole turn whose first action is then played.
- **A sampler**, which gives a determinization: every hidden thing filled in at random, in keeping with all that the
  seat has seen.
- **A value** of a candidate in a determinization, higher being better for the seat: a playout, or a few turns of one
  and then an estimate. It must leave the determinization as it was. If it needs luck, draw that in the sampler (the
  deck's order, a seed), so that all candidates meet the same luck.

The search reads no clock, so the same observation and generator give the same move on a machine of any speed.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

Candidate = TypeVar("Candidate")
Determinization = TypeVar("Determinization")

# With fewer trials than this for each candidate, the comparison would be noise.
_TRIALS_PER_CANDIDATE = 10


def best(
    candidates: Sequence[Candidate],
    sample: Callable[[], Determinization],
    value: Callable[[Determinization, Candidate], float],
    trials: int,
    head_starts: Sequence[float] = (),
) -> Candidate:
    """The candidate with the highest total value, by sequential halving, in at most `trials` calls of `value`.

    The trials are shared equally among rounds, and each round drops the worse half of the candidates. Of a long list
    only the first `trials // 10` take part. `head_starts` are added once to the totals of the first candidates: a rule
    of thumb then stands against a few noisy samples, and gives way to many.
    """
    admitted = min(len(candidates), trials, max(2, trials // _TRIALS_PER_CANDIDATE))
    if admitted < 2:
        return candidates[0]
    totals = [*head_starts, *[0.0] * admitted][:admitted]
    remaining = list(range(admitted))
    for rounds_left in range((admitted - 1).bit_length(), 0, -1):
        for _ in range(max(1, trials // rounds_left // len(remaining))):
            determinization = sample()
            for place in remaining:
                totals[place] += value(determinization, candidates[place])
            trials -= len(remaining)
        remaining = sorted(remaining, key=lambda place: (-totals[place], place))[: (len(remaining) + 1) // 2]
    return candidates[remaining[0]]
