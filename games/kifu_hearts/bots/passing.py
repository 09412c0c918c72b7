"""Which three cards to pass."""

from functools import cache
from itertools import product
from math import sqrt

from kifu_hearts.bots.bits import CLUBS, DIAMONDS, HEARTS, OVER_QUEEN, QUEEN, SPADES, SUITS, each, rank
from kifu_hearts.rules import PASSED_CARDS

_SHARES = tuple(share for share in product(range(PASSED_CARDS + 1), repeat=len(SUITS)) if sum(share) == PASSED_CARDS)

# Like the other weights here these are roughly in points, and were tuned by self-play.
_PER_RANK = {CLUBS: 0.12, DIAMONDS: 0.12, HEARTS: 0.16}
_VOID = {CLUBS: 0.6, DIAMONDS: 0.2, HEARTS: -0.3}


def passes(hand: int) -> list[tuple[float, int]]:
    """Each way to give up the worst cards of some suits, after the burden that it leaves; the lightest first."""
    clubs, diamonds, hearts, spades = (_sheddings(hand & suit, suit) for suit in SUITS)
    ways = []
    for c, d, h, s in _SHARES:
        if c < len(clubs) and d < len(diamonds) and h < len(hearts) and s < len(spades):
            burden = clubs[c][0] + diamonds[d][0] + hearts[h][0] + spades[s][0]
            ways.append((burden, clubs[c][1] | diamonds[d][1] | hearts[h][1] | spades[s][1]))
    return sorted(ways)


@cache
def _sheddings(held: int, suit: int) -> tuple[tuple[float, int], ...]:
    """The burden left and the cards given, for giving none of a suit, then one, and so on."""
    worst = sorted(each(held), key=lambda card: (card == QUEEN, card), reverse=True)[:PASSED_CARDS]
    gifts = [sum(worst[:count]) for count in range(len(worst) + 1)]
    return tuple((_burden(held ^ gift, suit), gift) for gift in gifts)


def _burden(held: int, suit: int) -> float:
    """A high card is a danger in so far as there are few lower ones to play in its place."""
    if suit == SPADES:
        if held & QUEEN:
            return 11 * 0.6 ** (held.bit_count() - 1)
        return 4 * 0.65 ** (held & ~OVER_QUEEN).bit_count() * sqrt((held & OVER_QUEEN).bit_count())
    exposed = sum(max(0, rank(card) - 2 * (guards + 1)) for guards, card in enumerate(each(held)))
    return _PER_RANK[suit] * exposed - _VOID[suit] * 0.5 ** held.bit_count()
