"""The basic bot of Nile: it grows the crops that its storage lacks, and trades away cards of little worth."""

from itertools import islice
from math import fsum
from typing import NamedTuple

from kifu import Generator, Observation
from kifu_nile.actions import Market, NileAction, Offering, Pass, Plant, Speculate
from kifu_nile.bots.arithmetic import LOG_2, exp, powers
from kifu_nile.cards import CARDS_OF_A_CROP, SPECULATIONS, Cards, in_order, pack, without
from kifu_nile.effects import DRAWN_A_SPECULATION
from kifu_nile.facts import NileFact
from kifu_nile.options import NileOptions
from kifu_nile.rules import MOST_SPECULATIONS, PRICE
from kifu_nile.view import NileState

NileObservation = Observation[NileState, NileOptions, NileAction, NileFact]

# Worth is measured in stored cards of the seat's scarcest crop. The figures were tuned by self-play.
SURVIVAL = powers(0.8, CARDS_OF_A_CROP)  # the chance that a field lasts for 0, 1, 2... more harvests
IN_HAND = 0.6  # a crop card in hand, as a share of its worth in storage
RIVAL_HARVEST = 0.6  # the cost to this seat of a card that a sole rival stores
CATCHING_UP = 0.4  # the share of its crop's coming floods by which the scarcest crop will grow
DRAWN_A_FLOOD = 3.5  # cards that leave the deck for each flood
PLANTINGS_WEIGHED = 120  # enough for every planting of one crop or two cards, which are listed first


class Payment(NamedTuple):
    """A card that could pay for a trade, from storage if `stored` and otherwise from the hand."""

    worth: float
    stored: bool
    card: str


class Valuation:
    """Estimates what cards, plantings and trades are worth to one seat in the current state."""

    def __init__(self, view: NileState, seat: int) -> None:
        self.hand = view.hand or ()
        self.stored = {crop: (view.storage or {}).get(crop, 0) for crop in view.crops}
        self.fields = view.seats[seat].fields
        self.rivals = {crop: n for other in view.seats for crop, n in other.fields.items() if crop not in self.fields}
        self.rival_harvest = RIVAL_HARVEST / (len(view.seats) - 1)
        self.flood_chance = (CARDS_OF_A_CROP + len(view.crops) - 1) / len(pack(view.crops))
        to_draw = view.deck_size + view.reshuffles_left * (view.deck_size + view.discard_size)
        self.harvests_left = self.flood_chance * to_draw / DRAWN_A_FLOOD
        self.scarcest = min(self.stored.values())
        self.in_hand = {crop: self._in_hand(crop) for crop in view.crops}
        self.new_card = fsum(self.in_hand.values()) / len(view.crops)
        self.speculation = self.new_card * DRAWN_A_SPECULATION * 2 * self.flood_chance

    def gain(self, action: Plant | Speculate) -> float:
        cards = action.cards
        if isinstance(action, Speculate):
            return len(cards) * self.speculation / 2
        return fsum(self._planting(crop, cards.count(crop)) for crop in dict.fromkeys(cards))

    def offering(self) -> float:
        own = fsum(self._worth(self.stored[crop]) for crop in self.fields)
        return self.flood_chance * (own - self.rival_harvest * len(self.rivals))

    def payments(self, planned: Cards) -> list[Payment]:
        """Returns the cards, other than those `planned`, that could pay for a trade, cheapest first."""
        payments = [
            Payment(self.speculation / 2 if card in SPECULATIONS else self.in_hand[card], False, card)
            for card in without(self.hand, planned)
        ]
        growth = CATCHING_UP * self.harvests_left
        for crop, count in self.stored.items():
            payments += (Payment(self._worth(below - growth), True, crop) for below in range(count)[-PRICE:])
        return sorted(payments)

    def _worth(self, below: float) -> float:
        """Returns the worth of one more stored card of a crop, when `below` of that crop are stored already.

        Each card is worth half as much as the previous one of its crop.
        """
        return exp(LOG_2 * (self.scarcest - below))

    def _harvest_chance(self, depth: int) -> float:
        """Returns the chance that a planted card is harvested, when `depth` others of its field go first."""
        return SURVIVAL[depth] * min(1, self.harvests_left / (depth + 1) / 2)

    def _planted(self, crop: str, depth: int) -> float:
        return self._harvest_chance(depth) * self._worth(self.stored[crop] + depth)

    def _in_hand(self, crop: str) -> float:
        return IN_HAND * self._harvest_chance(1) * self._worth(self.stored[crop] + self.fields.get(crop, 0) / 2)

    def _planting(self, crop: str, count: int) -> float:
        size = self.fields.get(crop, 0)
        grown = fsum(self._planted(crop, depth) for depth in range(size, size + count))
        denied = self.rival_harvest * min(self.rivals.get(crop, 0), self.harvests_left)
        return grown + denied - count * self.in_hand[crop]


def choose(observation: NileObservation, rng: Generator) -> NileAction:
    valuation = Valuation(observation.state, observation.seat)
    plan = _plan(valuation, observation)
    return _trade(valuation, plan.cards if plan else ()) or plan or Pass()


def _plan(valuation: Valuation, observation: NileObservation) -> Plant | Speculate | None:
    """Returns the best planting or speculation, or `None` if passing is better."""
    plans: list[Plant | Speculate] = [
        *islice((a for a in observation.legal if isinstance(a, Plant)), PLANTINGS_WEIGHED)
    ]
    if speculations := tuple(card for card in valuation.hand if card in SPECULATIONS):
        plans.append(Speculate(speculations[:MOST_SPECULATIONS]))
    best = max(plans, key=valuation.gain, default=None)
    return best if best and valuation.gain(best) > 0 else None


def _trade(valuation: Valuation, planned: Cards) -> Market | Offering | None:
    paid, offering = valuation.payments(planned)[:PRICE], valuation.offering()
    if len(paid) < PRICE or fsum(payment.worth for payment in paid) >= max(offering, valuation.new_card):
        return None
    hand = in_order(payment.card for payment in paid if not payment.stored)
    storage = in_order(payment.card for payment in paid if payment.stored)
    return Offering(hand, storage) if offering > valuation.new_card else Market(hand, storage)
