"""Plays out a round by a rollout policy like the basic bot's. Each seat uses only the cards that it has seen."""

from dataclasses import dataclass
from typing import Self

from kifu_boss.bots.basic import EXPERT_WORTH_PER_TURN, OCCASIONAL_WORTH_PER_ROUND, TAKEOVER_CHANCE, TIE_BREAK
from kifu_boss.bots.simulator import CITY_INDEX, NOBODY, Round
from kifu_boss.cards import CINCINNATI, MONEY

Threat = tuple[int, int, float]
"""A rival with a turn to come: its seat, its reserve, and its chance of taking over a city that needs few gangsters."""


@dataclass(slots=True)
class Rollout:
    """A simulated round, with running totals of each city's unplayed cards.

    The cards that a seat has not seen are the unplayed ones, which include the reward, less those that it holds.
    """

    round: Round
    worth: dict[str, float]
    occasional_cost: float
    unplayed: list[int]
    unplayed_worth: list[float]
    held: list[list[int]]
    """For each seat, how many cards of each city it holds."""
    held_worth: list[list[float]]
    money_in_hands: list[int]
    """For each city, the money on its cards that any seat holds."""

    @classmethod
    def of(cls, round: Round, worth: dict[str, float], rounds_to_come: float) -> Self:
        cities = len(round.rewards)
        unplayed, unplayed_worth, money = [1] * cities, [worth[reward] for reward in round.rewards], [0] * cities
        held, held_worth = [[0] * cities for _ in round.hands], [[0.0] * cities for _ in round.hands]
        for hand, counts, worths in zip(round.hands, held, held_worth, strict=True):
            for card in hand:
                city = CITY_INDEX[card]
                unplayed[city] += 1
                unplayed_worth[city] += worth[card]
                counts[city] += 1
                worths[city] += worth[card]
                money[city] += MONEY[card]
        occasional_cost = OCCASIONAL_WORTH_PER_ROUND * rounds_to_come
        return cls(round, worth, occasional_cost, unplayed, unplayed_worth, held, held_worth, money)

    def copy(self) -> Self:
        return type(self)(
            self.round.copy(),
            self.worth,
            self.occasional_cost,
            self.unplayed[:],
            self.unplayed_worth[:],
            [counts[:] for counts in self.held],
            [worths[:] for worths in self.held_worth],
            self.money_in_hands[:],
        )

    def play(self, card: str) -> None:
        seat, city, worth = self.round.turns[-1], CITY_INDEX[card], self.worth[card]
        self.unplayed[city] -= 1
        self.unplayed_worth[city] -= worth
        self.held[seat][city] -= 1
        self.held_worth[seat][city] -= worth
        self.money_in_hands[city] -= MONEY[card]
        self.round.play(card)

    def finish(self) -> None:
        while self.round.turns:
            if send := self.policy_send():
                self.round.send(*send)
            self.play(self.policy_card())

    def policy_send(self) -> tuple[int, int, int] | None:
        """The city, experts and occasionals of most expected profit for the seat in turn, or `None` to hold."""
        round = self.round
        seat = round.turns[-1]
        experts = round.experts[seat]
        reserve = experts + round.occasionals[seat]
        if not reserve or not (targets := self._targets(seat, experts, reserve)):
            return None
        cost_each, threats = EXPERT_WORTH_PER_TURN * (len(round.hands[seat]) - 1) + TIE_BREAK, self._threats(seat)
        best, best_city, best_count, tried_empty_city = 0.0, 0, 0, False
        for negated_stake, city, least in targets:
            if (stake := -negated_stake) - cost_each <= best:
                break
            crews, leader = round.crews[city], round.leaders[city]
            if leader == NOBODY:
                # Empty cities differ only in their stake, and the highest comes first.
                if tried_empty_city:
                    continue
                tried_empty_city = True
            present = crews[seat]
            keep_chance = _chance_to_keep(present, crews, threats) if leader == seat else 0.0
            for count in range(least, reserve + 1):
                cost = count * cost_each + (self.occasional_cost * (count - experts) if count > experts else 0.0)
                if stake * (1.0 - keep_chance) - cost <= best:
                    break
                if (profit := stake * (_chance_to_keep(present + count, crews, threats) - keep_chance) - cost) > best:
                    best, best_city, best_count = profit, city, count
        if not best_count:
            return None
        return (best_city, best_count, 0) if best_count <= experts else (best_city, experts, best_count - experts)

    def policy_card(self) -> str:
        """The card that most misleads the other seats, or that moves Chicago's amount in favour of the seat in turn."""
        round = self.round
        seat, chicago_leader = round.turns[-1], round.leaders[-1]
        hand = round.hands[seat]
        if len(hand) == 1:
            return hand[0]
        held, held_worth = self.held[seat], self.held_worth[seat]
        best, choice = -100.0, hand[0]
        for card in hand:
            city = CITY_INDEX[card]
            unplayed, total = self.unplayed[city], self.unplayed_worth[city]
            expected = (total - held_worth[city]) / (unplayed - held[city])
            rating = abs((total - self.worth[card]) / (unplayed - 1) - expected) - abs(total / unplayed - expected)
            if chicago_leader != NOBODY and city < round.left_of_chicago:
                above_average = MONEY[card] - (self.money_in_hands[city] + MONEY[round.rewards[city]]) / unplayed
                rating += above_average * (-0.5 if chicago_leader == seat else 0.5)
            if rating > best:
                best, choice = rating, card
        return choice

    def _targets(self, seat: int, experts: int, reserve: int) -> list[tuple[float, int, int]]:
        """The cities that the seat may send to and expects to gain by, highest stake first.

        Each is given as its negated stake, its index, and the fewest gangsters that may be sent there.
        """
        round, held, held_worth = self.round, self.held[seat], self.held_worth[seat]
        leaders, unplayed, unplayed_worth = round.leaders, self.unplayed, self.unplayed_worth
        chicago, contested_factor, in_a_city, targets = len(held), 1 + 1 / (len(round.hands) - 1), False, []
        for city, crews in enumerate(round.crews):
            if present := crews[seat]:
                in_a_city = True
            elif not experts:
                continue
            leader = leaders[city]
            least = 1 if leader in (seat, NOBODY) else crews[leader] + 1 - present
            if least > reserve:
                continue
            if city == chicago:
                worth = self._chicago_worth() if in_a_city else 0.0
            elif round.banished[seat] and round.names[city] == CINCINNATI:
                continue
            else:
                worth = (unplayed_worth[city] - held_worth[city]) / (unplayed[city] - held[city])
            if worth > 0.0:
                targets.append((-worth if leader == NOBODY else -worth * contested_factor, city, least))
        targets.sort()
        return targets

    def _chicago_worth(self) -> float:
        total = 0.0
        for city in range(self.round.left_of_chicago):
            in_hands = self.unplayed[city] - 1
            total += self.money_in_hands[city] / in_hands if in_hands else self.round.last_played[city]
        return total / 2 - 0.25

    def _threats(self, seat: int) -> list[Threat]:
        round, threats = self.round, []
        for rival, hand in enumerate(round.hands):
            if hand and rival != seat and (reserve := round.experts[rival] + round.occasionals[rival]):
                threats.append((rival, reserve, TAKEOVER_CHANCE * len(hand) / (len(hand) + 1)))
        return threats


def _chance_to_keep(size: int, crews: list[int], threats: list[Threat]) -> float:
    chance = 1.0
    for rival, reserve, takeover_chance in threats:
        if (needed := size + 1 - crews[rival]) <= reserve:
            chance *= 1.0 - takeover_chance * (1.0 - needed / (reserve + 2))
    return chance
