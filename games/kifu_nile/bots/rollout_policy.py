"""The rollout policy of Nile's strong bot: heuristics that play every seat's turns in a simulated game."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations
from typing import NamedTuple

from kifu_nile.actions import Market, Offering
from kifu_nile.bots.simulator import NOBODY, Simulator
from kifu_nile.bots.weights import policy_weights
from kifu_nile.cards import CARDS_OF_A_CROP, Cards, in_order
from kifu_nile.rules import MOST_SPECULATIONS, PRICE

NEXT_DECK = 0.85  # the size of a new deck, relative to the cards in the deck and discards now
DRAWN_A_HARVEST = 15  # cards that leave the deck between two floods of one crop
MAX_CARDS_TO_DRAW = 150  # with more than this left, the end of the game affects no value

Ending = tuple[float, Cards]
"""A way to end the turn: its gain, and the cards to plant or lay."""


class ValueTables(NamedTuple):
    """Values that depend only on the number of seats and of cards left to draw.

    All but `want` are multiples of the worth of the crop's next stored card.
    """

    want: list[float]
    """The worth of a crop's next stored card, indexed by how many more of its crop are stored than of the scarcest."""
    field: list[float]
    """The worth of an own field. This and the following lists are indexed by the size of the crop's field."""
    rival_field: list[float]
    in_hand: list[float]
    blocked: list[float]
    """The worth of a card in hand, when the seat has no field of its crop."""
    stored: float


class Payment(NamedTuple):
    """A card that could pay for a trade, from storage if `stored` and otherwise from the hand."""

    worth: float
    stored: bool
    card: str


@cache
def value_tables(to_draw: int, seats: int) -> ValueTables:
    weights = policy_weights(seats)
    harvests, depths = to_draw / DRAWN_A_HARVEST, range(CARDS_OF_A_CROP + 1)
    harvest_chance = [min(1, harvests / (depth + 1) / weights.harvest_delay) for depth in depths]
    falloff = weights.late_falloff + (weights.falloff - weights.late_falloff) * harvests / (harvests + 1)
    in_hand = weights.in_hand * min(1, harvests / weights.hand_delay)
    return ValueTables(
        want=[falloff**lead for lead in depths],
        field=[*accumulate((weights.deeper**depth * harvest_chance[depth] for depth in depths), initial=0.0)],
        rival_field=[
            *accumulate((weights.rival_deeper**depth * harvest_chance[depth] for depth in depths), initial=0.0)
        ],
        in_hand=[in_hand * weights.own_field**size for size in depths],
        blocked=[in_hand * weights.blocked**size for size in depths],
        stored=weights.stored / falloff * math.exp(-weights.catching_up * harvests),
    )


def cards_to_draw(sim: Simulator) -> int:
    """Estimates how many more cards will be drawn in the game, up to `MAX_CARDS_TO_DRAW`."""
    deck = len(sim.deck)
    return min(MAX_CARDS_TO_DRAW, deck + int(NEXT_DECK * sim.reshuffles_left * (deck + len(sim.discards))))


class Valuation:
    """Estimates what cards, plantings and trades are worth to the seat whose turn it is."""

    __slots__ = ("denial", "in_hand", "new_card", "sim", "tables", "want", "weights")

    def __init__(self, sim: Simulator) -> None:
        seat, storages, owners, sizes = sim.turn, sim.storages, sim.owners, sim.sizes
        self.sim, self.tables = sim, value_tables(cards_to_draw(sim), len(storages))
        self.weights = policy_weights(len(storages))
        wants, in_hand, scarcest = self.tables.want, self.tables.in_hand, min(storages[seat].values())
        self.want: dict[str, float] = {}
        self.in_hand: dict[str, float] = {}
        self.denial: dict[str, float] = {}
        """For each crop in a rival's field, how much that rival wants it. It is divided by the number of rivals."""
        for crop, count in storages[seat].items():
            owner = owners[crop]
            self.want[crop] = want = wants[count - scarcest]
            self.in_hand[crop] = want * (in_hand if owner == seat else self.tables.blocked)[sizes[crop]]
            if owner not in (seat, NOBODY):
                theirs = storages[owner]
                self.denial[crop] = wants[theirs[crop] - min(theirs.values())] / (len(storages) - 1)
        self.new_card = self.weights.new_card * sum(self.in_hand.values()) / len(sizes)

    def endings(self) -> list[Ending]:
        """Returns the plantings and the speculation that the policy considers, and passing, each with its gain."""
        sim, seat = self.sim, self.sim.turn
        field = self.tables.field
        endings: list[Ending] = [(0.0, ())]
        singles: list[Ending] = []
        additions: list[Ending] = []
        for crop, held in sim.hands[seat].items():
            if not held or crop in sim.flood:
                continue
            owner, size = sim.owners[crop], sim.sizes[crop]
            want, denial, cost = self.want[crop], self.denial.get(crop, 0), self.in_hand[crop]
            if owner == seat:
                plantings = [
                    (want * (field[size + n] - field[size]) - n * cost, (crop,) * n) for n in range(1, held + 1)
                ]
                singles.append(plantings[0])
                additions.append(max(plantings))
                endings += plantings
                continue
            denied = (self.weights.denial * denial + self.weights.takeover * want) * self.tables.rival_field[size]
            for n in range(size + 1, held + 1):
                (singles if n == 1 else endings).append((want * field[n] + denied - n * cost, (crop,) * n))
        endings += _mixed_plantings(singles, additions)
        if cards := tuple(sim.speculations[seat][:MOST_SPECULATIONS]):
            endings.append((len(cards) * self.weights.speculating * self.new_card, cards))
        return endings

    def trade(self, planned: Cards) -> Market | Offering | None:
        """Returns the trade to make before playing the `planned` cards, or `None` if none is worth its price."""
        offering = self._offering()
        gain = max(offering, self.new_card)
        paid = self.payments(planned, gain)[:PRICE]
        if len(paid) < PRICE or sum([payment.worth for payment in paid]) >= gain:
            return None
        return paying(Offering if offering > self.new_card else Market, paid)

    def payments(self, planned: Cards, limit: float = math.inf) -> list[Payment]:
        """Returns the cards worth less than `limit` that could pay for a trade, cheapest first."""
        sim, seat, stored = self.sim, self.sim.turn, self.tables.stored
        payments = []
        for crop, held in sim.hands[seat].items():
            if held and (worth := self.in_hand[crop]) < limit:
                payments += [Payment(worth, False, crop)] * (held - planned.count(crop))
            if (worth := self.want[crop] * stored) < limit and (count := sim.storages[seat][crop]):
                payments += [Payment(worth, True, crop), Payment(worth / self.weights.falloff, True, crop)][:count]
        for card in sim.speculations[seat]:
            if card not in planned:
                payments.append(Payment(self.weights.speculation_held * self.new_card, False, card))
        return sorted(payments)

    def _offering(self) -> float:
        seat, gain = self.sim.turn, 0.0
        for crop, owner in self.sim.owners.items():
            if owner != NOBODY:
                gain += self.want[crop] if owner == seat else -self.weights.rival_harvest * self.denial[crop]
        return self.weights.offering * gain


def _mixed_plantings(singles: list[Ending], additions: list[Ending]) -> list[Ending]:
    """Returns each pair of single cards, and the planting that makes the best addition to every field at once."""
    mixed = [(gain + more, cards + others) for (gain, cards), (more, others) in combinations(singles, 2)]
    if len(additions) > 1 and (gainful := [addition for addition in additions if addition[0] > 0]):
        mixed.append((sum([gain for gain, _ in gainful]), sum([cards for _, cards in gainful], ())))
    return mixed


def paying(kind: type[Market | Offering], paid: Sequence[Payment]) -> Market | Offering:
    return kind(in_order(p.card for p in paid if not p.stored), in_order(p.card for p in paid if p.stored))


def take_turn(sim: Simulator) -> None:
    """Plays the rest of the current turn by the policy."""
    while sim.deck:
        valuation = Valuation(sim)
        _, ending = max(valuation.endings())
        if not (trade := valuation.trade(ending)):
            sim.end_turn(ending)
            return
        sim.trade(trade)
