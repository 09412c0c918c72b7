"""A view's `state` in the terminal."""

from collections.abc import Sequence

import msgspec
from rich.console import RenderableType
from rich.text import Text

from kifu import AnyGame
from service.cli.terminal.text import harmless


def draw(game: AnyGame, state: object, names: Sequence[str], you: int | None) -> RenderableType:
    """The game's own drawing, or the state as JSON if it has none."""
    own = game.parts.draw
    drawn: RenderableType = own(state, names, you) if own else Text(harmless(msgspec.json.encode(state).decode()))
    return drawn
