"""The evaluation of a simulated game of Nile between turns: how likely a seat is to beat its rivals.

Each seat's final count of each crop is projected, and its score is a soft minimum of those counts. The further off the
end is, the more the other crops count beside the scarcest.
"""

import math

from kifu_nile.bots.rollout_policy import DRAWN_A_HARVEST, cards_to_draw
from kifu_nile.bots.simulator import Simulator
from kifu_nile.bots.weights import EvaluationWeights, evaluation_weights

MIN_SCALE = 0.05


def evaluate(sim: Simulator, seat: int) -> float:
    """Returns the share of its rivals that the seat can expect to beat. A draw counts half."""
    seats = range(len(sim.hands))
    if not sim.deck:
        scores = [sorted(storage.values()) for storage in sim.storages]
        beaten = [(scores[seat] > score) + (scores[seat] == score) / 2 for score in scores]
    else:
        harvests, weights = cards_to_draw(sim) / DRAWN_A_HARVEST, evaluation_weights(len(seats))
        estimates = [_score(sim, one, harvests, weights) for one in seats]
        scale = MIN_SCALE + weights.scale_ahead * math.sqrt(harvests)
        beaten = [0.5 + math.tanh((estimates[seat] - other) / scale / 2) / 2 for other in estimates]
    return (sum(beaten) - beaten[seat]) / (len(seats) - 1)


def _score(sim: Simulator, seat: int, harvests: float, weights: EvaluationWeights) -> float:
    hand, rivals = sim.hands[seat], [held for other, held in enumerate(sim.hands) if other != seat]
    time_left = harvests / (harvests + weights.harvest_delay)
    softness = weights.softness + weights.softness_ahead * math.sqrt(harvests)
    scarcity = 0.0
    for crop, stored in sim.storages[seat].items():
        withheld = 0
        for rival in rivals:
            withheld += rival[crop]
        projected = stored + harvests * (weights.in_hand * hand[crop] - weights.in_rival_hands * withheld / len(rivals))
        if size := sim.sizes[crop]:
            fullness = size / (size + weights.half_field)
            if sim.owners[crop] == seat:
                projected += time_left * weights.field * fullness
            else:
                projected += time_left * (weights.takeover * (hand[crop] > size) - weights.rival_field * fullness)
        scarcity += math.exp(-projected / softness)
    speculations = weights.speculation * harvests * len(sim.speculations[seat])
    return speculations + weights.to_move * time_left * (sim.turn == seat) - softness * math.log(scarcity)
