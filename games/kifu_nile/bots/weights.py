"""The figures that the strong bot of Nile plays by, all found by self-play.

There are two sets. Against one rival it pays to hoard cards and take fields back; in a crowd it pays to plant at once.
"""

from typing import NamedTuple


class Taste(NamedTuple):
    """What things are worth to a seat that plays by habit, in stored cards of its scarcest crop."""

    falloff: float  # a stored card, beside the one before it of the same crop
    late_falloff: float  # the same, as the game ends
    deeper: float  # the same for a card in the seat's field, which is soon outnumbered or eaten
    rival_deeper: float
    ripening: float  # the floods of its crop that must be to come for a card in a field to count in full
    in_hand: float
    hand_ripening: float
    sown_already: float  # a card in hand, for each card of its crop in the seat's field
    shut_out: float  # and for each in a rival's
    denial: float  # outnumbering a field, by how much its owner wants the crop
    takeover: float  # and by how much the seat does
    new_card: float  # a card from the market, beside the average card in hand
    speculating: float  # this and the next are in new cards
    speculation_held: float
    offering: float
    rival_harvest: float
    stored: float
    catching_up: float  # the more floods are to come, the less a stored card is missed


class Forecast(NamedTuple):
    """What things add to a seat's final count of a crop, or to its standing. Fitted to the results of games."""

    ripening: float  # the floods of a crop to come at which a field counts half
    field: float
    half_field: float  # the size of a field that counts half as much as a huge one
    rival_field: float
    takeover: float  # holding enough cards to outnumber a rival's field
    in_hand: float  # this and the next two are for each flood of a crop to come
    in_rival_hands: float
    speculation: float
    to_move: float
    softness: float
    softness_ahead: float
    swing_ahead: float  # the lead that makes the odds of winning e to 1, with one flood of a crop to come


DUEL_TASTE = Taste(
    falloff=0.76,
    late_falloff=0.28,
    deeper=0.2,
    rival_deeper=0.4,
    ripening=1.7,
    in_hand=1.45,
    hand_ripening=10.5,
    sown_already=1.35,
    shut_out=0.85,
    denial=3.1,
    takeover=3.1,
    new_card=0.11,
    speculating=0.35,
    speculation_held=1.8,
    offering=0.13,
    rival_harvest=1.2,
    stored=1.75,
    catching_up=0.09,
)
CROWD_TASTE = Taste(
    falloff=0.5,
    late_falloff=0.15,
    deeper=0.21,
    rival_deeper=0.34,
    ripening=2.4,
    in_hand=0.7,
    hand_ripening=22.5,
    sown_already=1.4,
    shut_out=1.15,
    denial=1.0,
    takeover=0.6,
    new_card=0.27,
    speculating=0.42,
    speculation_held=2.8,
    offering=0.06,
    rival_harvest=1.0,
    stored=1.3,
    catching_up=0.06,
)
DUEL_FORECAST = Forecast(
    ripening=0.69,
    field=0.7,
    half_field=0.35,
    rival_field=0.37,
    takeover=0.31,
    in_hand=0.024,
    in_rival_hands=0.029,
    speculation=0.007,
    to_move=0.13,
    softness=0.79,
    softness_ahead=0.14,
    swing_ahead=0.18,
)
CROWD_FORECAST = Forecast(
    ripening=1.52,
    field=0.84,
    half_field=1.59,
    rival_field=0.25,
    takeover=0.089,
    in_hand=0.022,
    in_rival_hands=0.014,
    speculation=0.002,
    to_move=0.072,
    softness=0.76,
    softness_ahead=0.11,
    swing_ahead=0.087,
)


def taste_for(seats: int) -> Taste:
    return DUEL_TASTE if seats == 2 else CROWD_TASTE


def forecast_for(seats: int) -> Forecast:
    return DUEL_FORECAST if seats == 2 else CROWD_FORECAST
