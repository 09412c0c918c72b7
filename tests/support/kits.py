"""Every registered game with its kit."""

import pytest

from domain.games import GAMES


def kit_of(game):
    return game.parts.kit


every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
every_table = pytest.mark.parametrize(
    ("game", "seats"),
    [pytest.param(game, seats, id=f"{game.id}-{seats}") for game in GAMES.values() for seats in game.seat_counts],
)
