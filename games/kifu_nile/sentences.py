"""A sentence for each fact of Nile."""

from collections import Counter
from collections.abc import Sequence

from kifu import counted, listed
from kifu_nile import facts
from kifu_nile.cards import CROPS_ON_CARD, Cards
from kifu_nile.facts import Field, NileFact


def tell(fact: NileFact, names: Sequence[str]) -> str:  # noqa: C901 (a flat case for each fact)
    match fact:
        case facts.Drew(seat=seat, count=count):
            return f"{names[seat]} drew {counted(count, 'card')}."
        case facts.CardsDrawn(seat=seat, cards=cards):
            return f"{names[seat]} got {_cards(cards)}."
        case facts.Flooded(card=card):
            return f"The Nile flooded the {listed(CROPS_ON_CARD[card])}."
        case facts.TurnBegan(seat=seat):
            return f"It is {names[seat]}'s turn."
        case facts.Harvested(seat=seat, crop=crop):
            return f"{names[seat]} harvested 1 {crop}."
        case facts.Traded(seat=seat, trade=trade, from_hand=from_hand, from_storage=from_storage):
            verb = "went to market" if trade == "market" else "made an offering"
            price = _payment(*(counted(count, "card") if count else "" for count in (from_hand, from_storage)))
            return f"{names[seat]} {verb} with {price}."
        case facts.CardsPaid(seat=seat, hand=hand, storage=storage):
            return f"{names[seat]} paid {_payment(_cards(hand), _cards(storage))}."
        case facts.Planted(seat=seat, cards=cards):
            return f"{names[seat]} planted {_cards(cards)}."
        case facts.FieldOutnumbered(field=field):
            return f"That outnumbered {_field(field, names)}, which was discarded."
        case facts.Speculated(seat=seat, cards=cards):
            return f"{names[seat]} speculated on {listed(cards)}."
        case facts.SpeculationSettled(seat=seat, won=won, lost=lost):
            outcomes = [f"{verb} on {listed(cards)}" for verb, cards in (("paid off", won), ("failed", lost)) if cards]
            return f"{names[seat]}'s speculation {' and '.join(outcomes)}."
        case facts.Passed(seat=seat):
            return f"{names[seat]} passed."
        case facts.LocustStruck(fields=fields):
            eaten = listed([_field(field, names) for field in fields])
            return f"The locust ate {eaten}." if fields else "The locust came, and found no field to eat."
        case facts.Reshuffled(deck_size=size, reshuffles_left=left):
            to_come = f"with {counted(left, 'reshuffle')} left" if left else "the last one"
            return f"The discards became a new deck of {counted(size, 'card')}, {to_come}."
        case facts.DeckStacked(cards=cards):
            return f"From the top, the deck was {listed(cards)}."
        case facts.Dealt(seat=seat, cards=cards):
            return f"{names[seat]} was dealt {_cards(cards)}."
        case facts.GameEnded():
            return "The deck is spent, and the game is over."


def _cards(cards: Cards) -> str:
    return listed([f"{count} {card}" for card, count in Counter(cards).items()])


def _field(field: Field, names: Sequence[str]) -> str:
    return f"{names[field.seat]}'s field of {field.size} {field.crop}"


def _payment(hand: str, storage: str) -> str:
    return listed([f"{cards} from {place}" for cards, place in ((hand, "hand"), (storage, "storage")) if cards])
