"""A simulator that plays many deals in step, as arrays of the sets of cards of `bits`.

Every deal of a batch has had the same number of cards played, so one array operation plays a card in all of them.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kifu_hearts.bots.bits import EVERY_CARD, HEARTS, OPENING_LEAD, PENALTIES, QUEEN, SUITS
from kifu_hearts.cards import ALL_POINTS, DECK, POINTS, QUEEN_OF_SPADES, RANKS
from kifu_hearts.state import SEATS

Ints = NDArray[np.int64]

SUIT_SETS = np.array(SUITS, np.int64)
# The values of `Batch.taker` that are not seats.
NOBODY, SEVERAL = SEATS, SEATS + 1
# The values of `Batch.keenness`. The networks were trained for the first and the last, and the other lies between them.
ORDINARY, HOPEFUL, SHOOTER = range(3)


def count(cards: Ints) -> Ints:
    return np.bitwise_count(cards).astype(np.int64)


def suit_number(card: Ints) -> Ints:
    return count(card - 1) // len(RANKS)


@dataclass
class Batch:
    """Hands of Hearts in progress. Each array has one row for each deal."""

    hands: Ints
    """A column for each seat, as in `keenness` and `taken`."""
    keenness: Ints
    """How keen each seat is to shoot the moon."""
    taken: Ints
    seat: Ints
    unplayed: Ints
    trick: Ints
    top: Ints
    """The card that is winning the open trick. `winner` is the seat that played it, and `led` its suit's number."""
    winner: Ints
    led: Ints
    voids: Ints
    """Bit `4 * seat + suit` is set once that seat has failed to follow that suit."""
    taker: Ints
    """The seat that has taken every point so far, or `NOBODY`, or `SEVERAL`."""
    played: int = 0

    @classmethod
    def opening(cls, hands: Ints, keenness: Ints) -> Self:
        """The deals before their opening lead."""
        trick, top, winner, led, voids = np.zeros((5, len(hands)), np.int64)
        leader, unplayed = (hands & OPENING_LEAD).argmax(axis=1), np.full_like(trick, EVERY_CARD)
        taker = np.full_like(trick, NOBODY)
        return cls(
            hands.copy(), keenness, np.zeros_like(hands), leader, unplayed, trick, top, winner, led, voids, taker
        )

    def __len__(self) -> int:
        return len(self.hands)

    def select(self, rows: Ints) -> Self:
        """A copy of the given deals, which may repeat."""
        return replace(self, **{name: value[rows] for name, value in vars(self).items() if name != "played"})

    @property
    def is_over(self) -> bool:
        return self.played == len(DECK)

    @property
    def cells(self) -> Ints:
        """Where the seat to play is, in the flattened form of an array that has a column for each seat."""
        return np.arange(0, self.hands.size, SEATS) + self.seat

    def legal(self) -> Ints:
        hand = self.hands.take(self.cells)
        if not self.played:
            return hand & OPENING_LEAD
        if not self.played % SEATS:
            return _or_else(np.where(self.unplayed & HEARTS == HEARTS, hand & ~HEARTS, hand), hand)
        discards = _or_else(hand & ~PENALTIES, hand) if self.played < SEATS else hand
        return _or_else(hand & SUIT_SETS[self.led], discards)

    def play(self, cards: Ints) -> None:
        """Play one card in each deal."""
        cells, suit = self.cells, suit_number(cards)
        self.hands.put(cells, self.hands.take(cells) ^ cards)
        self.unplayed = self.unplayed ^ cards
        if self.played % SEATS:
            follows = suit == self.led
            wins = follows & (cards > self.top)
            self.voids = self.voids | ~follows << len(SUITS) * self.seat + self.led
            self.top, self.winner = np.where(wins, cards, self.top), np.where(wins, self.seat, self.winner)
        else:
            self.top, self.winner, self.led = cards, self.seat, suit
        self.trick = self.trick | cards
        self.seat = (self.seat + 1) % SEATS
        self.played += 1
        if not self.played % SEATS:
            self._take_trick()

    def lost(self) -> Ints:
        """The points that each seat loses, once the hands are over."""
        return np.where(self.taker[:, None] < SEATS, ALL_POINTS - self.taken, self.taken)

    def _take_trick(self) -> None:
        points = count(self.trick & HEARTS) + POINTS[QUEEN_OF_SPADES] * (self.trick & QUEEN > 0)
        self.seat, self.trick = self.winner, np.zeros_like(self.trick)
        cells = self.cells
        self.taken.put(cells, self.taken.take(cells) + points)
        alone = (self.taker == NOBODY) | (self.taker == self.winner)
        self.taker = np.where(points > 0, np.where(alone, self.winner, SEVERAL), self.taker)


def _or_else(cards: Ints, otherwise: Ints) -> Ints:
    return np.where(cards > 0, cards, otherwise)
