"""Ranks the sets of three cards that a hand could pass."""

from functools import cache
from itertools import product
from math import sqrt

from kifu_hearts.bots.bits import CLUBS, DIAMONDS, HEARTS, OVER_QUEEN, QUEEN, SPADES, SUITS, each, rank
from kifu_hearts.rules import PASSED_CARDS

_COUNTS_BY_SUIT = tuple(
    counts for counts in product(range(PASSED_CARDS + 1), repeat=len(SUITS)) if sum(counts) == PASSED_CARDS
)

# The weights in this module are roughly in points, and were tuned by self-play.
_PER_RANK = {CLUBS: 0.12, DIAMONDS: 0.12, HEARTS: 0.16}
_VOID = {CLUBS: 0.6, DIAMONDS: 0.2, HEARTS: -0.3}


def ranked_passes(hand: int) -> list[tuple[float, int]]:
    """Pairs of the risk left in the hand and the cards passed, lowest risk first.

    Only passes that take the most dangerous cards of each suit are listed.
    """
    clubs, diamonds, hearts, spades = (_passes_of_suit(hand & suit, suit) for suit in SUITS)
    ways = []
    for c, d, h, s in _COUNTS_BY_SUIT:
        if c < len(clubs) and d < len(diamonds) and h < len(hearts) and s < len(spades):
            risk = clubs[c][0] + diamonds[d][0] + hearts[h][0] + spades[s][0]
            ways.append((risk, clubs[c][1] | diamonds[d][1] | hearts[h][1] | spades[s][1]))
    return sorted(ways)


@cache
def _passes_of_suit(held: int, suit: int) -> tuple[tuple[float, int], ...]:
    """The risk left in a suit and the cards passed, for passing none of its cards, then one, and so on."""
    worst = sorted(each(held), key=lambda card: (card == QUEEN, card), reverse=True)[:PASSED_CARDS]
    choices = [sum(worst[:count]) for count in range(len(worst) + 1)]
    return tuple((_risk(held ^ passed, suit), passed) for passed in choices)


def _risk(held: int, suit: int) -> float:
    """Estimate the points that holding these cards of a suit will cost.

    A high card costs more when there are few lower cards to play in its place.
    """
    if suit == SPADES:
        if held & QUEEN:
            return 11 * _power(0.6, held.bit_count() - 1)
        return 4 * _power(0.65, (held & ~OVER_QUEEN).bit_count()) * sqrt((held & OVER_QUEEN).bit_count())
    exposed = sum(max(0, rank(card) - 2 * (guards + 1)) for guards, card in enumerate(each(held)))
    return _PER_RANK[suit] * exposed - _VOID[suit] * _power(0.5, held.bit_count())


def _power(base: float, exponent: int) -> float:
    """Raise to a power by repeated multiplication, because `**` on floats differs between platforms in its last bit."""
    result = 1.0
    for _ in range(exponent):
        result *= base
    return result
