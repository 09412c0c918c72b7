"""Samples determinizations: deals of the unseen cards that agree with a seat's observation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import factorial, prod
from random import Random

from kifu_hearts.bots.bits import (
    BIT,
    EVERY_CARD,
    HEARTS,
    OPENING_LEAD,
    PENALTIES,
    QUEEN,
    SPADES,
    SUIT_OF,
    bits,
    each,
)
from kifu_hearts.bots.observation import HeartsObservation, hand_of, public_state, tricks_of
from kifu_hearts.rules import PASS_OFFSET
from kifu_hearts.state import SEATS

# Multiplies the odds that a seat holds the queen of spades, each time that it could have discarded her and did not.
# It is above 0 because people do keep her, to shoot the moon or to give her to a particular rival.
QUEEN_KEPT_ODDS = 0.1

Seats = tuple[int, ...]
Counts = tuple[int, ...]


class Sampler:
    """Samples the deals that fit an observation, uniformly except for a weight on who holds the queen of spades.

    Cards that the same seats could hold form a group. An allocation says how many cards of each group go to each seat.
    There are few allocations, so each is listed with the number of deals that have it. A sample picks one by that
    weight and shuffles the groups, so no sample is ever rejected.
    """

    def __init__(self, observation: HeartsObservation) -> None:
        possible, queen_odds = _inferences(observation)
        groups: dict[tuple[bool, Seats], list[int]] = defaultdict(list)
        for card in each(public_state(observation).unplayed):
            groups[card == QUEEN, tuple(seat for seat in range(SEATS) if card & possible[seat])].append(card)
        # The group that most seats could hold goes last, because the room left in each hand then fixes its counts.
        kinds = sorted(groups, key=lambda kind: (not kind[0], len(kind[1])))
        self._groups = [groups[kind] for kind in kinds]
        room = tuple(seat.hand_size for seat in observation.state.seats)
        self._allocations = list(_allocations([(len(groups[kind]), kind[1]) for kind in kinds], room))
        self._cumulative = list(accumulate(self._weight(allocation, queen_odds) for allocation in self._allocations))

    def sample(self, rng: Random) -> list[int]:
        """A random deal, as one set of cards for each seat."""
        (allocation,) = rng.choices(self._allocations, cum_weights=self._cumulative)
        hands = [0] * SEATS
        for group, counts in zip(self._groups, allocation, strict=True):
            cards = group if len(group) in counts else sorted(group, key=lambda _: rng.random())
            dealt = 0
            for seat, count in enumerate(counts):
                if count:
                    hands[seat] |= sum(cards[dealt : dealt + count])
                    dealt += count
        return hands

    def _weight(self, allocation: Sequence[Counts], queen_odds: Sequence[float]) -> float:
        deals = prod(factorial(sum(counts)) // prod(map(factorial, counts)) for counts in allocation)
        return deals * (queen_odds[allocation[0].index(1)] if self._groups[0] == [QUEEN] else 1.0)


def _inferences(observation: HeartsObservation) -> tuple[list[int], list[float]]:
    """For each seat, the cards that it could hold, and the relative odds that it holds the queen of spades."""
    state, hand, given = observation.state, hand_of(observation), bits(observation.state.passed or ())
    possible, queen_odds = [EVERY_CARD ^ hand ^ given] * SEATS, [1.0] * SEATS
    possible[(observation.seat + PASS_OFFSET[state.direction]) % SEATS] |= given
    played = 0
    for plays in tricks_of(state):
        lead = top = BIT[plays[0].card]
        led = SUIT_OF[lead]
        if led == HEARTS and not played & HEARTS:
            possible[plays[0].seat] &= HEARTS
        for play in plays[1:]:
            card = BIT[play.card]
            if card & led:
                top = max(top, card)
            else:
                possible[play.seat] &= ~led
            if lead == OPENING_LEAD:
                possible[play.seat] &= PENALTIES if card & PENALTIES else EVERY_CARD
            elif not card & led or (led == SPADES and card < top and top > QUEEN):
                queen_odds[play.seat] *= QUEEN_KEPT_ODDS
        played |= bits(play.card for play in plays)
    possible[observation.seat] = hand
    return possible, queen_odds


def _allocations(groups: Sequence[tuple[int, Seats]], room: Counts) -> Iterator[tuple[Counts, ...]]:
    """Every way to fill the hands, as the number of cards of each group that go to each seat."""
    if not groups:
        yield ()
        return
    size, seats = groups[0]
    for counts in _splits(size, tuple(space if seat in seats else 0 for seat, space in enumerate(room))):
        left = tuple(space - count for space, count in zip(room, counts, strict=True))
        yield from ((counts, *rest) for rest in _allocations(groups[1:], left))


def _splits(size: int, room: Counts) -> Iterator[Counts]:
    if not room:
        yield ()
        return
    for first in range(max(0, size - sum(room[1:])), min(size, room[0]) + 1):
        yield from ((first, *rest) for rest in _splits(size - first, room[1:]))
