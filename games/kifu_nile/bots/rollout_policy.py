"""How a seat takes its turn in an imagined game of Nile: rules of thumb, quick enough to run thousands of times."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations
from typing import NamedTuple

from kifu_nile.bots.simulator import NOBODY, Valley
from kifu_nile.bots.tuning import taste_for
from kifu_nile.cards import CARDS_OF_A_CROP, Cards, in_order
from kifu_nile.language import Market, Offering
from kifu_nile.rules import MOST_SPECULATIONS, PRICE

NEXT_DECK = 0.85  # the size of a new deck, beside the cards in the deck and discards now
DRAWN_A_HARVEST = 15  # cards that leave the deck between two floods of one crop
FAR_OFF = 150  # cards to draw, past which the end makes no difference

Ending = tuple[float, Cards]
"""A way to end the turn: its gain, and the cards to plant or lay."""


class Season(NamedTuple):
    """Worths that depend only on how near the end is, as shares of the worth of the crop's next stored card."""

    want: list[float]
    """The next stored card itself, by how many more of its crop are stored than of the scarcest."""
    field: list[float]
    """This and the rest of the lists are by the size of the crop's field."""
    rival_field: list[float]
    in_hand: list[float]
    shut_out: list[float]
    """A card in hand, when the field is not the seat's own."""
    stored: float


class Payment(NamedTuple):
    worth: float
    stored: bool
    card: str


@cache
def season(to_draw: int, seats: int) -> Season:
    taste = taste_for(seats)
    harvests, depths = to_draw / DRAWN_A_HARVEST, range(CARDS_OF_A_CROP + 1)
    reaped = [min(1, harvests / (depth + 1) / taste.ripening) for depth in depths]
    falloff = taste.late_falloff + (taste.falloff - taste.late_falloff) * harvests / (harvests + 1)
    in_hand = taste.in_hand * min(1, harvests / taste.hand_ripening)
    return Season(
        want=[falloff**lead for lead in depths],
        field=[*accumulate((taste.deeper**depth * reaped[depth] for depth in depths), initial=0.0)],
        rival_field=[*accumulate((taste.rival_deeper**depth * reaped[depth] for depth in depths), initial=0.0)],
        in_hand=[in_hand * taste.sown_already**size for size in depths],
        shut_out=[in_hand * taste.shut_out**size for size in depths],
        stored=taste.stored / falloff * math.exp(-taste.catching_up * harvests),
    )


def cards_to_draw(valley: Valley) -> int:
    deck = len(valley.deck)
    return min(FAR_OFF, deck + int(NEXT_DECK * valley.reshuffles_left * (deck + len(valley.discards))))


class Outlook:
    """What cards and fields are worth to the seat in turn."""

    __slots__ = ("denial", "in_hand", "new_card", "season", "taste", "valley", "want")

    def __init__(self, valley: Valley) -> None:
        seat, storages, owners, sizes = valley.turn, valley.storages, valley.owners, valley.sizes
        self.valley, self.season = valley, season(cards_to_draw(valley), len(storages))
        self.taste = taste_for(len(storages))
        wants, in_hand, scarcest = self.season.want, self.season.in_hand, min(storages[seat].values())
        self.want: dict[str, float] = {}
        self.in_hand: dict[str, float] = {}
        self.denial: dict[str, float] = {}
        """For each crop in a rival's field, how much that rival wants it. The gain is shared with the other rivals."""
        for crop, count in storages[seat].items():
            owner = owners[crop]
            self.want[crop] = want = wants[count - scarcest]
            self.in_hand[crop] = want * (in_hand if owner == seat else self.season.shut_out)[sizes[crop]]
            if owner not in (seat, NOBODY):
                theirs = storages[owner]
                self.denial[crop] = wants[theirs[crop] - min(theirs.values())] / (len(storages) - 1)
        self.new_card = self.taste.new_card * sum(self.in_hand.values()) / len(sizes)

    def endings(self) -> list[Ending]:
        """The ways to end the turn that are worth a thought."""
        valley, seat = self.valley, self.valley.turn
        field = self.season.field
        endings: list[Ending] = [(0.0, ())]
        singles: list[Ending] = []
        additions: list[Ending] = []
        for crop, held in valley.hands[seat].items():
            if not held or crop in valley.flood:
                continue
            owner, size = valley.owners[crop], valley.sizes[crop]
            want, denial, cost = self.want[crop], self.denial.get(crop, 0), self.in_hand[crop]
            if owner == seat:
                heaps = [(want * (field[size + n] - field[size]) - n * cost, (crop,) * n) for n in range(1, held + 1)]
                singles.append(heaps[0])
                additions.append(max(heaps))
                endings += heaps
                continue
            denied = (self.taste.denial * denial + self.taste.takeover * want) * self.season.rival_field[size]
            for n in range(size + 1, held + 1):
                (singles if n == 1 else endings).append((want * field[n] + denied - n * cost, (crop,) * n))
        endings += _mixed_plantings(singles, additions)
        if cards := tuple(valley.speculations[seat][:MOST_SPECULATIONS]):
            endings.append((len(cards) * self.taste.speculating * self.new_card, cards))
        return endings

    def trade(self, planned: Cards) -> Market | Offering | None:
        """The trade to make before ending the turn with the `planned` cards, if any is worth its price."""
        offering = self._offering()
        gain = max(offering, self.new_card)
        paid = self.payments(planned, gain)[:PRICE]
        if len(paid) < PRICE or sum([payment.worth for payment in paid]) >= gain:
            return None
        return paying(Offering if offering > self.new_card else Market, paid)

    def payments(self, planned: Cards, limit: float = math.inf) -> list[Payment]:
        """The cards worth less than `limit` that a trade could be paid with, cheapest first."""
        valley, seat, stored = self.valley, self.valley.turn, self.season.stored
        payments = []
        for crop, held in valley.hands[seat].items():
            if held and (worth := self.in_hand[crop]) < limit:
                payments += [Payment(worth, False, crop)] * (held - planned.count(crop))
            if (worth := self.want[crop] * stored) < limit and (count := valley.storages[seat][crop]):
                payments += [Payment(worth, True, crop), Payment(worth / self.taste.falloff, True, crop)][:count]
        for card in valley.speculations[seat]:
            if card not in planned:
                payments.append(Payment(self.taste.speculation_held * self.new_card, False, card))
        return sorted(payments)

    def _offering(self) -> float:
        seat, gain = self.valley.turn, 0.0
        for crop, owner in self.valley.owners.items():
            if owner != NOBODY:
                gain += self.want[crop] if owner == seat else -self.taste.rival_harvest * self.denial[crop]
        return self.taste.offering * gain


def _mixed_plantings(singles: list[Ending], additions: list[Ending]) -> list[Ending]:
    """Any two single cards, and the best addition to each of the seat's fields all at once."""
    mixed = [(gain + more, cards + others) for (gain, cards), (more, others) in combinations(singles, 2)]
    if len(additions) > 1 and (gainful := [addition for addition in additions if addition[0] > 0]):
        mixed.append((sum([gain for gain, _ in gainful]), sum([cards for _, cards in gainful], ())))
    return mixed


def paying(kind: type[Market | Offering], paid: Sequence[Payment]) -> Market | Offering:
    return kind(in_order(p.card for p in paid if not p.stored), in_order(p.card for p in paid if p.stored))


def take_turn(valley: Valley) -> None:
    while valley.deck:
        outlook = Outlook(valley)
        _, ending = max(outlook.endings())
        if not (trade := outlook.trade(ending)):
            valley.end_turn(ending)
            return
        valley.trade(trade)
