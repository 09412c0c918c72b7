"""A seat's chance of winning a game of Nile, estimated between turns.

Each seat's final count of each crop is projected, and its standing is a soft minimum of those: the further off the end,
the more the other crops count beside the scarcest. The figures were fitted to the results of two-seat self-play.
"""

import math

from workers.bots.games.nile.habits import DRAWN_A_HARVEST, cards_to_draw
from workers.bots.games.nile.simulator import Valley

RIPENING = 0.69  # the floods of a crop to come at which a field counts half
FIELD = 0.7
HALF_FIELD = 0.35  # the size of a field that counts half as much as a huge one
RIVAL_FIELD = 0.37
TAKEOVER = 0.31  # holding enough cards to outnumber a rival's field
IN_HAND = 0.024  # this and the next two are for each flood of a crop to come
IN_RIVAL_HANDS = 0.029
SPECULATION = 0.007
TO_MOVE = 0.13
SOFTNESS, SOFTNESS_AHEAD = 0.79, 0.14
SWING, SWING_AHEAD = 0.05, 0.18  # the lead that makes the odds of winning e to 1


def prospects(valley: Valley, seat: int) -> float:
    """The share of its rivals that the seat can expect to beat, a draw counting half."""
    seats = range(len(valley.hands))
    if not valley.deck:
        scores = [sorted(storage.values()) for storage in valley.storages]
        beaten = [(scores[seat] > score) + (scores[seat] == score) / 2 for score in scores]
    else:
        harvests = cards_to_draw(valley) / DRAWN_A_HARVEST
        standings = [_standing(valley, one, harvests) for one in seats]
        swing = SWING + SWING_AHEAD * math.sqrt(harvests)
        beaten = [0.5 + math.tanh((standings[seat] - standing) / swing / 2) / 2 for standing in standings]
    return (sum(beaten) - beaten[seat]) / (len(seats) - 1)


def _standing(valley: Valley, seat: int, harvests: float) -> float:
    hand, rivals = valley.hands[seat], [held for other, held in enumerate(valley.hands) if other != seat]
    ripeness, softness = harvests / (harvests + RIPENING), SOFTNESS + SOFTNESS_AHEAD * math.sqrt(harvests)
    scarcity = 0.0
    for crop, stored in valley.storages[seat].items():
        withheld = 0
        for rival in rivals:
            withheld += rival[crop]
        projected = stored + harvests * (IN_HAND * hand[crop] - IN_RIVAL_HANDS * withheld / len(rivals))
        if size := valley.sizes[crop]:
            fullness = size / (size + HALF_FIELD)
            if valley.owners[crop] == seat:
                projected += ripeness * FIELD * fullness
            else:
                projected += ripeness * (TAKEOVER * (hand[crop] > size) - RIVAL_FIELD * fullness)
        scarcity += math.exp(-projected / softness)
    extras = SPECULATION * harvests * len(valley.speculations[seat]) + TO_MOVE * ripeness * (valley.turn == seat)
    return extras - softness * math.log(scarcity)
