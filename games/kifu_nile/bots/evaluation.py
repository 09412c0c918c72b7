"""The evaluation of a simulated game of Nile between turns: how likely a seat is to beat its rivals.

Each seat's final count of each crop is projected, and its score is a soft minimum of those counts. The further off the
end is, the more the other crops count beside the scarcest.
"""

import math

from kifu_nile.bots.arithmetic import exp, soft_minimum
from kifu_nile.bots.rollout_policy import DRAWN_A_HARVEST, cards_to_draw
from kifu_nile.bots.simulator import Simulator
from kifu_nile.bots.weights import EVALUATION

MIN_SCALE = 0.05


def evaluate(sim: Simulator, seat: int) -> float:
    """Returns the share of its rivals that the seat can expect to beat. A draw counts half."""
    seats = range(len(sim.hands))
    if not sim.deck:
        scores = [sorted(storage.values()) for storage in sim.storages]
        beaten = [(scores[seat] > score) + (scores[seat] == score) / 2 for score in scores]
    else:
        harvests = cards_to_draw(sim) / DRAWN_A_HARVEST
        estimates = _scores(sim, harvests)
        scale = MIN_SCALE + EVALUATION.scale_ahead * math.sqrt(harvests)
        beaten = [1 / (1 + exp((other - estimates[seat]) / scale)) for other in estimates]
    return (math.fsum(beaten) - beaten[seat]) / (len(seats) - 1)


def _scores(sim: Simulator, harvests: float) -> list[float]:
    """Returns each seat's score: the soft minimum of its projected counts, plus its speculation cards and the move."""
    time_left = harvests / (harvests + EVALUATION.harvest_delay)
    softness = EVALUATION.softness + EVALUATION.softness_ahead * math.sqrt(harvests)
    in_hand, in_rival_hands = harvests * EVALUATION.in_hand, harvests * EVALUATION.in_rival_hands / (len(sim.hands) - 1)
    projections: list[list[float]] = [[] for _ in sim.hands]
    for crop, size in sim.sizes.items():
        held = [hand[crop] for hand in sim.hands]
        all_held, owner, fullness = sum(held), sim.owners[crop], size / (size + EVALUATION.half_field)
        for seat, count in enumerate(held):
            projected = sim.storages[seat][crop] + in_hand * count - in_rival_hands * (all_held - count)
            if owner == seat:
                projected += time_left * EVALUATION.field * fullness
            elif size:
                projected += time_left * (EVALUATION.takeover * (count > size) - EVALUATION.rival_field * fullness)
            projections[seat].append(projected)
    scores = [
        soft_minimum(counts, softness) + EVALUATION.speculation * harvests * len(cards)
        for counts, cards in zip(projections, sim.speculations, strict=True)
    ]
    scores[sim.turn] += EVALUATION.to_move * time_left
    return scores
