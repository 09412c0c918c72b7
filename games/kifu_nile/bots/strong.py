"""Nile by search: each choice is played on for a turn of every seat, or to the end when that is near, and valued."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from random import Random

from kifu import best
from kifu_nile.bots.basic import NileSight
from kifu_nile.bots.habits import Outlook, cards_to_draw, paying, take_turn
from kifu_nile.bots.prospects import prospects
from kifu_nile.bots.sampler import Sampler, shuffled
from kifu_nile.bots.simulator import Valley
from kifu_nile.cards import SPECULATIONS, Cards, in_order
from kifu_nile.language import Market, NileAction, Offering, Pass, Plant, Speculate, Trade
from kifu_nile.rules import PRICE

# The work of one decision.
TRIALS = 2800
ENDINGS_TRIED = 7
CARDS_OFFERED = 5
PAYMENTS_TRIED = 3
NEAR_THE_END = 20  # cards to draw; no more turns than that can be left
HEAD_START = 0.3


def choose(sight: NileSight, dice: Random, trials: int = TRIALS) -> NileAction:
    sampler = Sampler(sight)

    def sample() -> Valley:
        return Valley.of(sight.state, sampler.sample(dice), partial(_reshuffled, dice.getrandbits(32)))

    valley = sample()
    turns = NEAR_THE_END if cards_to_draw(valley) <= NEAR_THE_END else len(valley.hands)
    return best([*dict.fromkeys(_candidates(Outlook(valley)))], sample, partial(_value, turns), trials, [HEAD_START])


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
