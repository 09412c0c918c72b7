"""Plays out a round by a rollout policy like the basic bot's. Each seat uses only the cards that it has seen."""

from dataclasses import dataclass
from typing import Self

from kifu_boss.bots.basic import EXPERT_WORTH_PER_TURN, OCCASIONAL_WORTH_PER_ROUND, TAKEOVER_CHANCE, TIE_BREAK
from kifu_boss.bots.simulator import CITY_INDEX, NOBODY, Round
from kifu_boss.cards import CINCINNATI, MONEY


@dataclass(slots=True)
class Rollout:
    """A simulated round, with running totals of the cards that each seat has not seen.

    The totals have one more item than there are seats, for a spectator, who holds no cards.
    """

    round: Round
    worth: dict[str, float]
    occasional_cost: float
    unseen: list[list[int]]
    """For each city, how many of its cards each seat has not seen."""
    unseen_worth: list[list[float]]
    held_money: list[int]
    """For each city, the money on its cards that are still in hands."""

    @classmethod
    def of(cls, round: Round, worth: dict[str, float], rounds_to_come: float) -> Self:
        viewers = len(round.hands) + 1
        unseen = [[1] * viewers for _ in round.rewards]
        unseen_worth = [[worth[reward]] * viewers for reward in round.rewards]
        rollout = cls(
            round, worth, OCCASIONAL_WORTH_PER_ROUND * rounds_to_come, unseen, unseen_worth, [0] * len(unseen)
        )
        for seat, hand in enumerate(round.hands):
            for card in hand:
                rollout._count(card, seat, 1)
        return rollout

    def copy(self) -> Self:
        unseen, unseen_worth = [city[:] for city in self.unseen], [city[:] for city in self.unseen_worth]
        return type(self)(self.round.copy(), self.worth, self.occasional_cost, unseen, unseen_worth, self.held_money[:])

    def play(self, card: str) -> None:
        self._count(card, self.round.turns[-1], -1)
        self.round.play(card)

    def finish(self) -> None:
        while self.round.turns:
            if sending := self.policy_send():
                self.round.send(*sending)
            self.play(self.policy_card())

    def policy_send(self) -> tuple[int, int, int] | None:
        """The city, experts and occasionals of most expected profit for the seat in turn, or `None` to hold."""
        round = self.round
        seat = round.turns[-1]
        experts, occasionals = round.experts[seat], round.occasionals[seat]
        cost_each = EXPERT_WORTH_PER_TURN * (len(round.hands[seat]) - 1) + TIE_BREAK
        threats = self._threats(seat)
        best, choice = 0.0, None
        for city, crews in enumerate(round.crews):
            leader, present = round.leaders[city], crews[seat]
            least = 1 if leader in (seat, NOBODY) else crews[leader] + 1 - present
            if least > experts + occasionals or not (experts or present):
                continue
            stake = self._expected(city, seat) * (1 if leader == NOBODY else 1 + 1 / (len(crews) - 1))
            if stake <= best:
                continue
            keep_chance = _chance_to_keep(present, crews, threats) if leader == seat else 0.0
            for count in range(least, experts + occasionals + 1):
                cost = count * cost_each + (self.occasional_cost * (count - experts) if count > experts else 0)
                if stake * (1 - keep_chance) - cost <= best:
                    break
                if (profit := stake * (_chance_to_keep(present + count, crews, threats) - keep_chance) - cost) > best:
                    best, choice = profit, (city, count)
        return choice and self._as_send(seat, *choice)

    def policy_card(self) -> str:
        """The card that most misleads the other seats, or that moves Chicago's amount in favour of the seat in turn."""
        round = self.round
        seat, chicago_leader = round.turns[-1], round.leaders[-1]
        hand = round.hands[seat]
        if len(hand) == 1:
            return hand[0]
        best, choice = -100.0, hand[0]
        for card in hand:
            city = CITY_INDEX[card]
            unseen, worths = self.unseen[city], self.unseen_worth[city]
            expected, unplayed, total = worths[seat] / unseen[seat], unseen[-1], worths[-1]
            rating = abs((total - self.worth[card]) / (unplayed - 1) - expected) - abs(total / unplayed - expected)
            if chicago_leader != NOBODY and city < round.left_of_chicago:
                above_average = MONEY[card] - (self.held_money[city] + MONEY[round.rewards[city]]) / unplayed
                rating += above_average * (-0.5 if chicago_leader == seat else 0.5)
            if rating > best:
                best, choice = rating, card
        return choice

    def _count(self, card: str, holder: int, change: int) -> None:
        city, worth = CITY_INDEX[card], self.worth[card] * change
        unseen, worths = self.unseen[city], self.unseen_worth[city]
        self.held_money[city] += MONEY[card] * change
        for seat in range(len(unseen)):
            if seat != holder:
                unseen[seat] += change
                worths[seat] += worth

    def _expected(self, city: int, seat: int) -> float:
        """The worth that the seat expects of a city, or 0 if it may not send there."""
        round = self.round
        if city < len(round.rewards):
            barred = round.banished[seat] and round.names[city] == CINCINNATI
            return 0 if barred else self.unseen_worth[city][seat] / self.unseen[city][seat]
        for crews in round.crews:
            if crews[seat]:
                return self._chicago_worth()
        return 0

    def _chicago_worth(self) -> float:
        total = 0.0
        for city in range(self.round.left_of_chicago):
            held = self.unseen[city][-1] - 1
            total += self.held_money[city] / held if held else self.round.last_played[city]
        return total / 2 - 0.25

    def _threats(self, seat: int) -> list[tuple[int, int, float]]:
        """For each rival with a turn to come: its seat, its reserve, and its chance of taking over a cheap city."""
        round = self.round
        return [
            (rival, round.experts[rival] + round.occasionals[rival], TAKEOVER_CHANCE * len(hand) / (len(hand) + 1))
            for rival, hand in enumerate(round.hands)
            if hand and rival != seat
        ]

    def _as_send(self, seat: int, city: int, count: int) -> tuple[int, int, int]:
        experts = min(count, self.round.experts[seat])
        return city, experts, count - experts


def _chance_to_keep(size: int, crews: list[int], threats: list[tuple[int, int, float]]) -> float:
    chance = 1.0
    for rival, reserve, takeover_chance in threats:
        if (needed := size + 1 - crews[rival]) <= reserve:
            chance *= 1 - takeover_chance * (1 - needed / (reserve + 2))
    return chance
