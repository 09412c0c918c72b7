"""The evaluation of a simulated game of Nile between turns: how likely a seat is to beat its rivals.

Each seat's final count of each crop is projected, and its score is a soft minimum of those counts. The further off the
end is, the more the other crops count beside the scarcest.
"""

import math

from kifu_nile.bots.arithmetic import exp, soft_minimum
from kifu_nile.bots.rollout_policy import DRAWN_A_HARVEST, cards_to_draw
from kifu_nile.bots.simulator import Simulator
from kifu_nile.bots.weights import EVALUATION, EvaluationWeights

MIN_SCALE = 0.05


def evaluate(sim: Simulator, seat: int) -> float:
    """Returns the share of its rivals that the seat can expect to beat. A draw counts half."""
    seats = range(len(sim.hands))
    if not sim.deck:
        scores = [sorted(storage.values()) for storage in sim.storages]
        beaten = [(scores[seat] > score) + (scores[seat] == score) / 2 for score in scores]
    else:
        harvests, weights = cards_to_draw(sim) / DRAWN_A_HARVEST, EVALUATION
        estimates = _scores(sim, harvests, weights)
        scale = MIN_SCALE + weights.scale_ahead * math.sqrt(harvests)
        beaten = [1 / (1 + exp((other - estimates[seat]) / scale)) for other in estimates]
    return (math.fsum(beaten) - beaten[seat]) / (len(seats) - 1)


def _scores(sim: Simulator, harvests: float, weights: EvaluationWeights) -> list[float]:
    """Returns each seat's score: the soft minimum of its projected counts, plus its speculation cards and the move."""
    time_left = harvests / (harvests + weights.harvest_delay)
    softness = weights.softness + weights.softness_ahead * math.sqrt(harvests)
    in_hand, in_rival_hands = harvests * weights.in_hand, harvests * weights.in_rival_hands / (len(sim.hands) - 1)
    projections: list[list[float]] = [[] for _ in sim.hands]
    for crop, size in sim.sizes.items():
        held = [hand[crop] for hand in sim.hands]
        all_held, owner, fullness = sum(held), sim.owners[crop], size / (size + weights.half_field)
        for seat, count in enumerate(held):
            projected = sim.storages[seat][crop] + in_hand * count - in_rival_hands * (all_held - count)
            if owner == seat:
                projected += time_left * weights.field * fullness
            elif size:
                projected += time_left * (weights.takeover * (count > size) - weights.rival_field * fullness)
            projections[seat].append(projected)
    scores = [
        soft_minimum(counts, softness) + weights.speculation * harvests * len(cards)
        for counts, cards in zip(projections, sim.speculations, strict=True)
    ]
    scores[sim.turn] += weights.to_move * time_left
    return scores
