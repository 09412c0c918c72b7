"""Nile by rules of thumb: grow the crops that storage lacks, and trade away what cannot help."""

from itertools import islice
from random import Random
from typing import NamedTuple

from kifu import Observation
from kifu_nile.cards import CARDS_OF_A_CROP, SPECULATIONS, Cards, in_order, pack, without
from kifu_nile.course import DRAWN_A_SPECULATION
from kifu_nile.language import Market, NileAction, NileFact, NileOptions, Offering, Pass, Plant, Speculate
from kifu_nile.rules import MOST_SPECULATIONS, PRICE
from kifu_nile.view import NileState

NileSight = Observation[NileState, NileOptions, NileAction, NileFact]

# Worth is measured in stored cards of the seat's scarcest crop. The figures were tuned by self-play.
FALLOFF = 0.5  # what a card is worth beside the one before it of the same crop
SURVIVAL = 0.8  # the chance that a field lasts from one harvest to the next
IN_HAND = 0.6  # a crop card in hand, as a share of its worth in storage
RIVAL_HARVEST = 0.6  # the harm in a card that the only other seat stores
CATCHING_UP = 0.4  # the share of its crop's coming floods by which the scarcest crop will grow
DRAWN_A_FLOOD = 3.5
PLANTINGS_WEIGHED = 120  # enough for every planting of one crop or two cards, which are listed first


class Spare(NamedTuple):
    worth: float
    stored: bool
    card: str


class Farm:
    """What cards and fields are worth to one seat just now."""

    def __init__(self, seen: NileState, seat: int) -> None:
        self.hand = seen.hand or ()
        self.stored = {crop: (seen.storage or {}).get(crop, 0) for crop in seen.crops}
        self.fields = seen.seats[seat].fields
        self.rivals = {crop: n for other in seen.seats for crop, n in other.fields.items() if crop not in self.fields}
        self.rival_harvest = RIVAL_HARVEST / (len(seen.seats) - 1)
        self.flood_chance = (CARDS_OF_A_CROP + len(seen.crops) - 1) / len(pack(seen.crops))
        to_draw = seen.deck_size + seen.reshuffles_left * (seen.deck_size + seen.discard_size)
        self.harvests_left = self.flood_chance * to_draw / DRAWN_A_FLOOD
        self.scarcest = min(self.stored.values())
        self.in_hand = {crop: self._in_hand(crop) for crop in seen.crops}
        self.new_card = sum(self.in_hand.values()) / len(seen.crops)
        self.speculation = self.new_card * DRAWN_A_SPECULATION * 2 * self.flood_chance

    def gain(self, action: Plant | Speculate) -> float:
        cards = action.cards
        if isinstance(action, Speculate):
            return len(cards) * self.speculation / 2
        return sum(self._planting(crop, cards.count(crop)) for crop in dict.fromkeys(cards))

    def offering(self) -> float:
        own = sum(self._worth(self.stored[crop]) for crop in self.fields)
        return self.flood_chance * (own - self.rival_harvest * len(self.rivals))

    def spares(self, planned: Cards) -> list[Spare]:
        """The cards that a trade could be paid with, cheapest first."""
        spares = [
            Spare(self.speculation / 2 if card in SPECULATIONS else self.in_hand[card], False, card)
            for card in without(self.hand, planned)
        ]
        growth = CATCHING_UP * self.harvests_left
        for crop, count in self.stored.items():
            spares += (Spare(self._worth(below - growth), True, crop) for below in range(count)[-PRICE:])
        return sorted(spares)

    def _worth(self, below: float) -> float:
        """A stored card that has `below` others of its crop under it."""
        return float(FALLOFF ** (below - self.scarcest))

    def _reaped(self, depth: int) -> float:
        """The chance that a card is harvested, when `depth` others of its field go first."""
        return SURVIVAL**depth * min(1, self.harvests_left / (depth + 1) / 2)

    def _planted(self, crop: str, depth: int) -> float:
        return self._reaped(depth) * self._worth(self.stored[crop] + depth)

    def _in_hand(self, crop: str) -> float:
        return IN_HAND * self._reaped(1) * self._worth(self.stored[crop] + self.fields.get(crop, 0) / 2)

    def _planting(self, crop: str, count: int) -> float:
        size = self.fields.get(crop, 0)
        grown = sum(self._planted(crop, depth) for depth in range(size, size + count))
        denied = self.rival_harvest * min(self.rivals.get(crop, 0), self.harvests_left)
        return grown + denied - count * self.in_hand[crop]


def choose(sight: NileSight, dice: Random) -> NileAction:
    farm = Farm(sight.state, sight.seat)
    plan = _plan(farm, sight)
    return _trade(farm, plan.cards if plan else ()) or plan or Pass()


def _plan(farm: Farm, sight: NileSight) -> Plant | Speculate | None:
    """The best way to end the turn, unless that is to pass."""
    plans: list[Plant | Speculate] = [*islice((a for a in sight.legal if isinstance(a, Plant)), PLANTINGS_WEIGHED)]
    if speculations := tuple(card for card in farm.hand if card in SPECULATIONS):
        plans.append(Speculate(speculations[:MOST_SPECULATIONS]))
    best = max(plans, key=farm.gain, default=None)
    return best if best and farm.gain(best) > 0 else None


def _trade(farm: Farm, planned: Cards) -> Market | Offering | None:
    payment, offering = farm.spares(planned)[:PRICE], farm.offering()
    if len(payment) < PRICE or sum(spare.worth for spare in payment) >= max(offering, farm.new_card):
        return None
    hand = in_order(spare.card for spare in payment if not spare.stored)
    storage = in_order(spare.card for spare in payment if spare.stored)
    return Offering(hand, storage) if offering > farm.new_card else Market(hand, storage)
