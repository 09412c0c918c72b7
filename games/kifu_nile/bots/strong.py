"""The strong bot of Nile: it compares its candidate actions by rollouts in many determinizations.

A rollout plays one turn of every seat and is then evaluated. Near the end of the game it plays to the end.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from random import Random

from kifu import best
from kifu_nile.actions import Market, NileAction, Offering, Pass, Plant, Speculate, Trade
from kifu_nile.bots.basic import NileObservation
from kifu_nile.bots.determinization import Sampler, shuffled
from kifu_nile.bots.evaluation import evaluate
from kifu_nile.bots.rollout_policy import Valuation, cards_to_draw, paying, take_turn
from kifu_nile.bots.simulator import Simulator
from kifu_nile.cards import SPECULATIONS, Cards, in_order
from kifu_nile.rules import PRICE

# The work of one decision.
TRIALS = 2800
ENDINGS_TRIED = 7
CARDS_OFFERED = 5
PAYMENTS_TRIED = 3
NEAR_THE_END = 20  # cards to draw; no more turns than that can be left
HEAD_START = 0.3


def choose(observation: NileObservation, rng: Random, trials: int = TRIALS) -> NileAction:
    sampler = Sampler(observation)

    def sample() -> Simulator:
        return Simulator.of(observation.state, sampler.sample(rng), partial(_reshuffled, rng.getrandbits(32)))

    sim = sample()
    turns = NEAR_THE_END if cards_to_draw(sim) <= NEAR_THE_END else len(sim.hands)
    return best([*dict.fromkeys(_candidates(Valuation(sim)))], sample, partial(_value, turns), trials, [HEAD_START])


def _reshuffled(seed: int, cards: list[str]) -> list[str]:
    return shuffled(cards, Random(seed))


def _candidates(valuation: Valuation) -> Iterator[NileAction]:
    """Yields the actions to compare, starting with the rollout policy's own choice."""
    endings = [cards for _, cards in sorted(valuation.endings(), reverse=True)]
    if trade := valuation.trade(endings[0]):
        yield trade
    for place, cards in enumerate(endings):
        if place < ENDINGS_TRIED or not cards or cards[0] in SPECULATIONS:
            yield _ending(cards)
    prices = dict.fromkeys(combinations(valuation.payments(endings[0])[:CARDS_OFFERED], PRICE))
    for paid in sorted(prices, key=lambda paid: sum(payment.worth for payment in paid))[:PAYMENTS_TRIED]:
        yield paying(Offering, paid)
        yield paying(Market, paid)


def _ending(cards: Cards) -> Plant | Speculate | Pass:
    if not cards:
        return Pass()
    return (Speculate if cards[0] in SPECULATIONS else Plant)(in_order(cards))


def _value(turns: int, determinization: Simulator, action: NileAction) -> float:
    """Plays the action and then `turns` more turns in a copy of the determinization, and evaluates the result."""
    sim = determinization.copy()
    sim.act(action)
    if isinstance(action, Trade):
        take_turn(sim)
    for _ in range(turns):
        take_turn(sim)
    return evaluate(sim, determinization.turn)
