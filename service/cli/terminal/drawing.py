"""Draws a view's `state` with its game's terminal drawing, or as a plain table."""

import io
from collections.abc import Sequence

from rich.console import Console, Group, RenderableType
from rich.text import Text

from kifu import AnyGame
from service.cli.terminal.plain import plain_table
from service.cli.terminal.text import harmless


def draw(game: AnyGame, state: object, names: Sequence[str], you: int | None) -> RenderableType:
    """Returns the game's own drawing, or the plain table if it has none or that raises."""
    if game.parts.draw is None:
        return plain_table(state, names, you)
    try:
        drawn: RenderableType = game.parts.draw(state, names, you)
        # rich renders lazily, so without this trial an error could surface later, halfway through the output.
        Console(file=io.StringIO(), markup=False).render_lines(drawn)
    except Exception as error:
        note = f"The game's own drawing failed, so this is a plain table. {type(error).__name__}: {error}"
        return Group(Text(harmless(note), "dim"), plain_table(state, names, you))
    return drawn
