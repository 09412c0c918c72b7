"""A fast simulator of the rest of one round, on lists that change in place. It does not check that actions are legal.

A city is its index among the cities in use, and Chicago has the last index.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

from kifu_boss.cards import CHICAGO, CITY, FACES, MONEY, Cards
from kifu_boss.rules import LAPS, clockwise
from kifu_boss.view import BossState

CITY_INDEX = {card: list(FACES).index(city) for card, city in CITY.items()}
NOBODY = -1


class Determinization(NamedTuple):
    """One way that the hidden city cards could lie: a hand for each seat, and the rewards from left to right."""

    hands: tuple[Cards, ...]
    rewards: Cards


@dataclass(slots=True)
class Round:
    names: tuple[str, ...]
    left_of_chicago: int
    rewards: Cards
    clockwise: tuple[int, ...]
    banished: tuple[bool, ...]
    turns: list[int]
    """The seats still to take a turn, in reverse order. The last lap is added once its order is known."""
    hands: list[list[str]]
    experts: list[int]
    occasionals: list[int]
    crews: list[list[int]]
    """How many gangsters each city has from each seat."""
    leaders: list[int]
    last_played: list[int]
    """The money on the last card under each city."""

    @classmethod
    def without_hidden_cards(cls, state: BossState) -> Self:
        """The public part of the round in `state`. It can be played only after `with_hidden_cards`."""
        cities = sorted(state.cities, key=lambda city: city.name == CHICAGO)
        crews = [[crew.size for crew in city.gangsters] for city in cities]
        order = clockwise(state.start_seat, len(state.seats))
        this_lap = [seat for seat in state.order if len(state.seats[seat].backs) > LAPS - state.lap]
        return cls(
            names=tuple(city.name for city in cities),
            left_of_chicago=state.cities.index(cities[-1]),
            rewards=(),
            clockwise=order,
            banished=tuple(gang.banished for gang in state.seats),
            turns=[*this_lap, *order * (LAPS - 1 - state.lap)][::-1],
            hands=[],
            experts=[gang.experts for gang in state.seats],
            occasionals=[gang.occasionals for gang in state.seats],
            crews=crews,
            leaders=[sizes.index(max(sizes)) if any(sizes) else NOBODY for sizes in crews],
            last_played=[MONEY[city.played[-1]] if city.played else 0 for city in cities[:-1]],
        )

    def with_hidden_cards(self, determinization: Determinization) -> Self:
        round = self.copy()
        round.hands, round.rewards = [list(hand) for hand in determinization.hands], determinization.rewards
        return round

    def copy(self) -> Self:
        return type(self)(
            self.names,
            self.left_of_chicago,
            self.rewards,
            self.clockwise,
            self.banished,
            self.turns[:],
            [hand[:] for hand in self.hands],
            self.experts[:],
            self.occasionals[:],
            [sizes[:] for sizes in self.crews],
            self.leaders[:],
            self.last_played[:],
        )

    def send(self, city: int, experts: int, occasionals: int) -> None:
        seat = self.turns[-1]
        self.experts[seat] -= experts
        self.occasionals[seat] -= occasionals
        self.crews[city][seat] += experts + occasionals
        self.leaders[city] = seat

    def play(self, card: str) -> None:
        hand = self.hands[self.turns.pop()]
        hand.remove(card)
        self.last_played[CITY_INDEX[card]] = MONEY[card]
        if hand and not self.turns:
            self.turns = sorted(self.clockwise, key=lambda seat: -self.experts[seat] - self.occasionals[seat])[::-1]

    def chicago_amount(self) -> int:
        return sum(self.last_played[: self.left_of_chicago]) // 2
