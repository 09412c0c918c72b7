"""The actions that the value network compares. They are those that it was trained on, and every one is legal."""

from collections.abc import Iterator
from itertools import combinations

from kifu_nile.actions import Market, NileAction, Offering, Pass, Plant, Speculate
from kifu_nile.cards import SPECULATIONS, in_order
from kifu_nile.rules import MOST_SPECULATIONS, PRICE
from kifu_nile.view import NileState


def network_candidates(view: NileState) -> list[NileAction]:
    speculations = [card for card in view.hand or () if card in SPECULATIONS]
    laid = [Speculate(cards) for count in range(MOST_SPECULATIONS) for cards in combinations(speculations, count + 1)]
    return [Pass(), *dict.fromkeys(_plantings(view)), *laid, *_trades(view)]


def _plantings(view: NileState) -> Iterator[Plant]:
    """Yields each planting of one crop or of two cards, and two that add to all of the seat's fields at once."""
    hand, own = view.hand or (), view.seats[view.turn].fields
    rivals = {crop: size for seat in view.seats for crop, size in seat.fields.items() if crop not in own}
    plantable = [crop for crop in view.crops if crop in hand and crop not in view.flood]
    for crop in plantable:
        fewest = 1 if crop in own else max(2, rivals.get(crop, 0) + 1)
        yield from (Plant((crop,) * count) for count in range(fewest, hand.count(crop) + 1))
    yield from map(Plant, combinations([crop for crop in plantable if crop not in rivals], 2))
    if additions := tuple(crop for crop in plantable if crop in own):
        yield Plant(additions)
        yield Plant(tuple(card for card in hand if card in additions))


def _trades(view: NileState) -> Iterator[Market | Offering]:
    """Yields each trade that does not lower the count of the seat's scarcest crop."""
    stored = {crop: (view.storage or {}).get(crop, 0) for crop in view.crops}
    spare = in_order(crop for crop, count in stored.items() for _ in range(count - min(stored.values())))
    for from_hand in range(PRICE + 1):
        for hand in dict.fromkeys(combinations(view.hand or (), from_hand)):
            for storage in dict.fromkeys(combinations(spare, PRICE - from_hand)):
                yield Market(hand, storage)
                yield Offering(hand, storage)
