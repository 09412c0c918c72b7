"""Draws a table of Nile in the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from kifu import counted, listed
from kifu.terminal import NOTHING, grid, joined, known, seat_label
from kifu_nile.view import NileState

_TOP_CARDS_SHOWN = 5


def draw(state: NileState, names: Sequence[str], you: int | None) -> RenderableType:
    piles = f"Deck {state.deck_size}, discards {state.discard_size}, {counted(state.reshuffles_left, 'reshuffle')} left"
    lines = [f"Flooded: {listed(state.flood) or NOTHING}. {piles}"]
    if state.secrets:
        lines.append(f"Top of the deck: {joined(state.secrets.deck[:_TOP_CARDS_SHOWN])}")
    crops = [Text(crop, "blue" if crop in state.flood else "") for crop in state.crops]
    rows = (row for seat in range(len(names)) for row in _rows(state, seat, names, you))
    return Group(*lines, "", grid(["Seat", "", *crops], rows, gap=1), *_speculation(state, names, you))


def _rows(state: NileState, seat: int, names: Sequence[str], you: int | None) -> Iterator[tuple[object, ...]]:
    public, hand = state.seats[seat], _hand(state, seat, you)
    storage = known(seat, you, state.storage, state.secrets.storages if state.secrets else None)
    for label, place, tally in (
        (seat_label(seat, names), "fields", public.fields),
        ("", f"hand ({public.hand_size})", None if hand is None else Counter(hand)),
        ("", f"stored ({public.storage_size})", storage),
    ):
        yield label, place, *("?" if tally is None else tally.get(crop) or "." for crop in state.crops)


def _speculation(state: NileState, names: Sequence[str], you: int | None) -> Iterator[str]:
    for seat, name in enumerate(names):
        if laid := state.seats[seat].speculation:
            yield f"{name} is speculating on {listed(laid)}"
        if held := [card for card in _hand(state, seat, you) or () if card not in state.crops]:
            yield f"{name}'s hand also has {listed(held)}"


def _hand(state: NileState, seat: int, you: int | None) -> Sequence[str] | None:
    return known(seat, you, state.hand, state.secrets.hands if state.secrets else None)
