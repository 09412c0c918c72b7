"""Converts a seat's observation to the sets of cards that the bots compute with."""

from typing import NamedTuple

from kifu import Observation
from kifu_hearts.actions import HeartsAction, Play
from kifu_hearts.bots.bits import BIT, EVERY_CARD, SUIT_OF, bits
from kifu_hearts.facts import HeartsFact
from kifu_hearts.options import HeartsOptions
from kifu_hearts.rules import winning
from kifu_hearts.state import Played
from kifu_hearts.view import HeartsState

HeartsObservation = Observation[HeartsState, HeartsOptions, HeartsAction, HeartsFact]


class PublicState(NamedTuple):
    """What every seat knows when `seat` is to play."""

    seat: int
    unplayed: int
    shown_out: int
    """The suits that some seat has failed to follow."""
    taken: tuple[int, ...]
    trick: int = 0
    top: int = 0
    """The card that is winning the open trick. `winner` is the seat that played it."""
    winner: int = 0


def tricks_of(state: HeartsState) -> list[tuple[Played, ...]]:
    """The finished tricks, and the open one if it has been led."""
    return [plays for plays in (*(trick.plays for trick in state.tricks), state.trick) if plays]


def hand_of(observation: HeartsObservation) -> int:
    return bits(observation.state.hand or ())


def legal_of(observation: HeartsObservation) -> int:
    return bits(action.card for action in observation.legal if isinstance(action, Play))


def public_state(observation: HeartsObservation) -> PublicState:
    state, seat = observation.state, observation.seat
    unplayed, shown_out = EVERY_CARD, 0
    for plays in tricks_of(state):
        cards, led = bits(play.card for play in plays), SUIT_OF[BIT[plays[0].card]]
        unplayed ^= cards
        if cards & ~led:
            shown_out |= led
    taken = tuple(other.taken for other in state.seats)
    if not state.trick:
        return PublicState(seat, unplayed, shown_out, taken)
    trick, top = bits(play.card for play in state.trick), winning(state.trick)
    return PublicState(seat, unplayed, shown_out, taken, trick, BIT[top.card], top.seat)
