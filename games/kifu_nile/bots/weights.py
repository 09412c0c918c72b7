"""The weights of the rollout policy and the evaluation, all found by self-play with two seats."""

from typing import NamedTuple


class PolicyWeights(NamedTuple):
    """The weights of the rollout policy. The unit of worth is a stored card of the seat's scarcest crop."""

    falloff: float  # a stored card's worth, relative to the previous one of its crop
    late_falloff: float  # the same, as the game ends
    deeper: float  # the same for a card in the seat's field, which is soon outnumbered or eaten
    rival_deeper: float  # the same for a card in a rival's field
    harvest_delay: float  # the floods of its crop that must be to come for a card in a field to count in full
    in_hand: float
    hand_delay: float
    own_field: float  # multiplies the worth of a card in hand, for each card of its crop in the seat's field
    blocked: float  # the same, for each card in a rival's field
    denial: float  # the gain from outnumbering a field, times how much its owner wants the crop
    takeover: float  # the same, times how much the seat wants it
    new_card: float  # a card from the market, relative to the average card in hand
    speculating: float  # this and the next are multiples of the worth of a card from the market
    speculation_held: float
    offering: float
    rival_harvest: float
    stored: float
    catching_up: float  # how fast the cost of paying a stored card falls with the floods to come


class EvaluationWeights(NamedTuple):
    """What each feature adds to a seat's projected count of a crop, or to its score. Fitted to games' results."""

    harvest_delay: float  # the floods of a crop to come at which a field counts half
    field: float
    half_field: float  # the size of a field that counts half as much as a very large one
    rival_field: float
    takeover: float  # holding enough cards to outnumber a rival's field
    in_hand: float  # this and the next two are for each flood of a crop to come
    in_rival_hands: float
    speculation: float
    to_move: float
    softness: float
    softness_ahead: float
    scale_ahead: float  # the lead that makes the odds of winning e to 1, with one flood of a crop to come


POLICY = PolicyWeights(
    falloff=0.76,
    late_falloff=0.28,
    deeper=0.2,
    rival_deeper=0.4,
    harvest_delay=1.7,
    in_hand=1.45,
    hand_delay=10.5,
    own_field=1.35,
    blocked=0.85,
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
EVALUATION = EvaluationWeights(
    harvest_delay=0.69,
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
    scale_ahead=0.18,
)
