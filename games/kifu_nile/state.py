"""A position in Nile, and how each fact changes it."""

from msgspec import Struct
from msgspec.structs import replace

from kifu import replaced
from kifu_nile import language as facts
from kifu_nile.cards import LOCUST, ORDER, SHOWN, Cards, Crops, crops_for, in_order, without
from kifu_nile.language import Field, NileFact, NileOptions


class Nile(Struct, frozen=True):
    """`hands`, `storages` and `speculations` have a seat each. All but the deck and discards are in standard order."""

    crops: Crops
    hands: tuple[Cards, ...]
    storages: tuple[Crops, ...]
    speculations: tuple[Cards, ...]
    reshuffles_left: int
    reshuffles_made: int = 0
    deck: Cards = ()
    discards: Cards = ()
    fields: tuple[Field, ...] = ()
    flood: Crops = ()
    turn: int = 0
    over: bool = False


def initial(seats: int, options: NileOptions) -> Nile:
    nothing: tuple[Cards, ...] = ((),) * seats
    return Nile(crops_for(seats), nothing, nothing, nothing, options.reshuffles_for(seats))


def evolve(game: Nile, fact: NileFact) -> Nile:  # noqa: C901 (a flat case for each fact, the commonest first)
    match fact:
        case facts.Drew() | facts.Traded() | facts.Passed():
            return game
        case facts.CardsDrawn():
            return replace(game, hands=_plus(game.hands, fact.seat, fact.cards), deck=game.deck[len(fact.cards) :])
        case facts.Flooded():
            return replace(game, flood=SHOWN[fact.card], deck=game.deck[1:], discards=(*game.discards, fact.card))
        case facts.TurnBegan():
            return replace(game, turn=fact.seat)
        case facts.CardsPaid():
            return replace(
                game,
                hands=_minus(game.hands, fact.seat, fact.hand),
                storages=_minus(game.storages, fact.seat, fact.storage),
                discards=game.discards + fact.hand + fact.storage,
            )
        case facts.Harvested():
            fields = _grown(game.fields, fact.seat, fact.crop, -1)
            return replace(game, fields=fields, storages=_plus(game.storages, fact.seat, (fact.crop,)))
        case facts.Planted():
            fields = game.fields
            for crop in dict.fromkeys(fact.cards):
                fields = _grown(fields, fact.seat, crop, fact.cards.count(crop))
            return replace(game, fields=fields, hands=_minus(game.hands, fact.seat, fact.cards))
        case facts.Speculated():
            speculations = replaced(game.speculations, fact.seat, fact.cards)
            return replace(game, speculations=speculations, hands=_minus(game.hands, fact.seat, fact.cards))
        case facts.SpeculationSettled():
            speculations = replaced(game.speculations, fact.seat, ())
            return replace(game, speculations=speculations, discards=game.discards + fact.won + fact.lost)
        case facts.FieldOutnumbered():
            return _cleared(game, (fact.field,))
        case facts.LocustStruck():
            return _cleared(replace(game, deck=game.deck[1:], discards=(*game.discards, LOCUST)), fact.fields)
        case facts.Reshuffled():
            made = game.reshuffles_made + 1
            return replace(game, discards=(), reshuffles_left=fact.reshuffles_left, reshuffles_made=made)
        case facts.DeckStacked():
            return replace(game, deck=fact.cards)
        case facts.Dealt():
            return replace(game, hands=replaced(game.hands, fact.seat, fact.cards))
        case facts.GameEnded():
            return replace(game, over=True)


def _plus(piles: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return replaced(piles, seat, in_order(piles[seat] + cards))


def _minus(piles: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return replaced(piles, seat, without(piles[seat], cards)) if cards else piles


def _grown(fields: tuple[Field, ...], seat: int, crop: str, by: int) -> tuple[Field, ...]:
    for place, field in enumerate(fields):
        if field.crop == crop and field.seat == seat:
            size = field.size + by
            return replaced(fields, place, Field(seat, crop, size)) if size else fields[:place] + fields[place + 1 :]
    return tuple(sorted((*fields, Field(seat, crop, by)), key=lambda field: ORDER[field.crop]))


def _cleared(game: Nile, lost: tuple[Field, ...]) -> Nile:
    return replace(
        game,
        fields=tuple(field for field in game.fields if field not in lost),
        discards=game.discards + tuple(field.crop for field in lost for _ in range(field.size)),
    )
