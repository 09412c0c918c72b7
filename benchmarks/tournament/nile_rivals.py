"""Players of Nile in several styles. None shares code with the built-in bots, or took part in their tuning."""

from collections.abc import Callable, Iterable
from random import Random

from kifu_nile.actions import Market, NileAction, Offering, Pass, Plant, Speculate
from kifu_nile.bots.basic import NileObservation
from kifu_nile.cards import in_order

NEARLY_OVER = 25  # cards in the last deck


class Farm:
    """What the styles judge a position by."""

    def __init__(self, observation: NileObservation) -> None:
        state = self.state = observation.state
        self.legal, self.hand, self.fields = observation.legal, state.hand or (), state.seats[observation.seat].fields
        stored = {crop: (state.storage or {}).get(crop, 0) for crop in state.crops}
        self.surplus = {crop: count - min(stored.values()) for crop, count in stored.items()}
        self.growers = {crop: seat for seat in state.seats for crop in seat.fields if crop not in self.fields}
        self.nearly_over = not state.reshuffles_left and state.deck_size <= NEARLY_OVER

    def need(self, plant: Plant) -> float:
        """Favours crops of which the seat has little, stored or growing."""
        return sum(
            0.5 ** (self.surplus[crop] + self.fields.get(crop, 0) + plant.cards[:place].count(crop))
            for place, crop in enumerate(plant.cards)
        )

    def planting(self, rating: Callable[[Plant], float], at_least: float = 0.0) -> Plant | None:
        plants = [action for action in self.legal if isinstance(action, Plant)]
        return max((plant for plant in plants if rating(plant) > at_least), key=rating, default=None)

    def speculation(self) -> Speculate | None:
        laid = [action for action in self.legal if isinstance(action, Speculate)]
        return max(laid, key=lambda action: len(action.cards), default=None)

    def spare_storage(self, keep: int) -> list[str]:
        """The stored cards beyond `keep` more than the scarcest crop has, most plentiful first."""
        cards = [(over, crop) for crop, surplus in self.surplus.items() for over in range(keep, surplus)]
        return [crop for _, crop in sorted(cards, reverse=True)]


def _trade(kind: type[Market | Offering], hand: Iterable[str], storage: Iterable[str]) -> Market | Offering | None:
    from_hand = list(hand)[:2]
    from_storage = list(storage)[: 2 - len(from_hand)]
    return kind(in_order(from_hand), in_order(from_storage)) if len(from_hand + from_storage) == 2 else None


def planter(observation: NileObservation, rng: Random) -> NileAction:
    """Plants as many crops and cards as it can, whatever it needs, and never trades."""
    farm = Farm(observation)
    return farm.planting(lambda plant: 2 * len(set(plant.cards)) + len(plant.cards)) or farm.speculation() or Pass()


def raider(observation: NileObservation, rng: Random) -> NileAction:
    """Outnumbers a field whenever it can, that of the rival with most in storage first."""
    farm = Farm(observation)

    def rating(plant: Plant) -> float:
        victim = farm.growers.get(plant.cards[0])
        return 10 + victim.storage_size - len(plant.cards) / 10 if victim else farm.need(plant)

    return farm.planting(rating, at_least=0.4) or farm.speculation() or Pass()


def hoarder(observation: NileObservation, rng: Random) -> NileAction:
    """Speculates and saves until it can plant a field of three or more, which is hard to outnumber."""
    farm = Farm(observation)

    def rating(plant: Plant) -> float:
        large = len(set(plant.cards)) == 1 and len(plant.cards) + farm.fields.get(plant.cards[0], 0) >= 3
        return farm.need(plant) if large or farm.nearly_over or len(farm.hand) > 8 else 0

    return farm.planting(rating, at_least=0.3) or farm.speculation() or Pass()


def trader(observation: NileObservation, rng: Random) -> NileAction:
    """Spends every card that it does not need: on floods while it grows a scarce crop, and else at the market."""
    farm = Farm(observation)
    useless = [card for card in farm.hand if farm.surplus.get(card, 2) >= 2]
    kind = Offering if any(farm.surplus[crop] == 0 for crop in farm.fields) else Market
    return _trade(kind, useless, farm.spare_storage(keep=1)) or farm.planting(farm.need) or Pass()
