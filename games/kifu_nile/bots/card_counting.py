"""Counts the cards of Nile from one seat's feed, to narrow down where the hidden ones are."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from kifu_nile import facts
from kifu_nile.cards import LOCUST
from kifu_nile.facts import Field, NileFact


@dataclass
class Rival:
    """What is publicly known of another seat's harvests, payments and draws."""

    harvests: list[str] = field(default_factory=list)
    earlier_payments: list[int] = field(default_factory=list)
    """For each card paid from storage before the last reshuffle, how many harvests there had been by then."""
    later_payments: list[int] = field(default_factory=list)
    """The same for each card paid since that reshuffle. These cards are in the discards."""
    paid_from_hand: int = 0
    """Cards paid from the hand since the last reshuffle."""
    drawn: int = 0
    """Cards drawn since the last reshuffle."""


class CardCount:
    """What one seat knows of the discards, the deck and its rivals, after reading its feed."""

    def __init__(self, seat: int, seats: int, feed: Iterable[NileFact]) -> None:
        self.rivals = {rival: Rival() for rival in range(seats) if rival != seat}
        self.discards: list[str] = []
        """The cards that the seat has seen discarded since the last reshuffle."""
        self._shuffled_in = [LOCUST]
        self._reappeared: list[str] = []
        for fact in feed:
            self._count(fact)

    def shuffled_in(self) -> Counter[str]:
        """Returns the cards seen to go into this deck and not seen since. Each is in it, or a rival drew it."""
        return Counter(self._shuffled_in) - Counter(self._reappeared)

    def _count(self, fact: NileFact) -> None:
        match fact:
            case facts.Drew(seat=seat, count=count) if seat in self.rivals:
                self.rivals[seat].drawn += count
            case facts.Flooded(card=card):
                self._reappeared.append(card)
                self.discards.append(card)
            case facts.CardsDrawn(cards=cards):
                self._reappeared += cards
            case facts.Harvested(seat=seat, crop=crop) if seat in self.rivals:
                self.rivals[seat].harvests.append(crop)
            case facts.Planted() | facts.Speculated() if fact.seat in self.rivals:
                self._reappeared += fact.cards
            case facts.Traded(seat=seat) if seat in self.rivals:
                rival = self.rivals[seat]
                rival.paid_from_hand += fact.from_hand
                rival.later_payments += [len(rival.harvests)] * fact.from_storage
            case facts.CardsPaid(hand=hand, storage=storage):
                self.discards += hand + storage
            case facts.SpeculationSettled(won=won, lost=lost):
                self.discards += won + lost
            case facts.FieldOutnumbered(field=lost_field):
                self._discard((lost_field,))
            case facts.LocustStruck(fields=fields):
                self._reappeared.append(LOCUST)
                self.discards.append(LOCUST)
                self._discard(fields)
            case facts.Reshuffled():
                self._reshuffle()

    def _discard(self, fields: Iterable[Field]) -> None:
        for lost in fields:
            self.discards += [lost.crop] * lost.size

    def _reshuffle(self) -> None:
        self._shuffled_in, self._reappeared, self.discards = self.discards, [], []
        for seat, rival in self.rivals.items():
            self.rivals[seat] = Rival(rival.harvests, rival.earlier_payments + rival.later_payments)
