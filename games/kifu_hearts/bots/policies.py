"""Rules of thumb for playing a card, quick enough to run in every playout.

A habit is told only what its seat knows: the cards it may play (`legal`), the other seats' cards all together (`out`),
the open `trick` with its winning card (`top`), and the suits that somebody has failed to follow (`shown_out`).
"""

from collections.abc import Callable, Sequence
from math import comb, inf

from kifu_hearts.bots.bits import (
    HEARTS,
    OPENER,
    OVER_QUEEN,
    PENALTIES,
    QUEEN,
    SUIT_OF,
    SUITS,
    UNDER_QUEEN,
    highest,
    lowest,
)
from kifu_hearts.cards import POINTS, QUEEN_OF_SPADES
from kifu_hearts.state import SEATS

Habit = Callable[[int, int, int, int, int], int]

# While the others hold this many cards of a suit, everyone is likely to follow it.
SAFE_TO_TAKE, SAFE_TO_LEAD_HIGH, SAFE_ONCE_QUEEN_IS_GONE = 7, 9, 7
# One seat with all the points looks like a try for the moon: at this many hearts, or this many points with the queen.
ALARMING_HEARTS, ALARMING_POINTS = 5, 15


def _chance_to_win(lower: int, higher: int) -> float:
    """That a card takes the trick, given how many of its suit are out, if the three others duck when they can."""

    def cannot_duck(seats: int) -> float:
        rest = 3 - seats
        return comb(3, seats) * sum((-1) ** k * comb(rest, k) * ((rest - k) / 3) ** lower for k in range(rest + 1))

    return sum(cannot_duck(seats) * ((3 - seats) / 3) ** higher for seats in range(4))


_WINS = tuple(tuple(_chance_to_win(lower, higher) for higher in range(13)) for lower in range(13))


def careful(legal: int, out: int, trick: int, top: int, shown_out: int) -> int:
    """Take as few points as possible. The weights in here were tuned by self-play."""
    if not trick:
        return _lead(legal, out, shown_out)
    if legal & SUIT_OF[top]:
        return _follow(legal, out, trick, top, shown_out)
    return _discard(legal, out)


def shooting(legal: int, out: int, trick: int, top: int, shown_out: int) -> int:
    """Take every point: give up the losers while tricks are clean, and keep the hearts for last."""
    if not trick:
        masters = _masters(legal, out)
        return lowest(masters & ~PENALTIES or masters) or highest(legal & ~PENALTIES or legal)
    if not legal & SUIT_OF[top]:
        return _weakest(legal & ~PENALTIES or legal, out)
    clean = not trick & PENALTIES and (trick & OPENER or trick.bit_count() == SEATS - 1)
    return highest(legal) if highest(legal) > top and not clean else lowest(legal & ~QUEEN)


def blocking(legal: int, out: int, trick: int, top: int, shown_out: int) -> int:
    """The seat with all the points so far may take this trick too: win a heart, or keep what could win one later."""
    if not trick:
        return lowest(_masters(legal & HEARTS, out)) or _lead(legal, out, shown_out)
    if not legal & SUIT_OF[top]:
        return _weakest(legal & ~PENALTIES or legal, out)
    if trick & PENALTIES and highest(legal) > top:
        return highest(legal)
    return lowest(legal & ~QUEEN)


def spoiling(legal: int, out: int, trick: int, top: int, shown_out: int) -> int:
    """The seat with all the points so far has lost this trick: see that a point goes into it."""
    if legal & HEARTS and not legal & (QUEEN | SUIT_OF[top]):
        return highest(legal & HEARTS)
    return careful(legal, out, trick, top, shown_out)


def moon_threat(taken: Sequence[int]) -> int | None:
    """The seat that seems to be shooting the moon, if one does."""
    most = max(taken)
    alarming = most >= ALARMING_POINTS or ALARMING_HEARTS <= most < POINTS[QUEEN_OF_SPADES]
    return taken.index(most) if alarming and most == sum(taken) else None


def moon_habit(threat: int, taken: Sequence[int], seat: int, trick: int, winner: int) -> Habit:
    """How `seat` plays while `threat` has all the points. With the queen already taken, going on costs it little."""
    if seat == threat:
        return shooting if taken[seat] >= ALARMING_POINTS else careful
    has_played = (seat - threat) % SEATS <= trick.bit_count()
    return spoiling if has_played and winner != threat else blocking


def _lead(legal: int, out: int, shown_out: int) -> int:
    """A card that is unlikely to win, from a short suit; above all a low spade, to drive out the queen."""
    choice, least = 0, inf
    per_card = 0.8 if legal & QUEEN else 0.3
    for suit in SUITS:
        if not (mine := legal & suit):
            continue
        card, theirs = mine & -mine, out & suit
        lower, left = (theirs & card - 1).bit_count(), theirs.bit_count()
        wins = _WINS[lower][left - lower]
        risk = wins * (4.5 if suit & shown_out or left < 4 else 1.5) + per_card * mine.bit_count() - 0.1 * left
        if mine & QUEEN:
            risk += 30 * wins - 3 if card == QUEEN else 4
        elif theirs & QUEEN:
            risk += 10 if card > QUEEN else 1 if mine & OVER_QUEEN else -4
            card = highest(mine & UNDER_QUEEN or mine)
        elif suit & ~(HEARTS | shown_out) and left >= (SAFE_TO_LEAD_HIGH if out & QUEEN else SAFE_ONCE_QUEEN_IS_GONE):
            card = highest(mine)
        if risk < least:
            choice, least = card, risk
    return choice


def _follow(legal: int, out: int, trick: int, top: int, shown_out: int) -> int:
    """Duck with the highest card that can, unless the trick is a cheap chance to be rid of a high one."""
    suit, last = SUIT_OF[top], trick.bit_count() == SEATS - 1
    theirs = out & suit
    if legal & QUEEN and top > QUEEN:
        return QUEEN
    if theirs & QUEEN and not last:
        return highest(legal & (top - 1 | UNDER_QUEEN) or legal)
    legal &= ~QUEEN
    if not trick & PENALTIES:
        left = theirs.bit_count()
        if trick & OPENER or (last and left >= 2) or (left >= SAFE_TO_TAKE and not suit & shown_out):
            return highest(legal)
    if ducks := legal & top - 1:
        return highest(ducks)
    return lowest(legal) if trick & QUEEN and not last else highest(legal)


def _discard(legal: int, out: int) -> int:
    """The queen, then the spades that could catch her, then the top of the suit most likely to win tricks."""
    if legal & QUEEN:
        return QUEEN
    if out & QUEEN and legal & OVER_QUEEN and (legal & UNDER_QUEEN).bit_count() < 4:
        return highest(legal)
    choice, most = 0, -inf
    for suit in SUITS:
        if not (mine := legal & suit):
            continue
        card, theirs = highest(mine), out & suit
        danger = -1.0
        if left := theirs.bit_count():
            under_top, under_all = (theirs & card - 1).bit_count(), (theirs & (mine & -mine) - 1).bit_count()
            danger = _WINS[under_top][left - under_top] + 0.7 * _WINS[under_all][left - under_all]
            danger += (0.5 if suit == HEARTS else -0.5 if theirs & QUEEN else 0) - 0.15 * mine.bit_count()
        if danger > most:
            choice, most = card, danger
    return choice


def _masters(cards: int, out: int) -> int:
    """Those of `cards` that no other seat can beat."""
    masters = 0
    for suit in SUITS:
        masters |= cards & suit & -(1 << (out & suit).bit_length())
    return masters


def _weakest(cards: int, out: int) -> int:
    """The card that the most cards can beat."""
    choice, most = 0, -1
    for suit in SUITS:
        if (card := lowest(cards & suit)) and (higher := (out & suit & -card).bit_count()) > most:
            choice, most = card, higher
    return choice
