"""Helpers for a game's terminal drawing. `import kifu` does not load this module, because it imports rich."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich.table import Table
from rich.text import Text

__all__ = ["NOTHING", "grid", "joined", "known", "seat_label"]

NOTHING = "-"
_NAME_CELLS = 14

T = TypeVar("T")


def grid(headings: Sequence[str | Text], rows: Iterable[Iterable[object]], gap: int = 2) -> Table:
    """A table with no borders."""
    table = Table(box=None, padding=(0, gap, 0, 0), pad_edge=False, header_style="bold underline")
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else str(cell) for cell in row))
    return table


def seat_label(seat: int, names: Sequence[str]) -> Text:
    """A seat's number and name, cut to fit a column."""
    label = Text(f"{seat} {names[seat]}", no_wrap=True)
    label.truncate(_NAME_CELLS + 2, overflow="ellipsis")
    return label


def known(seat: int, you: int | None, own: T | None, everyones: Sequence[T] | None) -> T | None:
    """A seat's secret, if the viewer has it: as their own, or among everyone's."""
    if everyones is not None:
        return everyones[seat]
    return own if seat == you else None


def joined(words: Iterable[str], between: str = ", ") -> str:
    """The words joined, or a dash if there are none."""
    return between.join(words) or NOTHING
