"""Splits players into tables of three or more by swapping them, since no matching algorithm covers such tables.

Players are numbers here. A round's groups are the players of each of its tables.
"""

import math
from collections.abc import Sequence
from copy import deepcopy
from itertools import combinations, permutations, product
from random import Random

Groups = list[list[int]]
Costs = Sequence[Sequence[int]]
"""For each two players, the cost of seating them together."""

_SWAPS_TRIED = 150_000
_HOTTEST, _COLDEST = 0.6, 0.15


def spread(rounds: Sequence[Groups], met_before: Costs) -> list[Groups]:
    """Regroups each round by simulated annealing, to lower the sum of the squares of how often each two players meet.

    It tries a fixed number of swaps and returns the best that it found, so the same input gives the same groups.
    """
    schedule, met = deepcopy(list(rounds)), [list(row) for row in met_before]
    for group in (group for groups in schedule for group in groups):
        for one, other in permutations(group, 2):
            met[one][other] += 1
    tables, seats, random = len(schedule[0]), len(schedule[0][0]), Random(0).random
    best, excess = deepcopy(schedule), _excess(met)
    least = excess
    for tried in range(_SWAPS_TRIED if tables > 1 else 0):
        if not least:
            break
        groups, first = schedule[int(random() * len(schedule))], int(random() * tables)
        here, there = groups[first], groups[(first + 1 + int(random() * (tables - 1))) % tables]
        i, j = int(random() * seats), int(random() * seats)
        change = _change(here, there, i, j, met) + 2 * (seats - 1)
        if change <= 0 or random() < math.exp(-change / (_HOTTEST + (_COLDEST - _HOTTEST) * tried / _SWAPS_TRIED)):
            _swap_meetings(here, there, i, j, met)
            excess += change
            if excess < least:
                best, least = deepcopy(schedule), excess
    return best


def descend(groups: Groups, costs: Costs) -> Groups:
    """Swaps players between the tables of one round for as long as that lowers the cost."""
    groups, improved = deepcopy(groups), True
    while improved:
        improved = False
        for here, there in combinations(groups, 2):
            for i, j in product(range(len(here)), repeat=2):
                if _change(here, there, i, j, costs) < 0:
                    here[i], there[j], improved = there[j], here[i], True
    return groups


def _excess(met: Costs) -> int:
    """Half of the amount by which the sum of squares exceeds that of meetings which are spread perfectly."""
    counts = [met[one][other] for one, other in combinations(range(len(met)), 2)]
    each, more = divmod(sum(counts), len(counts))
    return (sum(count**2 for count in counts) - len(counts) * each**2 - more * (2 * each + 1)) // 2


def _change(here: Sequence[int], there: Sequence[int], i: int, j: int, costs: Costs) -> int:
    """The costs of the pairs that swapping `here[i]` and `there[j]` makes, less those of the pairs that it parts."""
    one, other = here[i], there[j]
    of_one, of_other, change = costs[one], costs[other], 0
    for player in here:
        if player != one:
            change += of_other[player] - of_one[player]
    for player in there:
        if player != other:
            change += of_one[player] - of_other[player]
    return change


def _swap_meetings(here: list[int], there: list[int], i: int, j: int, met: list[list[int]]) -> None:
    for group, leaving, coming in ((here, here[i], there[j]), (there, there[j], here[i])):
        for player in group:
            if player != leaving:
                met[player][leaving] = met[leaving][player] = met[leaving][player] - 1
                met[player][coming] = met[coming][player] = met[coming][player] + 1
    here[i], there[j] = there[j], here[i]
