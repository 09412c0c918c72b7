"""Describes a batch of decisions to the policy networks, from only what the seat to move knows."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kifu_hearts.bots import feature_tables as tables
from kifu_hearts.bots.batch import NOBODY, SEVERAL, SUIT_SETS, Batch, Ints, count
from kifu_hearts.bots.bits import CLUBS, EVERY_CARD, HEARTS, OPENING_LEAD, OVER_QUEEN, QUEEN, SUITS, highest, lowest
from kifu_hearts.cards import DECK, RANKS
from kifu_hearts.state import SEATS

Floats = NDArray[np.float32]
Kind = Literal["pass", "lead", "follow"]

_TWOS, _ACES = sum(map(lowest, SUITS)), sum(map(highest, SUITS))
_SUIT_SHIFTS = np.arange(len(SUITS))[:, None] * len(RANKS)
_SUIT_AT = np.arange(len(DECK)) // len(RANKS)
_KIND_AT = _SUIT_AT + (1 << np.arange(len(DECK)) >= QUEEN) + (1 << np.arange(len(DECK)) > QUEEN)
# `Batch.taker` as each seat sees it, counting seats from itself.
_TAKER_FROM = np.array(
    [[*((taker - seat) % SEATS for taker in range(SEATS)), NOBODY, SEVERAL] for seat in range(SEATS)]
)


class Choices(NamedTuple):
    """Decisions of one kind, and their candidates. The candidates of a decision are together, lowest card first."""

    kind: Kind
    situations: Floats
    """A row of features for each decision."""
    starts: Ints
    """For each decision, the place of its first candidate."""
    candidates: Floats
    """A row of features for each candidate."""
    cards: Ints
    decisions: Ints
    """For each candidate, the place of its decision."""


def distinct(cards: Ints, live: Ints) -> Ints:
    """`cards` with only the lowest of each run of equals, which have no `live` card between them and cost the same."""
    plain, gaps = cards & ~(QUEEN | OPENING_LEAD), EVERY_CARD & ~_ACES & ~live
    # The addition carries each card's bit up through the gap above it, to the next live card.
    repeats: Ints = (plain << 1 & ~_TWOS) + gaps & plain
    return cards & ~repeats


def pass_choices(hand: Ints, keenness: Ints, offset: Ints, chosen: int) -> Choices:
    """The choice of one more card to pass, `offset` seats on, from a hand that has given up `chosen` already."""
    others, options = EVERY_CARD ^ hand, distinct(hand, np.full_like(hand, EVERY_CARD))
    progress = progress_rows(hand, others, np.full_like(hand, NOBODY), keenness, 0)
    situations = [*suit_rows(hand, others), progress, tables.PASSING(offset, chosen)]
    found = _Candidates(options, hand, others)
    return found.choices("pass", situations, found.card_rows())


def play_choices(batch: Batch, rows: Ints, options: Ints) -> Choices:
    """The choice among the cards `options`, in each of the deals `rows`."""
    seat, trick, to_come = batch.seat[rows], batch.trick[rows], SEATS - 1 - batch.played % SEATS
    cells = rows * SEATS + seat
    hand, taker = batch.hands.take(cells), _TAKER_FROM[seat, batch.taker[rows]]
    others = batch.unplayed[rows] ^ hand
    voids = batch.voids[rows] * 0x10001 >> 4 * seat + 4 & 0xFFF
    progress = progress_rows(hand, others, taker, batch.keenness.take(cells), batch.played // SEATS)
    situations = [*suit_rows(hand, others), progress, tables.VOIDS(voids)]

    found = _Candidates(options, hand, others)
    decision, cards = found.decisions, found.cards
    if leads := to_come == SEATS - 1:
        led, top = found.suits, np.zeros_like(cards)
    else:
        led, top, winner = batch.led[rows], batch.top[rows], (batch.winner[rows] - seat) % SEATS
        void = hand & SUIT_SETS[led] == 0
        situations.append(tables.TRICK(taker, winner, led, count(trick & HEARTS), trick & QUEEN > 0, void, to_come))
        led, top = led[decision], top[decision]
    follows, after = found.suits == led, trick[decision] | cards
    wins, theirs = follows & (cards > top), found.others & SUIT_SETS[led]
    under_winner = theirs & np.where(wins, cards, top) - 1
    effects = tables.EFFECT(
        taker[decision],
        tables.DISCARDS - follows - wins,
        np.minimum(count(under_winner), 9),
        np.minimum(count(theirs ^ under_winner), 5),
        np.maximum(2 * (after & QUEEN > 0), after & HEARTS > 0),
        follows & ((found.options & top - 1) >> found.places == 1) & ~wins,
        voids[decision] >> led & 0x111 >> 4 * (SEATS - 1 - to_come) > 0,
        to_come,
    )
    return found.choices("lead" if leads else "follow", situations, [*found.card_rows(), effects])


def suit_rows(hand: Ints, others: Ints) -> Ints:
    """The rows of `tables.SUIT` for a hand, with one line for each suit."""
    return _suit_row(hand >> _SUIT_SHIFTS, others >> _SUIT_SHIFTS)


def progress_rows(hand: Ints, others: Ints, taker: Ints, keenness: Ints, tricks: int) -> Ints:
    hearts_gone, my_high, their_high = count(HEARTS & ~(hand | others)), hand & OVER_QUEEN, others & OVER_QUEEN
    return tables.PROGRESS(
        taker, hearts_gone, _queen(hand, others), count(my_high), count(their_high), keenness, tricks
    )


def looked_up(rows: Sequence[Ints]) -> Floats:
    """The features in the given rows of the tables, side by side."""
    features = tables.ROWS.take(np.array(rows).T, axis=0)
    return features.reshape(-1, len(rows) * tables.WIDTH).astype(np.float32)


class _Candidates:
    """The cards of many sets of options, one by one, each with its decision's hand."""

    def __init__(self, options: Ints, hand: Ints, others: Ints) -> None:
        flags = np.unpackbits(options.astype("<i8").view(np.uint8), bitorder="little")
        found, sizes = np.flatnonzero(flags.view(bool)), count(options)
        self.decisions, self.places, self.starts = found >> 6, found & 63, sizes.cumsum() - sizes
        self.cards, self.suits = 1 << self.places, _SUIT_AT[self.places]
        self.options, self.hand, self.others = options[self.decisions], hand[self.decisions], others[self.decisions]

    def card_rows(self) -> list[Ints]:
        """The rows that describe each card, and what the hand would have left of its suit."""
        suit, shift, below = SUIT_SETS[self.suits], self.suits * len(RANKS), self.cards - 1
        theirs, mine = self.others & suit, self.options & suit
        lower, higher, queen = count(theirs & below), count(theirs & ~below), _queen(self.hand, self.others)
        card = tables.CARD(_KIND_AT[self.places], lower, higher, mine & below == 0, mine >> self.places == 1, queen)
        return [card, _suit_row((self.hand ^ self.cards) >> shift, theirs >> shift)]

    def choices(self, kind: Kind, situations: Sequence[Ints], candidates: Sequence[Ints]) -> Choices:
        return Choices(kind, looked_up(situations), self.starts, looked_up(candidates), self.cards, self.decisions)


def _queen(hand: Ints, others: Ints) -> Ints:
    return np.where(hand & QUEEN, tables.QUEEN_MINE, np.where(others & QUEEN, tables.QUEEN_THEIRS, tables.QUEEN_GONE))


def _suit_row(mine: Ints, theirs: Ints) -> Ints:
    """The row of `tables.SUIT` for the suit in the lowest bits of two sets."""
    digits = _BASE_THREE.take(theirs & CLUBS) + 2 * _BASE_THREE.take(mine & CLUBS)
    return tables.SUIT(_PATTERNS.take(digits).astype(np.int64))


def _patterns() -> tuple[Ints, NDArray[np.int16]]:
    """Each set of one suit read as a number in base three, and the pattern of `tables.SUIT` for each such number.

    A digit is 0 for a card that has been played, 1 for another seat's, and 2 for this seat's.
    """
    base_three, patterns = np.zeros(1, np.int64), np.ones(1, np.int16)
    for _ in RANKS:
        base_three = np.concatenate([base_three, base_three + len(patterns)])
        patterns = np.concatenate([patterns, 2 * patterns, 2 * patterns + 1])
    return base_three, patterns


_BASE_THREE, _PATTERNS = _patterns()
