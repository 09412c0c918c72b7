"""The rollout policy of Nile's strong bot: heuristics that play every seat's turns in a simulated game."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations
from operator import mul
from typing import NamedTuple

from kifu_nile.actions import Market, Offering
from kifu_nile.bots.arithmetic import exp, powers
from kifu_nile.bots.simulator import NOBODY, Simulator
from kifu_nile.bots.weights import POLICY
from kifu_nile.cards import CARDS_OF_A_CROP, Cards, in_order
from kifu_nile.rules import MOST_SPECULATIONS, PRICE

NEXT_DECK = 0.85  # the size of a new deck, relative to the cards in the deck and discards now
DRAWN_A_HARVEST = 15  # cards that leave the deck between two floods of one crop
MAX_CARDS_TO_DRAW = 150  # with more than this left, the end of the game affects no value

Ending = tuple[float, Cards]
"""A way to end the turn: its gain, and the cards to plant or lay."""
Payment = tuple[float, bool, str]
"""A card that could pay for a trade: its worth, whether it is in storage, and its name."""


class ValueTables(NamedTuple):
    """Values that depend only on the number of cards left to draw.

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


@cache
def value_tables(to_draw: int) -> ValueTables:
    harvests, depths = to_draw / DRAWN_A_HARVEST, range(CARDS_OF_A_CROP + 1)
    harvest_chance = [min(1, harvests / (depth + 1) / POLICY.harvest_delay) for depth in depths]
    falloff = POLICY.late_falloff + (POLICY.falloff - POLICY.late_falloff) * harvests / (harvests + 1)
    in_hand = POLICY.in_hand * min(1, harvests / POLICY.hand_delay)

    def field(deeper: float) -> list[float]:
        return [*accumulate(map(mul, powers(deeper, len(depths)), harvest_chance), initial=0.0)]

    return ValueTables(
        want=powers(falloff, len(depths)),
        field=field(POLICY.deeper),
        rival_field=field(POLICY.rival_deeper),
        in_hand=[in_hand * factor for factor in powers(POLICY.own_field, len(depths))],
        blocked=[in_hand * factor for factor in powers(POLICY.blocked, len(depths))],
        stored=POLICY.stored / falloff * exp(-POLICY.catching_up * harvests),
    )


def cards_to_draw(sim: Simulator) -> int:
    """Estimates how many more cards will be drawn in the game, up to `MAX_CARDS_TO_DRAW`."""
    deck = len(sim.deck)
    cards = deck + int(NEXT_DECK * sim.reshuffles_left * (deck + len(sim.discards)))
    return cards if cards < MAX_CARDS_TO_DRAW else MAX_CARDS_TO_DRAW


class Valuation:
    """Estimates what cards, plantings and trades are worth to the seat whose turn it is."""

    __slots__ = ("denial", "in_hand", "new_card", "offering", "sim", "tables", "want")

    def __init__(self, sim: Simulator) -> None:
        seat, storages, owners, sizes = sim.turn, sim.storages, sim.owners, sim.sizes
        tables = value_tables(cards_to_draw(sim))
        wants, scarcest = tables.want, min(storages[seat].values())
        want: dict[str, float] = {}
        in_hand: dict[str, float] = {}
        denial: dict[str, float] = {}
        harvest = all_in_hand = 0.0
        for crop, count in storages[seat].items():
            owner = owners[crop]
            want[crop] = wanted = wants[count - scarcest]
            in_hand[crop] = worth = wanted * (tables.in_hand if owner == seat else tables.blocked)[sizes[crop]]
            all_in_hand += worth
            if owner == seat:
                harvest += wanted
            elif owner != NOBODY:
                theirs = storages[owner]
                denial[crop] = denied = wants[theirs[crop] - min(theirs.values())] / (len(storages) - 1)
                harvest -= POLICY.rival_harvest * denied
        self.sim, self.tables = sim, tables
        self.want, self.in_hand = want, in_hand
        self.denial = denial
        """For each crop in a rival's field, how much that rival wants it. It is divided by the number of rivals."""
        self.new_card = POLICY.new_card * all_in_hand / len(sizes)
        self.offering = POLICY.offering * harvest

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
            if held <= size and owner != seat:
                continue
            want, denial, cost = self.want[crop], self.denial.get(crop, 0), self.in_hand[crop]
            if owner == seat:
                plantings = [
                    (want * (field[size + n] - field[size]) - n * cost, (crop,) * n) for n in range(1, held + 1)
                ]
                singles.append(plantings[0])
                additions.append(max(plantings))
                endings += plantings
                continue
            denied = (POLICY.denial * denial + POLICY.takeover * want) * self.tables.rival_field[size]
            for n in range(size + 1, held + 1):
                (singles if n == 1 else endings).append((want * field[n] + denied - n * cost, (crop,) * n))
        if len(singles) > 1:
            endings += _mixed_plantings(singles, additions)
        if cards := tuple(sim.speculations[seat][:MOST_SPECULATIONS]):
            endings.append((len(cards) * POLICY.speculating * self.new_card, cards))
        return endings

    def trade(self, planned: Cards) -> Market | Offering | None:
        """Returns the trade to make before playing the `planned` cards, or `None` if none is worth its price."""
        kind, gain = (Offering, self.offering) if self.offering > self.new_card else (Market, self.new_card)
        paid = self.payments(planned, gain)
        if len(paid) < PRICE or price(paid[:PRICE]) >= gain:
            return None
        return paying(kind, paid[:PRICE])

    def payments(self, planned: Cards, limit: float = math.inf) -> list[Payment]:
        """Returns the cards worth less than `limit` that could pay for a trade, cheapest first."""
        sim, seat, stored = self.sim, self.sim.turn, self.tables.stored
        payments: list[Payment] = []
        in_hand, want = self.in_hand, self.want
        for crop, held in sim.hands[seat].items():
            if held and (worth := in_hand[crop]) < limit:
                payments += [(worth, False, crop)] * (held - planned.count(crop))
            if (worth := want[crop] * stored) < limit and (count := sim.storages[seat][crop]):
                payments += [(worth, True, crop), (worth / POLICY.falloff, True, crop)][:count]
        if (worth := POLICY.speculation_held * self.new_card) < limit:
            payments += [(worth, False, card) for card in sim.speculations[seat] if card not in planned]
        payments.sort()
        return payments


def _mixed_plantings(singles: list[Ending], additions: list[Ending]) -> list[Ending]:
    """Returns each pair of single cards, and the planting that makes the best addition to every field at once."""
    mixed = [(gain + more, cards + others) for (gain, cards), (more, others) in combinations(singles, 2)]
    if len(additions) > 1 and (gainful := [addition for addition in additions if addition[0] > 0]):
        mixed.append((math.fsum([gain for gain, _ in gainful]), sum([cards for _, cards in gainful], ())))
    return mixed


def price(paid: Sequence[Payment]) -> float:
    return math.fsum([worth for worth, _, _ in paid])


def paying(kind: type[Market | Offering], paid: Sequence[Payment]) -> Market | Offering:
    hand: list[str] = []
    storage: list[str] = []
    for _, stored, card in paid:
        (storage if stored else hand).append(card)
    return kind(in_order(hand), in_order(storage))


def take_turn(sim: Simulator) -> int:
    """Plays the rest of the current turn by the policy. Returns the number of actions, as a measure of the work."""
    actions = 0
    while sim.deck:
        actions += 1
        valuation = Valuation(sim)
        _, ending = max(valuation.endings())
        if not (trade := valuation.trade(ending)):
            sim.end_turn(ending)
            break
        sim.trade(trade)
    return actions
