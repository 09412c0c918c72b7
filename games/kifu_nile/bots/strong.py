"""Nile by search: each choice is played on for a turn of every seat, or to the end when that is near, and valued."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from random import Random

from domain.games.nile.cards import SPECULATIONS, Cards, in_order
from domain.games.nile.language import Market, NileAction, Offering, Pass, Plant, Speculate, Trade
from domain.games.nile.rules import PRICE
from workers.bots.games.nile.basic import NileSight
from workers.bots.games.nile.habits import Outlook, cards_to_draw, paying, take_turn
from workers.bots.games.nile.prospects import prospects
from workers.bots.games.nile.sampler import Sampler, shuffled
from workers.bots.games.nile.simulator import Valley
from workers.bots.search import Budget, best

ENDINGS_TRIED = 7
CARDS_OFFERED = 5
PAYMENTS_TRIED = 3
NEAR_THE_END = 20  # cards to draw; no more turns than that can be left
HEAD_START = 0.3


def choose(sight: NileSight, dice: Random, budget: Budget) -> NileAction:
    meter = budget.start()
    sampler = Sampler(sight)

    def sample() -> Valley:
        return Valley.of(sight.state, sampler.sample(dice), partial(_reshuffled, dice.getrandbits(32)))

    valley = sample()
    turns = NEAR_THE_END if cards_to_draw(valley) <= NEAR_THE_END else len(valley.hands)
    return best([*dict.fromkeys(_candidates(Outlook(valley)))], sample, partial(_value, turns), meter, [HEAD_START])


def _reshuffled(seed: int, cards: list[str]) -> list[str]:
    return shuffled(cards, Random(seed))


def _candidates(outlook: Outlook) -> Iterator[NileAction]:
    """What habit would do comes first."""
    endings = [cards for _, cards in sorted(outlook.endings(), reverse=True)]
    if trade := outlook.trade(endings[0]):
        yield trade
    for place, cards in enumerate(endings):
        if place < ENDINGS_TRIED or not cards or cards[0] in SPECULATIONS:
            yield _ending(cards)
    prices = dict.fromkeys(combinations(outlook.payments(endings[0])[:CARDS_OFFERED], PRICE))
    for paid in sorted(prices, key=lambda paid: sum(payment.worth for payment in paid))[:PAYMENTS_TRIED]:
        yield paying(Offering, paid)
        yield paying(Market, paid)


def _ending(cards: Cards) -> Plant | Speculate | Pass:
    if not cards:
        return Pass()
    return (Speculate if cards[0] in SPECULATIONS else Plant)(in_order(cards))


def _value(turns: int, world: Valley, action: NileAction) -> float:
    valley = world.copy()
    valley.act(action)
    if isinstance(action, Trade):
        take_turn(valley)
    for _ in range(turns):
        take_turn(valley)
    return prospects(valley, world.turn)
