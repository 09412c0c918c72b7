"""The legality of plantings, which depends only on the cards planted, the fields and the flood."""

from collections.abc import Iterator
from itertools import chain, combinations, product

from kifu_nile.cards import CROPS, Cards, Crops
from kifu_nile.facts import Field
from kifu_nile.state import Nile


class PlantingRules:
    """Judges and lists one seat's plantings, given the current fields and flood."""

    def __init__(self, state: Nile, seat: int) -> None:
        self.flood = state.flood
        self.own: set[str] = set()
        self.rivals: dict[str, Field] = {}
        for field in state.fields:
            if field.seat == seat:
                self.own.add(field.crop)
            else:
                self.rivals[field.crop] = field

    def violation(self, cards: Crops) -> str | None:
        """Returns the code of the rule that planting these cards would break, or `None`."""
        crops = set(cards)
        if not crops.isdisjoint(self.flood):
            return "crop_flooded"
        if crops <= self.own:
            return None
        if len(crops) == 1 and len(cards) >= 2:
            rival = self.rivals.get(cards[0])
            return "field_not_outnumbered" if rival and len(cards) <= rival.size else None
        if len(crops) == len(cards) == 2:
            return None if crops.isdisjoint(self.rivals) else "crop_taken"
        return "invalid_planting"

    def explain(self, code: str, cards: Crops) -> str:
        """Returns the sentence for a code that `violation` gave."""
        match code:
            case "crop_flooded":
                flooded = next(crop for crop in cards if crop in self.flood)
                return f"You cannot plant {flooded} while it is flooded."
            case "field_not_outnumbered":
                size = self.rivals[cards[0]].size
                return f"Another seat has a field of {size} {cards[0]}: it takes {size + 1} or more to replace it."
            case "crop_taken":
                taken = next(crop for crop in cards if crop in self.rivals)
                return f"Another seat has a field of {taken}, so it cannot be one of two different crops."
            case _:
                return "Plant two or more of one crop, one each of two crops, or only crops that you have fields of."

    def small_plantings(self, hand: Cards) -> Iterator[Crops]:
        """Yields the legal plantings of one crop or of two cards. There are never many."""
        held = [crop for crop in CROPS if crop in hand]
        of_one_crop = ((crop,) * count for crop in held for count in range(1, hand.count(crop) + 1))
        return (cards for cards in chain(of_one_crop, combinations(held, 2)) if not self.violation(cards))

    def large_plantings(self, hand: Cards) -> Iterator[Crops]:
        """Yields the other legal plantings: three or more cards of several crops that the seat already grows."""
        singly = [crop for crop in CROPS if crop in hand and not self.violation((crop,))]
        for groups in product(*([(crop,) * count for count in range(hand.count(crop) + 1)] for crop in singly)):
            cards = sum(groups, ())
            if len(cards) > 2 and cards[0] != cards[-1]:
                yield cards
