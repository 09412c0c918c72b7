"""The rules of Nile: the deal, the legal actions, the facts of an action, and the result."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product

from kifu import Chance, IllegalMove, Result, competition_ranks
from kifu_nile import facts
from kifu_nile.actions import Market, NileAction, Offering, Pass, Plant, Speculate
from kifu_nile.cards import LOCUST, SPECULATIONS, Cards, in_order, lacking, pack
from kifu_nile.effects import Effects
from kifu_nile.facts import NileFact
from kifu_nile.options import NileOptions
from kifu_nile.planting import PlantingRules
from kifu_nile.state import Nile, initial

HAND_SIZE = 5
PRICE = 2
MOST_SPECULATIONS = 2


def start(seats: int, options: NileOptions, chance: Chance) -> list[NileFact]:
    state = initial(seats, options)
    effects = Effects(state, chance)
    cards = chance.shuffle("deal", pack(state.crops))
    for seat in range(seats):
        effects.emit(facts.Dealt(seat, in_order(cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]), to=(seat,)))
    effects.emit(facts.DeckStacked(chance.shuffle("deck:0", in_order((*cards[seats * HAND_SIZE :], LOCUST))), to=()))
    effects.begin_turn(chance.below("first", seats))
    return effects.facts()


def waiting(state: Nile) -> tuple[int, ...]:
    return () if state.over else (state.turn,)


def legal(state: Nile, seat: int) -> Iterator[NileAction]:
    """Yields the seat's legal actions.

    Trades and mixed plantings come last because a large hand has very many. A list that is cut short then still has
    every kind of action.
    """
    hand, planting = state.hands[seat], PlantingRules(state, seat)
    yield Pass()
    yield from map(Plant, planting.small_plantings(hand))
    speculations = [card for card in hand if card in SPECULATIONS]
    for count in range(1, MOST_SPECULATIONS + 1):
        yield from map(Speculate, combinations(speculations, count))
    for from_hand in range(PRICE, -1, -1):
        for payment in product(_selections(hand, from_hand), _selections(state.storages[seat], PRICE - from_hand)):
            yield Market(*payment)
            yield Offering(*payment)
    yield from map(Plant, planting.large_plantings(hand))


def decide(state: Nile, seat: int, action: NileAction, chance: Chance) -> list[NileFact]:
    effects = Effects(state, chance)
    match action:
        case Market():
            effects.emit(*_pay(state, seat, action))
            effects.draw(seat, 1)
        case Offering():
            effects.emit(*_pay(state, seat, action))
            effects.flood_again()
        case Plant():
            effects.emit(*_plant(state, seat, action.cards))
            effects.end_turn(seat)
        case Speculate():
            effects.emit(_speculate(state, seat, action.cards))
            effects.end_turn(seat)
        case Pass():
            effects.emit(facts.Passed(seat))
            effects.end_turn(seat)
    return effects.facts()


def result(state: Nile) -> Result | None:
    if not state.over:
        return None
    scores = tuple(tuple(sorted(map(storage.count, state.crops))) for storage in state.storages)
    return Result("played_out", competition_ranks(scores), scores)


def _selections(held: Cards, count: int) -> Iterator[Cards]:
    return (cards for cards in combinations_with_replacement(dict.fromkeys(held), count) if not lacking(held, cards))


def _pay(state: Nile, seat: int, trade: Market | Offering) -> list[NileFact]:
    hand, storage = trade.hand, trade.storage
    if (named := len(hand) + len(storage)) != PRICE:
        raise IllegalMove("must_pay_two", f"A trade costs two cards from your hand or storage, and you named {named}.")
    _must_hold(state.hands[seat], hand, "hand")
    _must_hold(state.storages[seat], storage, "storage")
    return [
        facts.Traded(seat, "market" if isinstance(trade, Market) else "offering", len(hand), len(storage)),
        facts.CardsPaid(seat, hand, storage, to=(seat,)),
    ]


def _plant(state: Nile, seat: int, cards: Cards) -> list[NileFact]:
    _must_hold(state.hands[seat], cards, "hand")
    for card in cards:
        if card in SPECULATIONS:
            raise IllegalMove("wrong_card_kind", f"Only crops can be planted, and {card} is a speculation card.")
    planting = PlantingRules(state, seat)
    if code := planting.violation(cards):
        raise IllegalMove(code, planting.explain(code, cards))
    planted, rival = facts.Planted(seat, cards), planting.rivals.get(cards[0])
    return [planted, facts.FieldOutnumbered(rival)] if rival else [planted]


def _speculate(state: Nile, seat: int, cards: Cards) -> NileFact:
    _must_hold(state.hands[seat], cards, "hand")
    for card in cards:
        if card not in SPECULATIONS:
            raise IllegalMove("wrong_card_kind", f"Only speculation cards can be laid, and {card} is a crop.")
    if len(cards) > MOST_SPECULATIONS:
        raise IllegalMove("too_many_speculations", f"Lay one or two speculation cards, not {len(cards)}.")
    return facts.Speculated(seat, cards)


def _must_hold(held: Cards, cards: Cards, place: str) -> None:
    if card := lacking(held, cards):
        has = held.count(card) or "none"
        raise IllegalMove("card_not_held", f"You named {cards.count(card)} {card}, and your {place} has {has}.")
