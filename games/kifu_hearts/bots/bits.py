"""Sets of cards as integers, with one bit for each card.

The bits are in standard order, so within a suit a higher card is a larger number.
"""

from collections.abc import Iterable

from kifu_hearts.cards import DECK, QUEEN_OF_SPADES, RANKS, TWO_OF_CLUBS, Cards

BIT = {card: 1 << index for index, card in enumerate(DECK)}
NAME = {bit: card for card, bit in BIT.items()}

EVERY_CARD = sum(NAME)
SUITS = CLUBS, DIAMONDS, HEARTS, SPADES = tuple(((1 << len(RANKS)) - 1) << len(RANKS) * index for index in range(4))
SUIT_OF = {bit: suit for suit in SUITS for bit in NAME if bit & suit}
# The highest card of a set, indexed by the set's `bit_length()`.
HIGHEST = (0, *NAME)

OPENING_LEAD = BIT[TWO_OF_CLUBS]
QUEEN = BIT[QUEEN_OF_SPADES]
OVER_QUEEN = BIT["KS"] | BIT["AS"]
UNDER_QUEEN = SPADES & (QUEEN - 1)
PENALTIES = HEARTS | QUEEN


def bits(cards: Iterable[str]) -> int:
    return sum(BIT[card] for card in cards)


def each(cards: int) -> list[int]:
    """The cards of a set, one bit each, lowest first."""
    found = []
    while cards:
        found.append(card := cards & -cards)
        cards ^= card
    return found


def names(cards: int) -> Cards:
    return tuple(NAME[card] for card in each(cards))


def lowest(cards: int) -> int:
    return cards & -cards


def highest(cards: int) -> int:
    return HIGHEST[cards.bit_length()]


def rank(card: int) -> int:
    """The card's rank, from 0 for a two to 12 for an ace."""
    return (card.bit_length() - 1) % len(RANKS)
