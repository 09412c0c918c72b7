"""The basic bot's policies: rules of thumb that choose a card.

A policy is given only what its seat knows: the cards that it may play (`legal`), the union of the other seats' hands
(`others`), the open `trick` and its winning card (`top`), and the suits that some seat has not followed (`shown_out`).
"""

from collections.abc import Callable, Sequence
from math import comb, inf

from kifu_hearts.bots.bits import (
    HEARTS,
    HIGHEST,
    OPENING_LEAD,
    OVER_QUEEN,
    PENALTIES,
    QUEEN,
    SPADES,
    SUIT_OF,
    SUITS,
    UNDER_QUEEN,
    highest,
    lowest,
)
from kifu_hearts.cards import POINTS, QUEEN_OF_SPADES
from kifu_hearts.state import SEATS

Policy = Callable[[int, int, int, int, int], int]

# While the others hold this many cards of a suit, everyone is likely to follow it.
SAFE_TO_TAKE, SAFE_TO_LEAD_HIGH, SAFE_ONCE_QUEEN_IS_GONE = 7, 9, 7
# A seat with all the points is taken to be shooting the moon at this many hearts, or this many points with the queen.
MOON_THREAT_HEARTS, MOON_THREAT_POINTS = 5, 15


def _chance_to_win(lower: int, higher: int) -> float:
    """The chance that a card wins a trick, if the other three seats play under it when they can.

    Between them they hold `lower` cards of its suit below it, and `higher` above it.
    """

    # Counts the ways to give each card to one of three seats, in integers: powers of floats differ between platforms.
    ways = 0
    for seats_without_lower in range(4):
        rest = 3 - seats_without_lower
        each_has_lower = sum((-1) ** k * comb(rest, k) * (rest - k) ** lower for k in range(rest + 1))
        ways += comb(3, seats_without_lower) * each_has_lower * rest**higher
    all_ways: int = 3 ** (lower + higher)
    return ways / all_ways


WIN_CHANCE = tuple(tuple(_chance_to_win(lower, higher) for higher in range(13)) for lower in range(13))


def avoid_points(legal: int, others: int, trick: int, top: int, shown_out: int) -> int:
    """Choose a card to take as few points as possible. The weights were tuned by self-play."""
    if not trick:
        return lead(legal, others, shown_out)
    if legal & SUIT_OF[top]:
        return follow(legal, others, trick, top, shown_out)
    return discard(legal, others)


def shoot_moon(legal: int, others: int, trick: int, top: int, shown_out: int) -> int:
    """Choose a card to take every point: play losers to tricks that have no points, and keep the hearts for last."""
    if not trick:
        winners = _sure_winners(legal, others)
        return lowest(winners & ~PENALTIES or winners) or highest(legal & ~PENALTIES or legal)
    if not legal & SUIT_OF[top]:
        return _weakest(legal & ~PENALTIES or legal, others)
    clean = not trick & PENALTIES and (trick & OPENING_LEAD or trick.bit_count() == SEATS - 1)
    return highest(legal) if highest(legal) > top and not clean else lowest(legal & ~QUEEN)


def block_moon(legal: int, others: int, trick: int, top: int, shown_out: int) -> int:
    """Choose a card to win a heart, or to keep what could win one later.

    This is for a trick that the seat with all the points so far may still win.
    """
    if not trick:
        return lowest(_sure_winners(legal & HEARTS, others)) or lead(legal, others, shown_out)
    if not legal & SUIT_OF[top]:
        return _weakest(legal & ~PENALTIES or legal, others)
    if trick & PENALTIES and highest(legal) > top:
        return highest(legal)
    return lowest(legal & ~QUEEN)


def spoil_moon(legal: int, others: int, trick: int, top: int, shown_out: int) -> int:
    """Discard a heart if possible, into a trick that the seat with all the points so far has already lost."""
    if legal & HEARTS and not legal & (QUEEN | SUIT_OF[top]):
        return highest(legal & HEARTS)
    return avoid_points(legal, others, trick, top, shown_out)


def moon_threat(taken: Sequence[int]) -> int | None:
    """The seat that seems to be shooting the moon, if one does."""
    most = max(taken)
    threatening = most >= MOON_THREAT_POINTS or MOON_THREAT_HEARTS <= most < POINTS[QUEEN_OF_SPADES]
    return taken.index(most) if threatening and most == sum(taken) else None


def moon_policy(threat: int, taken: Sequence[int], seat: int, trick: int, winner: int) -> Policy:
    """The policy of `seat` while `threat` has all the points.

    `threat` itself tries for the moon only once it has taken the queen, because failing then costs it little more.
    """
    if seat == threat:
        return shoot_moon if taken[seat] >= MOON_THREAT_POINTS else avoid_points
    has_played = (seat - threat) % SEATS <= trick.bit_count()
    return spoil_moon if has_played and winner != threat else block_moon


def lead(legal: int, others: int, shown_out: int) -> int:
    """Lead a card that is unlikely to win, from a short suit. Low spades are preferred, to force out the queen."""
    choice, least = 0, inf
    per_card = 0.8 if legal & QUEEN else 0.3
    for suit in SUITS:
        if not (mine := legal & suit):
            continue
        card, theirs = mine & -mine, others & suit
        left = theirs.bit_count()
        lower = (theirs & card - 1).bit_count()
        wins = WIN_CHANCE[lower][left - lower]
        risk = wins * (4.5 if left < 4 or suit & shown_out else 1.5) + per_card * mine.bit_count() - 0.1 * left
        if suit == SPADES:
            if mine & QUEEN:
                risk += 30 * wins - 3 if card == QUEEN else 4
            elif theirs & QUEEN:
                risk += 10 if card > QUEEN else 1 if mine & OVER_QUEEN else -4
        if risk < least:
            choice, least = card, risk
    suit = SUIT_OF[choice]
    mine, theirs = legal & suit, others & suit
    if mine & QUEEN:
        return choice
    if theirs & QUEEN:
        return HIGHEST[(mine & UNDER_QUEEN or mine).bit_length()]
    safe_count = SAFE_TO_LEAD_HIGH if others & QUEEN else SAFE_ONCE_QUEEN_IS_GONE
    if theirs.bit_count() >= safe_count and suit != HEARTS and not suit & shown_out:
        return HIGHEST[mine.bit_length()]
    return choice


def follow(legal: int, others: int, trick: int, top: int, shown_out: int) -> int:
    """Follow suit with the highest card that loses, or with the highest of all if the trick looks free of points."""
    suit, last = SUIT_OF[top], trick.bit_count() == SEATS - 1
    theirs = others & suit
    if suit == SPADES:
        if legal & QUEEN and top > QUEEN:
            return QUEEN
        if theirs & QUEEN and not last:
            return highest(legal & (top - 1 | UNDER_QUEEN) or legal)
        legal &= ~QUEEN
    if not trick & PENALTIES:
        left = theirs.bit_count()
        if (last and left >= 2) or (left >= SAFE_TO_TAKE and not suit & shown_out) or trick & OPENING_LEAD:
            return HIGHEST[legal.bit_length()]
    if losers := legal & top - 1:
        return HIGHEST[losers.bit_length()]
    return lowest(legal) if trick & QUEEN and not last else HIGHEST[legal.bit_length()]


def discard(legal: int, others: int) -> int:
    """Discard the queen, or else a spade above her, or else the highest card of the suit likeliest to win tricks."""
    if legal & QUEEN:
        return QUEEN
    if others & QUEEN and legal & OVER_QUEEN and (legal & UNDER_QUEEN).bit_count() < 4:
        return highest(legal)
    choice, most = 0, -inf
    for suit in SUITS:
        if not (mine := legal & suit):
            continue
        card, theirs = HIGHEST[mine.bit_length()], others & suit
        risk = -1.0
        if left := theirs.bit_count():
            under_top, under_all = (theirs & card - 1).bit_count(), (theirs & (mine & -mine) - 1).bit_count()
            risk = WIN_CHANCE[under_top][left - under_top] + 0.7 * WIN_CHANCE[under_all][left - under_all]
            risk += (0.5 if suit == HEARTS else -0.5 if theirs & QUEEN else 0) - 0.15 * mine.bit_count()
        if risk > most:
            choice, most = card, risk
    return choice


def _sure_winners(cards: int, others: int) -> int:
    """The cards of `cards` that no other seat can beat."""
    winners = 0
    for suit in SUITS:
        winners |= cards & suit & -(1 << (others & suit).bit_length())
    return winners


def _weakest(cards: int, others: int) -> int:
    """The card of `cards` that has the most cards above it in the other hands."""
    choice, most = 0, -1
    for suit in SUITS:
        if (card := lowest(cards & suit)) and (higher := (others & suit & -card).bit_count()) > most:
            choice, most = card, higher
    return choice
