"""The state of a game of Nile, and how each fact changes it."""

from msgspec import Struct
from msgspec.structs import replace

from kifu import replaced
from kifu_nile import facts
from kifu_nile.cards import CROPS_ON_CARD, LOCUST, ORDER, Cards, Crops, crops_for, in_order, without
from kifu_nile.facts import Field, NileFact
from kifu_nile.options import NileOptions


class Nile(Struct, frozen=True):
    """The whole state of a game, secrets included.

    `hands`, `storages` and `speculations` have one item for each seat. Cards are in standard order, except in the deck
    and the discards.
    """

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


def evolve(state: Nile, fact: NileFact) -> Nile:  # noqa: C901 (a flat case for each fact, the commonest first)
    match fact:
        case facts.Drew() | facts.Traded() | facts.Passed():
            return state
        case facts.CardsDrawn():
            return replace(state, hands=_plus(state.hands, fact.seat, fact.cards), deck=state.deck[len(fact.cards) :])
        case facts.Flooded():
            return replace(
                state, flood=CROPS_ON_CARD[fact.card], deck=state.deck[1:], discards=(*state.discards, fact.card)
            )
        case facts.TurnBegan():
            return replace(state, turn=fact.seat)
        case facts.CardsPaid():
            return replace(
                state,
                hands=_minus(state.hands, fact.seat, fact.hand),
                storages=_minus(state.storages, fact.seat, fact.storage),
                discards=state.discards + fact.hand + fact.storage,
            )
        case facts.Harvested():
            fields = _grown(state.fields, fact.seat, fact.crop, -1)
            return replace(state, fields=fields, storages=_plus(state.storages, fact.seat, (fact.crop,)))
        case facts.Planted():
            fields = state.fields
            for crop in dict.fromkeys(fact.cards):
                fields = _grown(fields, fact.seat, crop, fact.cards.count(crop))
            return replace(state, fields=fields, hands=_minus(state.hands, fact.seat, fact.cards))
        case facts.Speculated():
            speculations = replaced(state.speculations, fact.seat, fact.cards)
            return replace(state, speculations=speculations, hands=_minus(state.hands, fact.seat, fact.cards))
        case facts.SpeculationSettled():
            speculations = replaced(state.speculations, fact.seat, ())
            return replace(state, speculations=speculations, discards=state.discards + fact.won + fact.lost)
        case facts.FieldOutnumbered():
            return _cleared(state, (fact.field,))
        case facts.LocustStruck():
            return _cleared(replace(state, deck=state.deck[1:], discards=(*state.discards, LOCUST)), fact.fields)
        case facts.Reshuffled():
            made = state.reshuffles_made + 1
            return replace(state, discards=(), reshuffles_left=fact.reshuffles_left, reshuffles_made=made)
        case facts.DeckStacked():
            return replace(state, deck=fact.cards)
        case facts.Dealt():
            return replace(state, hands=replaced(state.hands, fact.seat, fact.cards))
        case facts.GameEnded():
            return replace(state, over=True)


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


def _cleared(state: Nile, lost: tuple[Field, ...]) -> Nile:
    return replace(
        state,
        fields=tuple(field for field in state.fields if field not in lost),
        discards=state.discards + tuple(field.crop for field in lost for _ in range(field.size)),
    )
