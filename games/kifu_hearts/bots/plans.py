"""The choices that the strong bot compares, as the networks rank them."""

from typing import NamedTuple

import numpy as np

from kifu_hearts.bots.batch import HOPEFUL, NOBODY, SHOOTER, Batch
from kifu_hearts.bots.features import pass_choices, play_choices
from kifu_hearts.bots.network import SCORE_UNIT, gaps
from kifu_hearts.bots.rollout import distinct_legal
from kifu_hearts.rules import PASSED_CARDS

# How many of the networks' choices are tried. After the first two, each must be within `WIDEST_GAP` of the best.
TRIED, WIDEST_GAP = 6, 12 * SCORE_UNIT
# The gap that is assumed for a shooter's choice.
SHOOTER_GAP = 4 * SCORE_UNIT


class Plan(NamedTuple):
    gap: int
    """How far the networks score it below their favourite."""
    cards: int
    keenness: int = HOPEFUL
    """How keen the seat is to shoot the moon in the rest of the hand."""


def play_plans(deal: Batch) -> list[Plan]:
    """The plans for the seat to play in a batch of one deal, best first."""
    if (allowed := distinct_legal(deal)).item().bit_count() == 1:
        return [Plan(0, allowed.item())]

    def ranked(keenness: int) -> list[Plan]:
        first = np.zeros(1, np.int64)
        styled = deal.select(first)
        styled.keenness[:] = keenness
        choices = play_choices(styled, first, allowed)
        return sorted(map(Plan, gaps(choices).tolist(), choices.cards.tolist()))

    can_shoot = deal.taker.item() in (NOBODY, deal.seat.item())
    return _shortlist(ranked(HOPEFUL), ranked(SHOOTER if can_shoot else HOPEFUL)[0])


def pass_plans(hand: int, offset: int) -> list[Plan]:
    return _shortlist(_ranked_passes(hand, offset, HOPEFUL), _ranked_passes(hand, offset, SHOOTER)[0])


def _ranked_passes(hand: int, offset: int, keenness: int) -> list[Plan]:
    """Every pass, best first. Its gap is the sum of its cards' gaps, in the order that makes that least."""
    found = {0: 0}
    for chosen in range(PASSED_CARDS):
        before, found = list(found.items()), {}
        hands = np.array([hand ^ passed for passed, _ in before], np.int64)
        choices = pass_choices(hands, np.full_like(hands, keenness), np.full_like(hands, offset), chosen)
        for place, card, gap in np.column_stack([choices.decisions, choices.cards, gaps(choices)]).tolist():
            passed, total = before[place][0] | card, before[place][1] + gap
            found[passed] = min(total, found.get(passed, total))
    return sorted(Plan(gap, passed) for passed, gap in found.items())


def _shortlist(ranked: list[Plan], for_the_moon: Plan) -> list[Plan]:
    plans = ranked[:2] + [plan for plan in ranked[2:TRIED] if plan.gap <= WIDEST_GAP]
    if for_the_moon.cards != plans[0].cards:
        plans.append(Plan(SHOOTER_GAP, for_the_moon.cards, SHOOTER))
    return plans
