"""What may be done in Nile, and who wins."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product

from kifu import Chance, IllegalMove, Result, competition_ranks
from kifu_nile import language as facts
from kifu_nile.cards import LOCUST, SPECULATIONS, Cards, in_order, lacking, pack
from kifu_nile.course import Course
from kifu_nile.language import Market, NileAction, NileFact, NileOptions, Offering, Pass, Plant, Speculate
from kifu_nile.planting import Land
from kifu_nile.state import Nile, initial

HAND_SIZE = 5
PRICE = 2
MOST_SPECULATIONS = 2


def start(seats: int, options: NileOptions, chance: Chance) -> list[NileFact]:
    game = initial(seats, options)
    course = Course(game, chance)
    cards = chance.shuffle("deal", pack(game.crops))
    for seat in range(seats):
        course.tell(facts.Dealt(seat, in_order(cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]), to=(seat,)))
    course.tell(facts.DeckStacked(chance.shuffle("deck:0", in_order((*cards[seats * HAND_SIZE :], LOCUST))), to=()))
    course.begin_turn(chance.below("first", seats))
    return course.facts()


def waiting(game: Nile) -> tuple[int, ...]:
    return () if game.over else (game.turn,)


def legal(game: Nile, seat: int) -> Iterator[NileAction]:
    """The kinds that a hoard makes countless come last, so a listing that is cut short still has every kind."""
    hand, land = game.hands[seat], Land(game, seat)
    yield Pass()
    yield from map(Plant, land.small_plantings(hand))
    speculations = [card for card in hand if card in SPECULATIONS]
    for count in range(1, MOST_SPECULATIONS + 1):
        yield from map(Speculate, combinations(speculations, count))
    for from_hand in range(PRICE, -1, -1):
        for payment in product(_picks(hand, from_hand), _picks(game.storages[seat], PRICE - from_hand)):
            yield Market(*payment)
            yield Offering(*payment)
    yield from map(Plant, land.large_plantings(hand))


def decide(game: Nile, seat: int, action: NileAction, chance: Chance) -> list[NileFact]:
    course = Course(game, chance)
    match action:
        case Market():
            course.tell(*_pay(game, seat, action))
            course.draw(seat, 1)
        case Offering():
            course.tell(*_pay(game, seat, action))
            course.flood_again()
        case Plant():
            course.tell(*_plant(game, seat, action.cards))
            course.end_turn(seat)
        case Speculate():
            course.tell(_speculate(game, seat, action.cards))
            course.end_turn(seat)
        case Pass():
            course.tell(facts.Passed(seat))
            course.end_turn(seat)
    return course.facts()


def result(game: Nile) -> Result | None:
    if not game.over:
        return None
    scores = tuple(tuple(sorted(map(storage.count, game.crops))) for storage in game.storages)
    return Result("played_out", competition_ranks(scores), scores)


def _picks(held: Cards, count: int) -> Iterator[Cards]:
    return (cards for cards in combinations_with_replacement(dict.fromkeys(held), count) if not lacking(held, cards))


def _pay(game: Nile, seat: int, trade: Market | Offering) -> list[NileFact]:
    hand, storage = trade.hand, trade.storage
    if (named := len(hand) + len(storage)) != PRICE:
        raise IllegalMove("must_pay_two", f"A trade costs two cards from your hand or storage, and you named {named}.")
    _must_hold(game.hands[seat], hand, "hand")
    _must_hold(game.storages[seat], storage, "storage")
    return [
        facts.Traded(seat, "market" if isinstance(trade, Market) else "offering", len(hand), len(storage)),
        facts.CardsPaid(seat, hand, storage, to=(seat,)),
    ]


def _plant(game: Nile, seat: int, cards: Cards) -> list[NileFact]:
    _must_hold(game.hands[seat], cards, "hand")
    for card in cards:
        if card in SPECULATIONS:
            raise IllegalMove("wrong_card_kind", f"Only crops can be planted, and {card} is a speculation card.")
    land = Land(game, seat)
    if code := land.objection(cards):
        raise IllegalMove(code, land.why_not(code, cards))
    planted, rival = facts.Planted(seat, cards), land.rivals.get(cards[0])
    return [planted, facts.FieldOutnumbered(rival)] if rival else [planted]


def _speculate(game: Nile, seat: int, cards: Cards) -> NileFact:
    _must_hold(game.hands[seat], cards, "hand")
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
