"""The hidden cards of Nile, as one seat may imagine them.

A rival's storage is its harvests less its payments, which are guessed. Its hand and the deck share the cards left over.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from kifu_nile.bots.basic import NileSight
from kifu_nile.bots.memory import Memory
from kifu_nile.cards import LOCUST, pack
from kifu_nile.view import NileSecrets

Storage = dict[str, int]

DOUBT = 2.5  # a rival is taken to pay with the crop that it has most of, give or take this many cards


class Sampler:
    def __init__(self, sight: NileSight) -> None:
        self._seen = seen = sight.state
        self._seat = sight.seat
        memory = Memory(sight.seat, len(seen.seats), sight.feed())
        self._rivals, self._discards = memory.rivals, memory.discards
        shuffled_in = memory.shuffled_in()
        self._loose = Counter((*pack(seen.crops), LOCUST))
        """The cards that a rival may have had since before this deck was made, or has harvested since."""
        for cards in (seen.hand, seen.storage, memory.discards, shuffled_in):
            self._loose.subtract(cards)
        for seat in seen.seats:
            self._loose.subtract(seat.fields)
            self._loose.subtract(seat.speculation)
        self._locust = [LOCUST] * shuffled_in.pop(LOCUST, 0)
        self._shuffled_in = list(shuffled_in.elements())
        self._harvested = {
            seat: {crop: rival.harvests.count(crop) for crop in seen.crops} for seat, rival in self._rivals.items()
        }

    def sample(self, dice: Random) -> NileSecrets:
        """Hands and discards are in no particular order."""
        seen, discards = self._seen, self._discards[:]
        storages = self._storages_but_for_later_payments(dice)
        hands, deck = self._deal(storages.values(), dice)
        for seat, rival in self._rivals.items():
            discards += _pay(storages[seat], rival.harvests, rival.later_payments, dice)
            discards += _pay_from_hand(hands[seat], storages[seat], rival.paid_from_hand, dice)
        hands[self._seat], storages[self._seat] = list(seen.hand or ()), seen.storage or {}
        seats = range(len(seen.seats))
        return NileSecrets(
            tuple([tuple(hands[seat]) for seat in seats]),
            tuple([storages[seat] for seat in seats]),
            tuple(deck),
            tuple(discards),
        )

    def _storages_but_for_later_payments(self, dice: Random) -> dict[int, Storage]:
        storages = {seat: harvested.copy() for seat, harvested in self._harvested.items()}
        for seat, rival in self._rivals.items():
            _pay(storages[seat], rival.harvests, rival.earlier_payments, dice)
        # A reshuffle brings payments to light. The true ones fit, so trying others in turn comes to an end.
        while crop := self._overstocked(storages, dice):
            seat = dice.choice([seat for seat, storage in storages.items() if storage[crop]])
            self._pay_instead(seat, storages[seat], crop, dice)
        return storages

    def _overstocked(self, storages: dict[int, Storage], dice: Random) -> str | None:
        """A crop of which these storages hold more cards than can be there."""
        crops = [crop for crop in self._seen.crops if sum([s[crop] for s in storages.values()]) > self._loose[crop]]
        return dice.choice(crops) if crops else None

    def _pay_instead(self, seat: int, storage: Storage, crop: str, dice: Random) -> None:
        """Supposes that one earlier payment was of this crop, if the rival had harvested it in time."""
        rival, harvested = self._rivals[seat], self._harvested[seat]
        if paid := [other for other in storage if storage[other] < harvested[other]]:
            changed = {**storage, crop: storage[crop] - 1}
            changed[dice.choice(paid)] += 1
            if _paid_in_time(changed, rival.harvests, rival.earlier_payments):
                storage.update(changed)

    def _deal(self, storages: Iterable[Storage], dice: Random) -> tuple[dict[int, list[str]], list[str]]:
        """The rivals' hands, still with the cards that they have paid since the last reshuffle, and the deck."""
        loose = dict(self._loose)
        for storage in storages:
            for crop, count in storage.items():
                loose[crop] -= count
        cards = [card for card, count in loose.items() for _ in range(count)]
        sizes = {seat: self._seen.seats[seat].hand_size + rival.paid_from_hand for seat, rival in self._rivals.items()}
        hands = {seat: _take(cards, sizes[seat] - rival.drawn, dice) for seat, rival in self._rivals.items()}
        cards += self._shuffled_in
        for seat, hand in hands.items():
            hand += _take(cards, sizes[seat] - len(hand), dice)
        return hands, shuffled(cards + self._locust, dice)


def shuffled(cards: Iterable[str], dice: Random) -> list[str]:
    """Sorting by random keys takes a third of the time of `Random.shuffle`."""
    random = dice.random
    return sorted(cards, key=lambda _: random())


def _take(cards: list[str], count: int, dice: Random) -> list[str]:
    return [cards.pop(dice.randrange(len(cards))) for _ in range(count)]


def _pay(storage: Storage, harvests: Sequence[str], payments: Sequence[int], dice: Random) -> list[str]:
    """Takes a card from storage for each payment, of a crop that was there at the time."""
    paid = []
    for harvests_by_then in payments:
        to_come = harvests[harvests_by_then:]
        there = [(count - to_come.count(crop), crop) for crop, count in storage.items()]
        _, crop = max([(count + DOUBT * dice.random(), crop) for count, crop in there if count > 0])
        storage[crop] -= 1
        paid.append(crop)
    return paid


def _paid_in_time(storage: Storage, harvests: Sequence[str], payments: Sequence[int]) -> bool:
    """Whether the harvested cards that are missing from storage had come in when the payments were made."""
    paid = [place for place, crop in enumerate(harvests) if harvests[place:].count(crop) > storage[crop]]
    return all(place < harvests_by_then for place, harvests_by_then in zip(paid, payments, strict=True))


def _pay_from_hand(hand: list[str], storage: Storage, count: int, dice: Random) -> list[str]:
    hand.sort(key=lambda card: storage.get(card, 0) + DOUBT * dice.random())
    return [hand.pop() for _ in range(count)]
