"""Determinization for Nile: fills in the hidden cards at random, consistently with all that one seat has seen.

A rival's storage is its harvests less its payments, which are guessed. The rivals' hands and the deck share the cards
that are left over.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from kifu import Generator
from kifu_nile.bots.basic import NileObservation
from kifu_nile.bots.card_counting import CardCount
from kifu_nile.cards import LOCUST, pack
from kifu_nile.view import NileSecrets

Storage = dict[str, int]

PAYMENT_NOISE = 2.5  # a rival is assumed to pay with the crop that it has most of, give or take this many cards


class Sampler:
    """Draws determinizations for one observation."""

    def __init__(self, observation: NileObservation) -> None:
        self._view = view = observation.state
        self._seat = observation.seat
        counted = CardCount(observation.seat, len(view.seats), observation.feed())
        self._rivals, self._discards = counted.rivals, counted.discards
        shuffled_in = counted.shuffled_in()
        self._unplaced = Counter((*pack(view.crops), LOCUST))
        """The cards that a rival may have had since before this deck was made, or has harvested since."""
        for cards in (view.hand, view.storage, counted.discards, shuffled_in):
            self._unplaced.subtract(cards)
        for seat in view.seats:
            self._unplaced.subtract(seat.fields)
            self._unplaced.subtract(seat.speculation)
        self._paid_earlier = any(rival.earlier_payments for rival in self._rivals.values())
        self._locust = [LOCUST] * shuffled_in.pop(LOCUST, 0)
        self._shuffled_in = list(shuffled_in.elements())
        self._harvested = {
            seat: {crop: rival.harvests.count(crop) for crop in view.crops} for seat, rival in self._rivals.items()
        }

    def sample(self, rng: Generator) -> NileSecrets:
        """Returns one determinization. Its hands and discards are in no particular order."""
        view, discards = self._view, self._discards[:]
        storages = self._storages_before_later_payments(rng)
        hands, deck = self._deal(storages.values(), rng)
        for seat, rival in self._rivals.items():
            discards += _pay(storages[seat], rival.harvests, rival.later_payments, rng)
            if rival.paid_from_hand:
                discards += _pay_from_hand(hands[seat], storages[seat], rival.paid_from_hand, rng)
        hands[self._seat], storages[self._seat] = list(view.hand or ()), view.storage or {}
        seats = range(len(view.seats))
        return NileSecrets(
            tuple([tuple(hands[seat]) for seat in seats]),
            tuple([storages[seat] for seat in seats]),
            tuple(deck),
            tuple(discards),
        )

    def _storages_before_later_payments(self, rng: Generator) -> dict[int, Storage]:
        """Guesses each rival's storage, deducting only the payments made before the last reshuffle."""
        storages = {seat: harvested.copy() for seat, harvested in self._harvested.items()}
        for seat, rival in self._rivals.items():
            _pay(storages[seat], rival.harvests, rival.earlier_payments, rng)
        # Cards seen since a reshuffle can contradict a guess. The true payments always fit, so this loop ends.
        while self._paid_earlier and (crop := self._overstocked(storages, rng)):
            seat = rng.choice([seat for seat, storage in storages.items() if storage[crop]])
            self._pay_instead(seat, storages[seat], crop, rng)
        return storages

    def _overstocked(self, storages: dict[int, Storage], rng: Generator) -> str | None:
        """Returns a crop of which these storages hold more cards than are unaccounted for, or `None`."""
        crops = [crop for crop in self._view.crops if sum([s[crop] for s in storages.values()]) > self._unplaced[crop]]
        return rng.choice(crops) if crops else None

    def _pay_instead(self, seat: int, storage: Storage, crop: str, rng: Generator) -> None:
        """Changes one guessed earlier payment to this crop, if the rival had harvested it in time."""
        rival, harvested = self._rivals[seat], self._harvested[seat]
        if paid := [other for other in storage if storage[other] < harvested[other]]:
            changed = {**storage, crop: storage[crop] - 1}
            changed[rng.choice(paid)] += 1
            if _paid_in_time(changed, rival.harvests, rival.earlier_payments):
                storage.update(changed)

    def _deal(self, storages: Iterable[Storage], rng: Generator) -> tuple[dict[int, list[str]], list[str]]:
        """Deals the rivals' hands and the deck. The hands still hold the cards paid since the last reshuffle."""
        unplaced = dict(self._unplaced)
        for storage in storages:
            for crop, count in storage.items():
                unplaced[crop] -= count
        cards: list[str] = []
        for card, count in unplaced.items():
            cards += [card] * count
        sizes = {seat: self._view.seats[seat].hand_size + rival.paid_from_hand for seat, rival in self._rivals.items()}
        hands = {seat: _take(cards, sizes[seat] - rival.drawn, rng) for seat, rival in self._rivals.items()}
        cards += self._shuffled_in
        for seat, hand in hands.items():
            hand += _take(cards, sizes[seat] - len(hand), rng)
        return hands, shuffled(cards + self._locust, rng)


def shuffled(cards: Iterable[str], rng: Generator) -> list[str]:
    """Returns the cards in a random order. Sorting by random keys is faster than `rng.shuffle`."""
    random = rng.random
    return sorted(cards, key=lambda _: random())


def _take(cards: list[str], count: int, rng: Generator) -> list[str]:
    return [cards.pop(int(rng.random() * len(cards))) for _ in range(count)]


def _pay(storage: Storage, harvests: Sequence[str], payments: Sequence[int], rng: Generator) -> list[str]:
    """Takes a card from storage for each payment, of a crop that was there at the time."""
    paid = []
    for harvests_by_then in payments:
        to_come = harvests[harvests_by_then:]
        there = [(count - to_come.count(crop), crop) for crop, count in storage.items()]
        _, crop = max([(count + PAYMENT_NOISE * rng.random(), crop) for count, crop in there if count > 0])
        storage[crop] -= 1
        paid.append(crop)
    return paid


def _paid_in_time(storage: Storage, harvests: Sequence[str], payments: Sequence[int]) -> bool:
    """Returns whether every card missing from storage had been harvested by the time that it was paid."""
    paid = [place for place, crop in enumerate(harvests) if harvests[place:].count(crop) > storage[crop]]
    return all(place < harvests_by_then for place, harvests_by_then in zip(paid, payments, strict=True))


def _pay_from_hand(hand: list[str], storage: Storage, count: int, rng: Generator) -> list[str]:
    hand.sort(key=lambda card: storage.get(card, 0) + PAYMENT_NOISE * rng.random())
    return [hand.pop() for _ in range(count)]
