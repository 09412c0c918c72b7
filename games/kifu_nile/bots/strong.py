"""The strong bot of Nile: a search against one rival, and a value network against several.

The search compares its candidate actions by rollouts in many determinizations. A rollout plays one turn of every seat
and is then evaluated. Near the end of the game it plays to the end.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from kifu import Generator, best
from kifu_nile.actions import Market, NileAction, Offering, Pass, Plant, Speculate, Trade
from kifu_nile.bots.basic import NileObservation
from kifu_nile.bots.candidates import network_candidates
from kifu_nile.bots.determinization import Sampler, shuffled
from kifu_nile.bots.evaluation import evaluate
from kifu_nile.bots.network import Network
from kifu_nile.bots.rollout_policy import Valuation, cards_to_draw, paying, price, take_turn
from kifu_nile.bots.simulator import Simulator
from kifu_nile.cards import SPECULATIONS, Cards, in_order
from kifu_nile.rules import PRICE

# The work of one decision, in rollouts of typical cost. A decision gets more if they are cheaper, and fewer if not.
TRIALS = 2750
ENDINGS_TRIED = 7
CARDS_OFFERED = 5
PAYMENTS_TRIED = 3
NEAR_THE_END = 20  # cards to draw; no more turns than that can be left
HEAD_START = 0.3

# Costs are estimated from counts, since a bot reads no clock. The unit is one action of the rollout policy.
TYPICAL_COST = 4.7  # of a rollout with two seats, with its share of the sampling
COPY_COST = 0.6
EVALUATION_COST = 0.6  # for each seat, in a game that is not over
SAMPLE_COST = 1.1  # for each seat
PILOT_DIVISOR = 12  # the pilot search gets the trials divided by this and by the number of seats


class _Search:
    """Samples and rollouts for one decision, with a running estimate of their cost."""

    def __init__(self, observation: NileObservation, rng: Generator) -> None:
        self._view, self._sampler, self._rng = observation.state, Sampler(observation), rng
        self.rollouts, self.cost = 0, 0.0

    def sample(self) -> Simulator:
        self.cost += SAMPLE_COST * len(self._view.seats)
        secrets = self._sampler.sample(self._rng)
        return Simulator.of(self._view, secrets, partial(_reshuffled, self._rng.getrandbits(32)))

    def value(self, turns: int, determinization: Simulator, action: NileAction) -> float:
        """Plays the action, the rest of its turn and `turns` more turns in a copy of the game, and evaluates it."""
        sim = determinization.copy()
        sim.act(action)
        actions = take_turn(sim) if isinstance(action, Trade) else 0
        for _ in range(turns):
            if not sim.deck:
                break
            actions += take_turn(sim)
        self.rollouts += 1
        self.cost += COPY_COST + actions + (EVALUATION_COST * len(sim.hands) if sim.deck else 0)
        return evaluate(sim, determinization.turn)


def choose(observation: NileObservation, rng: Generator, trials: int = TRIALS) -> NileAction:
    if len(observation.state.seats) == 2:
        return _searched(observation, rng, trials)
    return max(network_candidates(observation.state), key=Network(observation).value)


def _searched(observation: NileObservation, rng: Generator, trials: int) -> NileAction:
    """Runs a small pilot search to learn what a rollout costs here, and then a search sized to the work allowed."""
    search = _Search(observation, rng)
    sim = search.sample()
    candidates = [*dict.fromkeys(_candidates(Valuation(sim)))]
    value = partial(search.value, NEAR_THE_END if cards_to_draw(sim) <= NEAR_THE_END else len(sim.hands))
    best(candidates, search.sample, value, trials // (PILOT_DIVISOR * len(sim.hands)), [HEAD_START])
    if search.rollouts:
        trials = int(trials * TYPICAL_COST * search.rollouts / search.cost) - search.rollouts
    return best(candidates, search.sample, value, trials, [HEAD_START])


def _reshuffled(seed: int, cards: list[str]) -> list[str]:
    return shuffled(cards, Generator(seed))


def _candidates(valuation: Valuation) -> Iterator[NileAction]:
    """Yields the actions to compare, starting with the rollout policy's own choice."""
    endings = [cards for _, cards in sorted(valuation.endings(), reverse=True)]
    if trade := valuation.trade(endings[0]):
        yield trade
    for place, cards in enumerate(endings):
        if place < ENDINGS_TRIED or not cards or cards[0] in SPECULATIONS:
            yield _ending(cards)
    prices = dict.fromkeys(combinations(valuation.payments(endings[0])[:CARDS_OFFERED], PRICE))
    for paid in sorted(prices, key=price)[:PAYMENTS_TRIED]:
        yield paying(Offering, paid)
        yield paying(Market, paid)


def _ending(cards: Cards) -> Plant | Speculate | Pass:
    if not cards:
        return Pass()
    return (Speculate if cards[0] in SPECULATIONS else Plant)(in_order(cards))
