"""Draws a game of Hearts in the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from kifu import counted
from kifu.terminal import NOTHING, grid, known, seat_label
from kifu_hearts.state import Played
from kifu_hearts.view import HeartsState

_PASSING = {"left": "passing left", "across": "passing across", "right": "passing right", "none": "no passing"}


def draw(state: HeartsState, names: Sequence[str], you: int | None) -> RenderableType:
    broken = "hearts broken" if state.hearts_broken else "hearts not broken"
    heading = f"Hand {state.hand_number}, {_PASSING[state.direction]}, {len(state.tricks)} of 13 tricks taken, {broken}"
    seats = grid(
        ["Seat", "Score", "Points taken", "Cards held"], (_seat(state, seat, names, you) for seat in range(len(names)))
    )
    return Group(heading, "", seats, "", *_tricks(state, names), *_passes(state, names, you))


def _seat(state: HeartsState, seat: int, names: Sequence[str], you: int | None) -> tuple[object, ...]:
    public = state.seats[seat]
    hand = known(seat, you, state.hand, state.secrets.hands if state.secrets else None)
    held = f"({counted(public.hand_size, 'card')})" if hand is None else _cards(hand)
    return seat_label(seat, names), public.score, public.taken, held


def _tricks(state: HeartsState, names: Sequence[str]) -> Iterator[Text]:
    yield Text.assemble("This trick: ", _plays(state.trick, names))
    last = state.tricks[-1] if state.tricks else None
    yield Text.assemble(
        "Last trick: ", *((_plays(last.plays, names), f"; taken by {names[last.winner]}") if last else NOTHING)
    )


def _passes(state: HeartsState, names: Sequence[str], you: int | None) -> Iterator[Text]:
    secrets = state.secrets
    for seat, name in enumerate(names):
        if passed := known(seat, you, state.passed, secrets.passed if secrets else None):
            received = known(seat, you, state.received, secrets.received if secrets else None)
            yield Text.assemble(
                f"{name} passed ", _cards(passed), *((" and got ", _cards(received)) if received else ())
            )


def _plays(plays: Iterable[Played], names: Sequence[str]) -> Text:
    return Text(", ").join(Text.assemble(_cards([p.card]), f" ({names[p.seat]})") for p in plays) or Text(NOTHING)


def _cards(cards: Iterable[str]) -> Text:
    return Text(" ").join(Text(card, "bold red" if card[1] in "DH" else "bold") for card in cards) or Text(NOTHING)
