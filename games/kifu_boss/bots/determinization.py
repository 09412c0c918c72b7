"""The hidden cards of The Boss, as one seat may imagine them.

Backs show how many cards of each city a rival holds, so every way that one city's cards can lie is soon listed. A way
is likelier when it explains where the rivals sent gangsters, but since they may bluff, that never rules one out.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, permutations
from random import Random
from typing import NamedTuple

from kifu_boss.bots.basic import BossSight, rounds_to_come, worth_of
from kifu_boss.cards import CARDS_OF, CHICAGO, CITY, POLICE, Cards, Police, in_order
from kifu_boss.language import BossFact, CardPlayed, Held, RoundBegan, Sent
from kifu_boss.view import BossCity, BossSecrets

TEMPTING = 1.75  # the worth at which a rival is half as keen on a city as it can be
SHARPNESS = 1.3
KEENEST = 0.6  # the chance that a rival sends to a city that it knows to be rich, and does not lead
WHIM = 0.03


class Layout(NamedTuple):
    """Where one city's unplayed cards are. `hands` has a seat each."""

    reward: str
    hands: tuple[Cards, ...]


class Sampler:
    def __init__(self, sight: BossSight) -> None:
        seen, facts = sight.state, _this_round(sight.feed())
        self._layouts = [_layouts(city, sight) for city in seen.cities if city.name != CHICAGO]
        self._odds = [[*accumulate(_likelihood(one, facts, sight) for one in city)] for city in self._layouts]
        self._police: list[Police] = list(POLICE)
        for card in seen.police:
            self._police.remove(card)

    def sample(self, dice: Random) -> BossSecrets:
        cities = [dice.choices(city, cum_weights=odds)[0] for city, odds in zip(self._layouts, self._odds, strict=True)]
        rewards, hands = zip(*cities, strict=True)
        police = dice.sample(self._police, len(self._police))
        return BossSecrets(tuple(tuple(chain(*held)) for held in zip(*hands, strict=True)), rewards, tuple(police))


def _this_round(feed: Sequence[BossFact]) -> Sequence[BossFact]:
    return feed[max(place for place, fact in enumerate(feed) if isinstance(fact, RoundBegan)) :]


def _layouts(city: BossCity, sight: BossSight) -> list[Layout]:
    own = tuple(card for card in sight.state.hand or () if CITY[card] == city.name)

    def hands(unseen: Iterator[str]) -> Iterator[Cards]:
        for seat, gang in enumerate(sight.state.seats):
            yield own if seat == sight.seat else in_order(next(unseen) for back in gang.backs if back == city.name)

    orders = permutations(city.possible_rewards)
    return list(dict.fromkeys(Layout(reward, tuple(hands(iter(held)))) for reward, *held in orders))


def _likelihood(layout: Layout, facts: Sequence[BossFact], sight: BossSight) -> float:
    """How well the layout explains each rival's turns, judged by what that rival knew at the time."""
    city, rounds = CITY[layout.reward], rounds_to_come(sight.state)
    unseen = [{card: worth_of(card, rounds) for card in CARDS_OF[city] if card not in hand} for hand in layout.hands]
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
                likelihood *= 1 if seat == sight.seat else _keenness(unseen[seat])
                leading = seat
            case Sent(seat=seat) | Held(seat=seat) if seat not in (sight.seat, leading):
                likelihood *= 1 - _keenness(unseen[seat])
    return likelihood


def _keenness(worths: dict[str, float]) -> float:
    expected = sum(worths.values()) / len(worths)
    return WHIM + KEENEST / (1 + math.exp(SHARPNESS * (TEMPTING - expected)))
