"""A seat's view of the hand being played, in the form that the bots work with."""

from typing import NamedTuple

from kifu import Observation
from kifu_hearts.bots.bits import BIT, EVERY_CARD, SUIT_OF, bits
from kifu_hearts.language import HeartsAction, HeartsFact, HeartsOptions, Play
from kifu_hearts.rules import winning
from kifu_hearts.state import SEATS, Played
from kifu_hearts.view import HeartsState

HeartsSight = Observation[HeartsState, HeartsOptions, HeartsAction, HeartsFact]


class Spot(NamedTuple):
    """What everyone knows when `seat` is to play. The defaults are a hand's opening lead."""

    seat: int
    unplayed: int = EVERY_CARD
    trick: int = 0
    top: int = 0
    """The card that is winning the open trick, and `winner` its seat."""
    winner: int = 0
    shown_out: int = 0
    """The suits that some seat has failed to follow."""
    taken: tuple[int, ...] = (0,) * SEATS


def tricks_of(seen: HeartsState) -> list[tuple[Played, ...]]:
    """The finished tricks, and the open one if it has been led."""
    return [plays for plays in (*(trick.plays for trick in seen.tricks), seen.trick) if plays]


def hand_of(sight: HeartsSight) -> int:
    return bits(sight.state.hand or ())


def legal_of(sight: HeartsSight) -> int:
    return bits(action.card for action in sight.legal if isinstance(action, Play))


def spot_of(sight: HeartsSight) -> Spot:
    seen, seat = sight.state, sight.seat
    unplayed, shown_out = EVERY_CARD, 0
    for plays in tricks_of(seen):
        cards, led = bits(play.card for play in plays), SUIT_OF[BIT[plays[0].card]]
        unplayed ^= cards
        if cards & ~led:
            shown_out |= led
    taken = tuple(other.taken for other in seen.seats)
    if not seen.trick:
        return Spot(seat, unplayed, shown_out=shown_out, taken=taken)
    top = winning(seen.trick)
    return Spot(seat, unplayed, bits(play.card for play in seen.trick), BIT[top.card], top.seat, shown_out, taken)
