"""Draws a table of Outlaws in the terminal. The streets run down the screen, so that whole names fit."""

from collections.abc import Sequence

from rich.console import Group, RenderableType

from kifu import counted
from kifu.terminal import NOTHING, grid, joined, seat_label
from kifu_outlaws.view import OutlawsCard, OutlawsState


def draw(state: OutlawsState, names: Sequence[str], you: int | None) -> RenderableType:
    stock = f", from the top: {joined(state.secrets.stock)}" if state.secrets and state.stock_size else ""
    left, right = state.seats
    rows: list[tuple[object, ...]] = [
        (f"Column {column}", _card(left.street[column]), _token(token), _card(right.street[column]))
        for column, token in enumerate(state.tokens)
    ]
    rows.append(("Saloon", joined(map(_card, left.saloon)), "", joined(map(_card, right.saloon))))
    holdings = grid(
        ["Seat", "Ballots", "Bullets", "Handcuffs", "Cameras"],
        ((seat_label(n, names), s.ballots, s.bullets, s.handcuffs, s.cameras) for n, s in enumerate(state.seats)),
    )
    streets = grid(["", seat_label(0, names), "Token", seat_label(1, names)], rows)
    return Group(_turn(state, names), f"Stock: {counted(state.stock_size, 'token')}{stock}", streets, "", holdings)


def _turn(state: OutlawsState, names: Sequence[str]) -> str:
    if state.turn is None or state.actions_left is None:
        return "Both seats arrange their characters"
    stage = {"defending": "an arrest awaits its answer", "over": "the game is over"}
    now = stage.get(state.phase) or f"{counted(state.actions_left, 'action')} left"
    return f"Turn {state.turn_number} is {names[state.turn]}'s; {now}"


def _card(card: OutlawsCard) -> str:
    marks = [mark for mark, applies in (("camera", card.camera), ("jailed", card.jailed)) if applies]
    return (card.character or "?").title() + (f" ({joined(marks)})" if marks else "")


def _token(token: str | None) -> str:
    return "?" if token == "hidden" else token or NOTHING
