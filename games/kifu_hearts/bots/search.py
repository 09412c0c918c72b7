"""The strong bot's search, which compares its choices by rollouts of the policy networks in many determinizations."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from kifu_hearts.bots.batch import Batch, Ints
from kifu_hearts.bots.bits import EVERY_CARD, PENALTIES, each, lowest
from kifu_hearts.bots.features import Choices
from kifu_hearts.bots.inference import guessed_keenness, weighted_deals
from kifu_hearts.bots.network import SCORE_UNIT, gaps, odds
from kifu_hearts.bots.observation import HeartsObservation, hand_of, legal_of, public_state
from kifu_hearts.bots.plans import Plan, pass_plans, play_plans
from kifu_hearts.bots.rollout import Policy, exchanged, finish, margins, passes
from kifu_hearts.bots.sampling import BITS, draws, resampled, shuffled
from kifu_hearts.cards import ALL_POINTS, DECK
from kifu_hearts.rules import HAND_SIZE, PASS_OFFSET
from kifu_hearts.state import SEATS

# Points taken once from a plan's total, for each `SCORE_UNIT` of its gap.
GAP_COST = 30
# What winning or losing the game is worth, in points, when the hand ends it.
GAME_VALUE = 13
# Points added for a moon of its own, because few real rivals guard against one as well as the simulated ones do.
MOON_BONUS = 4
# Divides the gaps of the simulated rivals, so that they vary their play.
RIVAL_TEMPERATURE = 2

# Given the numbers of some determinizations and a plan's cards for each, gives the deals once those cards have gone.
Start = Callable[[Ints, Ints], Batch]


def best_card(observation: HeartsObservation, rng: Random, trials: int) -> int:
    public = public_state(observation)
    if not (public.unplayed | public.trick) & PENALTIES:
        return lowest(legal_of(observation))
    deals, rollouts = _work(public.unplayed.bit_count(), trials)
    batch, weights = weighted_deals(observation, deals, rng)
    plans = play_plans(batch.select(np.zeros(1, np.int64)))

    def sample(number: int) -> Start:
        rows = resampled(weights, number, rng)

        def start(deals: Ints, cards: Ints) -> Batch:
            started = batch.select(rows[deals])
            started.play(cards)
            return started

        return start

    return _best(observation, plans, sample, rollouts, rng).cards


def _work(unplayed: int, trials: int) -> tuple[int, int]:
    """How many deals to weigh and how many rollouts to play, so that every decision takes a similar time.

    Weighing a deal replays the cards that have gone, and a rollout plays those that are left.
    """
    return 1 + trials * 48 // (20 + len(DECK) - unplayed), trials * 40 // max(unplayed - 4, 18)


def best_pass(observation: HeartsObservation, rng: Random, trials: int) -> int:
    me, hand, offset = observation.seat, hand_of(observation), PASS_OFFSET[observation.state.direction]
    unseen = np.array(each(EVERY_CARD ^ hand), np.int64)

    def sample(number: int) -> Start:
        hands = np.insert(shuffled(unseen, number, rng).reshape(number, -1, HAND_SIZE).sum(axis=2), me, hand, axis=1)
        keenness, offsets = guessed_keenness(number, me, rng), np.full(number, offset)
        rivals = np.flatnonzero(np.arange(hands.size) % SEATS != me)
        passed_by = passes(hands, keenness, offsets, rivals, _policy(me, np.arange(number), rng))

        def start(deals: Ints, cards: Ints) -> Batch:
            passed = passed_by[deals]
            passed[:, me] = cards
            return Batch.opening(exchanged(hands[deals], passed, offsets[deals]), keenness[deals])

        return start

    return _best(observation, pass_plans(hand, offset), sample, trials, rng).cards


def _best(
    observation: HeartsObservation, plans: Sequence[Plan], sample: Callable[[int], Start], rollouts: int, rng: Random
) -> Plan:
    """The plan with the highest total value. Half of the rollouts pick two plans, and the rest decide between them.

    Every plan meets the same determinizations. This is not `kifu.best`, which would play the rollouts one at a time.
    """
    me, scores = observation.seat, np.array([seat.score for seat in observation.state.seats])
    totals = {plan: -plan.gap * GAP_COST * (SEATS - 1) // SCORE_UNIT for plan in plans}
    rounds = [kept for kept in (2, 1) if kept < len(plans)]
    for kept in rounds:
        if number := rollouts // len(rounds) // len(plans):
            deals = np.tile(np.arange(number), len(plans))
            batch = sample(number)(deals, np.repeat([plan.cards for plan in plans], number))
            batch.keenness[:, me] = np.repeat([plan.keenness for plan in plans], number)
            values = _evaluate(finish(batch, _policy(me, deals, rng)), me, scores).reshape(len(plans), number)
            for plan, total in zip(plans, values.sum(axis=1).tolist(), strict=True):
                totals[plan] += total
        plans = sorted(plans, key=lambda plan: -totals[plan])[:kept]
    return plans[0]


def _policy(me: int, deals: Ints, rng: Random) -> Policy:
    """A policy in which seat `me` takes the card that scores best, and the others draw theirs by the networks' odds.

    Copies of a deal get the same random numbers, so that plans are compared fairly.
    """
    number = deals.max() + 1

    def policy(choices: Choices, cells: Ints) -> Ints:
        behind, mine = gaps(choices), (cells % SEATS == me)[choices.decisions]
        chances = np.where(mine, behind == 0, odds(behind // RIVAL_TEMPERATURE))
        totals, luck = chances.cumsum(), draws(rng, int(number), SEATS)[deals[cells // SEATS], cells % SEATS]
        marks = (totals - chances)[choices.starts] + (np.add.reduceat(chances, choices.starts) * luck >> BITS)
        chosen: Ints = choices.cards[totals.searchsorted(marks, side="right")]
        return chosen

    return policy


def _evaluate(lost: Ints, seat: int, scores: Ints) -> Ints:
    """The seat's margin, with any `MOON_BONUS` and any `GAME_VALUE` won or lost, in thirds of a point."""
    after = scores - lost
    ending = np.where(after[:, seat] == after.max(axis=1), GAME_VALUE, -GAME_VALUE) * (after.min(axis=1) <= 0)
    margin = margins(lost)[:, seat]
    values: Ints = margin + (SEATS - 1) * (ending + MOON_BONUS * (margin == (SEATS - 1) * ALL_POINTS))
    return values
