"""A round played out by rules of thumb like the basic bot's, each seat judging a city by the cards that it has seen."""

from dataclasses import dataclass
from typing import Self

from kifu_boss.bots.basic import BOLDNESS, EXPERT_FOR_A_TURN, OCCASIONAL_FOR_A_ROUND, TIE_BREAK
from kifu_boss.bots.simulator import NOBODY, PLACE, Round
from kifu_boss.cards import CINCINNATI, MONEY


@dataclass(slots=True)
class Playout:
    """A round, with running totals of what each seat has not seen. The onlooker, who holds no cards, is a last seat."""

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
        onlookers = len(round.hands) + 1
        unseen = [[1] * onlookers for _ in round.rewards]
        unseen_worth = [[worth[reward]] * onlookers for reward in round.rewards]
        playout = cls(round, worth, OCCASIONAL_FOR_A_ROUND * rounds_to_come, unseen, unseen_worth, [0] * len(unseen))
        for seat, hand in enumerate(round.hands):
            for card in hand:
                playout._count(card, seat, 1)
        return playout

    def copy(self) -> Self:
        unseen, unseen_worth = [city[:] for city in self.unseen], [city[:] for city in self.unseen_worth]
        return type(self)(self.round.copy(), self.worth, self.occasional_cost, unseen, unseen_worth, self.held_money[:])

    def play(self, card: str) -> None:
        self._count(card, self.round.turns[-1], -1)
        self.round.play(card)

    def finish(self) -> None:
        while self.round.turns:
            if sending := self.usual_sending():
                self.round.send(*sending)
            self.play(self.usual_card())

    def usual_sending(self) -> tuple[int, int, int] | None:
        """The city, experts and occasionals that promise the seat in turn most, if any beat holding."""
        round = self.round
        seat = round.turns[-1]
        experts, occasionals = round.experts[seat], round.occasionals[seat]
        wage = EXPERT_FOR_A_TURN * (len(round.hands[seat]) - 1) + TIE_BREAK
        threats = self._threats(seat)
        best, choice = 0.0, None
        for city, crews in enumerate(round.crews):
            leader, there = round.leaders[city], crews[seat]
            least = 1 if leader in (seat, NOBODY) else crews[leader] + 1 - there
            if least > experts + occasionals or not (experts or there):
                continue
            stake = self._expected(city, seat) * (1 if leader == NOBODY else 1 + 1 / (len(crews) - 1))
            if stake <= best:
                continue
            kept = _chance_to_keep(there, crews, threats) if leader == seat else 0.0
            for count in range(least, experts + occasionals + 1):
                cost = count * wage + (self.occasional_cost * (count - experts) if count > experts else 0)
                if stake * (1 - kept) - cost <= best:
                    break
                if (profit := stake * (_chance_to_keep(there + count, crews, threats) - kept) - cost) > best:
                    best, choice = profit, (city, count)
        return choice and self._crew(seat, *choice)

    def usual_card(self) -> str:
        """The card that misleads the table most, or that leaves Chicago as the seat in turn would like it."""
        round = self.round
        seat, boss = round.turns[-1], round.leaders[-1]
        hand = round.hands[seat]
        if len(hand) == 1:
            return hand[0]
        best, choice = -100.0, hand[0]
        for card in hand:
            city = PLACE[card]
            unseen, worths = self.unseen[city], self.unseen_worth[city]
            truth, unplayed, total = worths[seat] / unseen[seat], unseen[-1], worths[-1]
            merit = abs((total - self.worth[card]) / (unplayed - 1) - truth) - abs(total / unplayed - truth)
            if boss != NOBODY and city < round.left_of_chicago:
                above_average = MONEY[card] - (self.held_money[city] + MONEY[round.rewards[city]]) / unplayed
                merit += above_average * (-0.5 if boss == seat else 0.5)
            if merit > best:
                best, choice = merit, card
        return choice

    def _count(self, card: str, holder: int, change: int) -> None:
        city, worth = PLACE[card], self.worth[card] * change
        unseen, worths = self.unseen[city], self.unseen_worth[city]
        self.held_money[city] += MONEY[card] * change
        for seat in range(len(unseen)):
            if seat != holder:
                unseen[seat] += change
                worths[seat] += worth

    def _expected(self, city: int, seat: int) -> float:
        """What the seat expects of a city, or nothing if it may not send there."""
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
        """Each rival with a turn to come: its seat, its reserve, and how likely it is to take a city that is cheap."""
        round = self.round
        return [
            (rival, round.experts[rival] + round.occasionals[rival], BOLDNESS * len(hand) / (len(hand) + 1))
            for rival, hand in enumerate(round.hands)
            if hand and rival != seat
        ]

    def _crew(self, seat: int, city: int, count: int) -> tuple[int, int, int]:
        experts = min(count, self.round.experts[seat])
        return city, experts, count - experts


def _chance_to_keep(size: int, crews: list[int], threats: list[tuple[int, int, float]]) -> float:
    chance = 1.0
    for rival, reserve, boldness in threats:
        if (needed := size + 1 - crews[rival]) <= reserve:
            chance *= 1 - boldness * (1 - needed / (reserve + 2))
    return chance
