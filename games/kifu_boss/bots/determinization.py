"""Samples determinizations: placements of the hidden cards that agree with a seat's observation.

The backs show how many cards of each city a rival holds, so one city's cards have few placements, and all are listed.
A placement weighs more if it explains where rivals sent gangsters. None weighs 0, because a rival may bluff.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate, chain, permutations, product
from math import prod
from operator import mul
from random import Random
from typing import NamedTuple

from kifu_boss.bots.arithmetic import approximate_exp, mean
from kifu_boss.bots.basic import BossObservation, rounds_to_come, worth_of
from kifu_boss.bots.simulator import Determinization
from kifu_boss.cards import CARDS_OF, CHICAGO, CITY, Cards, in_order
from kifu_boss.facts import BossFact, CardPlayed, Held, RoundBegan, Sent
from kifu_boss.view import BossCity

MIDPOINT_WORTH = 1.75  # the expected worth of a city at which a rival's chance of sending there is halfway up
SLOPE = 1.3
MAX_SEND_CHANCE = 0.6  # the chance that a rival sends to a city that it knows to be rich and does not yet lead
BLUFF_CHANCE = 0.03  # the chance that a rival sends to a city whatever its worth


class Placement(NamedTuple):
    """Where one city's unplayed cards are. `hands` has one item for each seat."""

    reward: str
    hands: tuple[Cards, ...]


class Sampler:
    """Lists or samples the determinizations that fit an observation. Cities are independent of each other."""

    def __init__(self, observation: BossObservation) -> None:
        facts = _this_round(observation.feed())
        self._placements = [_placements(city, observation) for city in observation.state.cities if city.name != CHICAGO]
        self._weights = [[_likelihood(one, facts, observation) for one in city] for city in self._placements]
        self._cumulative = [list(accumulate(weights)) for weights in self._weights]

    @property
    def count(self) -> int:
        """How many determinizations there are."""
        return prod(map(len, self._placements))

    def weighted(self) -> Iterator[tuple[float, Determinization]]:
        """Every determinization, paired with a weight that is proportional to its probability."""
        for weights, placements in zip(product(*self._weights), product(*self._placements), strict=True):
            yield reduce(mul, weights), _combined(placements)

    def sample(self, rng: Random) -> Determinization:
        cities = zip(self._placements, self._cumulative, strict=True)
        return _combined([rng.choices(placements, cum_weights=totals)[0] for placements, totals in cities])


def _combined(placements: Sequence[Placement]) -> Determinization:
    rewards, hands = zip(*placements, strict=True)
    return Determinization(tuple([tuple(chain(*held)) for held in zip(*hands, strict=True)]), rewards)


def _this_round(feed: Sequence[BossFact]) -> Sequence[BossFact]:
    return feed[max(index for index, fact in enumerate(feed) if isinstance(fact, RoundBegan)) :]


def _placements(city: BossCity, observation: BossObservation) -> list[Placement]:
    own = tuple(card for card in observation.state.hand or () if CITY[card] == city.name)

    def hands(unseen: Iterator[str]) -> Iterator[Cards]:
        for seat, gang in enumerate(observation.state.seats):
            yield (
                own if seat == observation.seat else in_order(next(unseen) for back in gang.backs if back == city.name)
            )

    orders = permutations(city.possible_rewards)
    return list(dict.fromkeys(Placement(reward, tuple(hands(iter(held)))) for reward, *held in orders))


def _likelihood(placement: Placement, facts: Sequence[BossFact], observation: BossObservation) -> float:
    """The probability of the rivals' choices about this city under a placement, given what each knew at the time."""
    city, rounds = CITY[placement.reward], rounds_to_come(observation.state)
    unseen = [{card: worth_of(card, rounds) for card in CARDS_OF[city] if card not in hand} for hand in placement.hands]
    for fact in facts:
        if isinstance(fact, CardPlayed):
            unseen[fact.seat].pop(fact.card, None)
    likelihood, leading = 1.0, None
    for fact in facts:
        match fact:
            case CardPlayed(card=card):
                for cards in unseen:
                    cards.pop(card, None)
            case Sent(seat=seat, city=name) if name == city:
                likelihood *= 1 if seat == observation.seat else _send_chance(unseen[seat])
                leading = seat
            case Sent(seat=seat) | Held(seat=seat) if seat not in (observation.seat, leading):
                likelihood *= 1 - _send_chance(unseen[seat])
    return likelihood


def _send_chance(worths: dict[str, float]) -> float:
    return BLUFF_CHANCE + MAX_SEND_CHANCE / (1 + approximate_exp(SLOPE * (MIDPOINT_WORTH - mean(worths.values()))))
