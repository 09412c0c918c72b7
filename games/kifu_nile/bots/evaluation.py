"""A seat's chance of winning a game of Nile, estimated between turns.

Each seat's final count of each crop is projected, and its standing is a soft minimum of those: the further off the end,
the more the other crops count beside the scarcest.
"""

import math

from kifu_nile.bots.habits import DRAWN_A_HARVEST, cards_to_draw
from kifu_nile.bots.simulator import Valley
from kifu_nile.bots.tuning import Forecast, forecast_for

LEAST_SWING = 0.05


def prospects(valley: Valley, seat: int) -> float:
    """The share of its rivals that the seat can expect to beat, a draw counting half."""
    seats = range(len(valley.hands))
    if not valley.deck:
        scores = [sorted(storage.values()) for storage in valley.storages]
        beaten = [(scores[seat] > score) + (scores[seat] == score) / 2 for score in scores]
    else:
        harvests, forecast = cards_to_draw(valley) / DRAWN_A_HARVEST, forecast_for(len(seats))
        standings = [_standing(valley, one, harvests, forecast) for one in seats]
        swing = LEAST_SWING + forecast.swing_ahead * math.sqrt(harvests)
        beaten = [0.5 + math.tanh((standings[seat] - standing) / swing / 2) / 2 for standing in standings]
    return (sum(beaten) - beaten[seat]) / (len(seats) - 1)


def _standing(valley: Valley, seat: int, harvests: float, forecast: Forecast) -> float:
    hand, rivals = valley.hands[seat], [held for other, held in enumerate(valley.hands) if other != seat]
    ripeness = harvests / (harvests + forecast.ripening)
    softness = forecast.softness + forecast.softness_ahead * math.sqrt(harvests)
    scarcity = 0.0
    for crop, stored in valley.storages[seat].items():
        withheld = 0
        for rival in rivals:
            withheld += rival[crop]
        projected = stored + harvests * (
            forecast.in_hand * hand[crop] - forecast.in_rival_hands * withheld / len(rivals)
        )
        if size := valley.sizes[crop]:
            fullness = size / (size + forecast.half_field)
            if valley.owners[crop] == seat:
                projected += ripeness * forecast.field * fullness
            else:
                projected += ripeness * (forecast.takeover * (hand[crop] > size) - forecast.rival_field * fullness)
        scarcity += math.exp(-projected / softness)
    speculations = forecast.speculation * harvests * len(valley.speculations[seat])
    return speculations + forecast.to_move * ripeness * (valley.turn == seat) - softness * math.log(scarcity)
