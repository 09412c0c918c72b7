"""Nile positions and actions, written briefly: `"2 wheat flax"` is two wheat and a flax."""

from msgspec.structs import replace

from kifu.testing import Position
from kifu.testing.luck import chance_of
from kifu.values import type_name
from kifu_nile import GAME as NILE
from kifu_nile.cards import CROPS, ORDER, SPECULATIONS, in_order
from kifu_nile.facts import Field

PASS = {"type": "pass"}


def cards(text):
    found, count = [], 1
    for word in text.split():
        found, count = (found, int(word)) if word.isdigit() else (found + [word] * count, 1)
    return tuple(found)


def nile(hand="", storage="", *, fields=(), deck="10 castor", discards="", flood="castor", reshuffles=0, **more):
    """Seat 0's turn at a table of three. `fields` has a text for each seat, and `more` sets the state directly."""
    seats = more.pop("seats", 3)
    options = NILE.read_options({"reshuffles": reshuffles}, seats)
    grown = [Field(seat, c, cards(text).count(c)) for seat, text in enumerate(fields) for c in set(cards(text))]
    state = replace(
        NILE.initial(seats, options),
        hands=(in_order(cards(hand)), *[()] * (seats - 1)),
        storages=(in_order(cards(storage)), *[()] * (seats - 1)),
        fields=tuple(sorted(grown, key=lambda field: ORDER[field.crop])),
        deck=cards(deck),
        discards=cards(discards),
        flood=cards(flood),
    )
    return Position(NILE, options, replace(state, **more), chance_of(0))


def hoard():
    """Over 60 million plantings: a listing that built them all would never return."""
    hand = " ".join([*(f"12 {crop}" for crop in CROPS), *SPECULATIONS])
    return nile(hand, " ".join(CROPS), fields=[" ".join(CROPS)], flood="", seats=6)


def market(hand="", storage=""):
    return {"type": "market", "hand": list(cards(hand)), "storage": list(cards(storage))}


def offering(hand="", storage=""):
    return {**market(hand, storage), "type": "offering"}


def plant(text):
    return {"type": "plant", "cards": list(cards(text))}


def speculate(text):
    return {"type": "speculate", "cards": list(cards(text))}


def fields_of(position):
    return [seat.fields for seat in position.seen_by(None).seats]


def storages_of(position):
    return [position.seen_by(seat).storage for seat in range(len(position.state.hands))]


def hand_of(position, seat=0):
    return position.seen_by(seat).hand


def told(position):
    return [type_name(type(fact)) for fact in position.facts]
