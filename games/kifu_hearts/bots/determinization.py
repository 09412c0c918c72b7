"""Deals of the unseen cards that agree with all that a seat has seen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import factorial, prod
from random import Random

from kifu_hearts.bots.bits import (
    BIT,
    EVERY_CARD,
    HEARTS,
    OPENER,
    PENALTIES,
    QUEEN,
    SPADES,
    SUIT_OF,
    bits,
    each,
)
from kifu_hearts.bots.spot import HeartsSight, hand_of, spot_of, tricks_of
from kifu_hearts.rules import SEATS_ALONG
from kifu_hearts.state import SEATS

# How much less likely a seat is to hold the queen for each chance to shed her that it has let go. It is never 0: people
# do keep her, to shoot the moon or for a rival.
KEEPS_QUEEN = 0.1

Seats = tuple[int, ...]
Counts = tuple[int, ...]


class Deals:
    """Every deal that fits is equally likely, but for where the queen lies. No draw is ever thrown away.

    Cards that the same seats could hold form a pile. The ways to share the piles out by number are few, so each is
    listed with the number of deals that it stands for; a draw picks one, and shuffles the piles.
    """

    def __init__(self, sight: HeartsSight) -> None:
        possible, queen_odds = _inferences(sight)
        piles: dict[tuple[bool, Seats], list[int]] = defaultdict(list)
        for card in each(spot_of(sight).unplayed):
            piles[card == QUEEN, tuple(seat for seat in range(SEATS) if card & possible[seat])].append(card)
        # The freest pile goes last, where what is left of each hand settles its share.
        kinds = sorted(piles, key=lambda kind: (not kind[0], len(kind[1])))
        self._piles = [piles[kind] for kind in kinds]
        room = tuple(seat.hand_size for seat in sight.state.seats)
        self._sharings = list(_sharings([(len(piles[kind]), kind[1]) for kind in kinds], room))
        self._cumulative = list(accumulate(self._weight(sharing, queen_odds) for sharing in self._sharings))

    def draw(self, dice: Random) -> list[int]:
        """A hand for each seat."""
        (sharing,) = dice.choices(self._sharings, cum_weights=self._cumulative)
        hands = [0] * SEATS
        for pile, counts in zip(self._piles, sharing, strict=True):
            cards = pile if len(pile) in counts else sorted(pile, key=lambda _: dice.random())
            dealt = 0
            for seat, count in enumerate(counts):
                if count:
                    hands[seat] |= sum(cards[dealt : dealt + count])
                    dealt += count
        return hands

    def _weight(self, sharing: Sequence[Counts], queen_odds: Sequence[float]) -> float:
        deals = prod(factorial(sum(counts)) // prod(map(factorial, counts)) for counts in sharing)
        return deals * (queen_odds[sharing[0].index(1)] if self._piles[0] == [QUEEN] else 1.0)


def _inferences(sight: HeartsSight) -> tuple[list[int], list[float]]:
    """For each seat, the cards that it could hold, and the odds that its play leaves for the queen being one."""
    seen, hand, given = sight.state, hand_of(sight), bits(sight.state.passed or ())
    possible, queen_odds = [EVERY_CARD ^ hand ^ given] * SEATS, [1.0] * SEATS
    possible[(sight.seat + SEATS_ALONG[seen.direction]) % SEATS] |= given
    played = 0
    for plays in tricks_of(seen):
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
            if lead == OPENER:
                possible[play.seat] &= PENALTIES if card & PENALTIES else EVERY_CARD
            elif not card & led or (led == SPADES and card < top and top > QUEEN):
                queen_odds[play.seat] *= KEEPS_QUEEN
        played |= bits(play.card for play in plays)
    possible[sight.seat] = hand
    return possible, queen_odds


def _sharings(piles: Sequence[tuple[int, Seats]], room: Counts) -> Iterator[tuple[Counts, ...]]:
    """Each way to fill the hands, as how many cards of each pile go to each seat."""
    if not piles:
        yield ()
        return
    size, seats = piles[0]
    for counts in _splits(size, tuple(space if seat in seats else 0 for seat, space in enumerate(room))):
        left = tuple(space - count for space, count in zip(room, counts, strict=True))
        yield from ((counts, *rest) for rest in _sharings(piles[1:], left))


def _splits(size: int, room: Counts) -> Iterator[Counts]:
    if not room:
        yield ()
        return
    for first in range(max(0, size - sum(room[1:])), min(size, room[0]) + 1):
        yield from ((first, *rest) for rest in _splits(size - first, room[1:]))
