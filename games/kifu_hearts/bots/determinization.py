"""Samples determinizations: deals of the unseen cards that agree with a seat's observation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import factorial, prod
from random import Random

import numpy as np

from kifu_hearts.bots.batch import Ints
from kifu_hearts.bots.bits import BIT, EVERY_CARD, HEARTS, OPENING_LEAD, PENALTIES, SUIT_OF, bits, each
from kifu_hearts.bots.observation import HeartsObservation, hand_of, public_state, tricks_of
from kifu_hearts.bots.sampling import resampled, shuffled
from kifu_hearts.rules import PASS_OFFSET
from kifu_hearts.state import SEATS

Seats = tuple[int, ...]
Counts = tuple[int, ...]


def fitting_deals(observation: HeartsObservation, number: int, rng: Random) -> Ints:
    """Random deals of the unplayed cards, with a column for each seat. All that the rules allow are equally likely.

    Cards that the same seats could hold form a group. An allocation says how many cards of each group go to each seat.
    There are few allocations, so each is listed with the number of deals that have it. A sample picks one by that
    weight and shuffles the groups, so no sample is ever rejected.
    """
    possible, groups = _possible(observation), defaultdict[Seats, list[int]](list)
    for card in each(public_state(observation).unplayed):
        groups[tuple(seat for seat in range(SEATS) if card & possible[seat])].append(card)
    # The group that most seats could hold goes last, because the room left in each hand then fixes its counts.
    holders = sorted(groups, key=len)
    room = tuple(seat.hand_size for seat in observation.state.seats)
    allocations = list(_allocations([(len(groups[seats]), seats) for seats in holders], room))
    weights = np.array([_deals_with(allocation) for allocation in allocations])
    counts = np.array(allocations)[resampled(weights, number, rng)]
    hands = np.zeros((number, SEATS), np.int64)
    for place, seats in enumerate(holders):
        cards = np.array(groups[seats], np.int64)
        if len(seats) == 1:
            hands[:, seats[0]] |= cards.sum()
            continue
        dealt = np.pad(shuffled(cards, number, rng).cumsum(axis=1), ((0, 0), (1, 0)))
        hands |= np.diff(np.take_along_axis(dealt, counts[:, place].cumsum(axis=1), axis=1), prepend=0)
    return hands


def _deals_with(allocation: Sequence[Counts]) -> int:
    return prod(factorial(sum(counts)) // prod(map(factorial, counts)) for counts in allocation)


def _possible(observation: HeartsObservation) -> list[int]:
    """For each seat, the cards that it could hold."""
    state, hand, given = observation.state, hand_of(observation), bits(observation.state.passed or ())
    possible = [EVERY_CARD ^ hand ^ given] * SEATS
    possible[(observation.seat + PASS_OFFSET[state.direction]) % SEATS] |= given
    played = 0
    for plays in tricks_of(state):
        lead = BIT[plays[0].card]
        led = SUIT_OF[lead]
        if led == HEARTS and not played & HEARTS:
            possible[plays[0].seat] &= HEARTS
        for play in plays[1:]:
            card = BIT[play.card]
            if not card & led:
                possible[play.seat] &= ~led
            if lead == OPENING_LEAD and card & PENALTIES:
                possible[play.seat] &= PENALTIES
        played |= bits(play.card for play in plays)
    possible[observation.seat] = hand
    return possible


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
