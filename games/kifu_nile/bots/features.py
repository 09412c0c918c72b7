"""The numbers that describe a position to the value network, all from one seat's observation.

`benchmarks/nile_training/features.h` gives the same numbers in training, so a change needs new weights.
"""

from collections.abc import Iterable
from math import fsum
from operator import mul
from typing import NamedTuple

from kifu_nile.actions import NileAction, Pass, Plant, Speculate, Trade
from kifu_nile.bots.basic import NileObservation
from kifu_nile.bots.card_counting import CardCount, Rival
from kifu_nile.bots.rollout_policy import NEXT_DECK
from kifu_nile.cards import CARDS_OF_A_CROP, LOCUST, SPECULATIONS, Crops

LEVEL_WEIGHTS = (0.55, 0.25, 0.12, 0.08)  # of a storage's four scarcest crops
DECK_USED_A_TURN = 3.3  # cards that leave the deck in a typical turn, its flood included


class Holding(NamedTuple):
    """What the seat has of one crop once it has acted, before any card is drawn."""

    stored: int
    hand: int
    field: int
    rival_field: int
    speculations: int
    """The speculation cards in hand that show the crop. `laid` counts those that were just laid."""
    laid: int


class Features:
    def __init__(self, observation: NileObservation) -> None:
        self._view = view = observation.state
        self._seat, self._hand = observation.seat, view.hand or ()
        counted = CardCount(self._seat, len(view.seats), observation.feed())
        self._locust_in_deck = LOCUST not in counted.discards
        self._stored = {crop: (view.storage or {}).get(crop, 0) for crop in view.crops}
        self._scarcest = min(self._stored.values())
        self._owners = {crop: number for number, seat in enumerate(view.seats) for crop in seat.fields}
        self._fields = {crop: size for seat in view.seats for crop, size in seat.fields.items()}
        self._rivals = {seat: _likely_storage(rival, view.crops) for seat, rival in counted.rivals.items()}
        self._rival_scarcest = {seat: min(storage.values()) for seat, storage in self._rivals.items()}
        self._leads = {seat: (_level(held.values()) - self._scarcest) / 2 for seat, held in self._rivals.items()}
        self._with_rivals = {crop: sum(storage[crop] for storage in self._rivals.values()) for crop in view.crops}
        shuffled_in, seen = counted.shuffled_in(), (*self._hand, *counted.discards)
        self._shuffled_in = {crop: shuffled_in[crop] for crop in view.crops}
        self._unseen = {
            crop: max(
                0, CARDS_OF_A_CROP - seen.count(crop) - stored - self._fields.get(crop, 0) - self._with_rivals[crop]
            )
            for crop, stored in self._stored.items()
        }

    def of_table(self) -> list[float]:
        """Returns the features that belong to no crop: the time left, how the rivals stand, and their hands."""
        view, seats = self._view, len(self._view.seats)
        deck, last_deck = view.deck_size, not view.reshuffles_left
        to_draw = deck + NEXT_DECK * view.reshuffles_left * (deck + view.discard_size)
        rounds = to_draw / (DECK_USED_A_TURN * seats)
        leads, hands = sorted(self._leads.values()), [view.seats[seat].hand_size for seat in self._rivals]
        return [
            1,
            min(2, to_draw / 100),
            *(max(0, 1 - rounds / horizon) for horizon in (0.5, 1, 2, 4, 8)),
            deck / 40,
            last_deck,
            last_deck and deck <= 2,
            last_deck and deck <= 3 * seats,
            self._locust_in_deck * min(1, 3 * seats / deck),
            self._scarcest / 3,
            leads[-1],
            leads[-2:][0],
            leads[0],
            (max(self._rival_scarcest.values()) - self._scarcest) / 2,
            sum(hands) / 6 / len(hands),
            view.seats[(self._seat + 1) % seats].hand_size / 6,
            max(hands) / 8,
            2 / seats,
            (len(view.crops) - 5) / 2,
        ]

    def holding_after(self, crop: str, action: NileAction) -> Holding:
        from_hand = action.hand if isinstance(action, Trade) else () if isinstance(action, Pass) else action.cards
        planted = from_hand.count(crop) if isinstance(action, Plant) else 0
        own, size, used = self._owners.get(crop) == self._seat, self._fields.get(crop, 0), _showing(crop, from_hand)
        return Holding(
            stored=self._stored[crop] - (action.storage.count(crop) if isinstance(action, Trade) else 0),
            hand=self._hand.count(crop) - from_hand.count(crop),
            field=own * size + planted,
            rival_field=0 if own or planted else size,
            speculations=_showing(crop, self._hand) - used,
            laid=used if isinstance(action, Speculate) else 0,
        )

    def of_crop(self, crop: str, has: Holding) -> list[float]:
        """Returns the features of one crop: who has it, who needs it, and where its other cards may be."""
        crops, rivals, size = len(self._view.crops), len(self._rivals), has.field + has.rival_field
        unseen, shuffled_in = self._unseen[crop], self._shuffled_in[crop]
        largest = size > 0 and all(size >= other for name, other in self._fields.items() if name != crop)
        return [
            *_count(has.stored - self._scarcest, 3),
            *_count(has.hand, 4),
            *_count(has.field, 4),
            *_count(has.rival_field, 3),
            *(self._of_rival_field(crop, has) if has.rival_field else [0] * 5),
            crop in self._view.flood,
            has.speculations,
            has.laid,
            self._locust_in_deck and largest,
            unseen / 6,
            unseen * crops / 2 / max(1, sum(self._unseen.values())),
            shuffled_in * crops / 2 / max(1, sum(self._shuffled_in.values())),
            max(0, unseen - shuffled_in) / 2 / rivals,
            (CARDS_OF_A_CROP - self._with_rivals[crop] - has.stored - has.hand - size) / 8,
            sum(storage[crop] == self._rival_scarcest[seat] for seat, storage in self._rivals.items()) / rivals,
        ]

    def _of_rival_field(self, crop: str, has: Holding) -> list[float]:
        """Whether the seat can outnumber it, how much its owner needs it, its owner's lead, and how soon they move."""
        owner, seats = self._owners[crop], len(self._view.seats)
        surplus = self._rivals[owner][crop] - self._rival_scarcest[owner]
        turns_away = (owner - self._seat) % seats / (seats - 1)
        return [has.hand > has.rival_field, surplus == 0, surplus == 1, self._leads[owner], turns_away]


def _likely_storage(rival: Rival, crops: Crops) -> dict[str, int]:
    """Returns a rival's harvests, less each payment from the crop that it then had most of."""
    storage, payments = dict.fromkeys(crops, 0), rival.earlier_payments + rival.later_payments
    for harvests, crop in enumerate(rival.harvests, 1):
        storage[crop] += 1
        for _ in range(payments.count(harvests)):
            storage[max(storage, key=storage.__getitem__)] -= 1
    return storage


def _level(counts: Iterable[int]) -> float:
    return fsum(map(mul, LEVEL_WEIGHTS, sorted(counts)))


def _showing(crop: str, cards: Iterable[str]) -> int:
    return sum(crop in SPECULATIONS.get(card, ()) for card in cards)


def _count(count: int, steps: int) -> list[float]:
    """Encodes a count as whether it reaches each of the first `steps` numbers, and as its size."""
    return [*(count > step for step in range(steps)), count / 4]
