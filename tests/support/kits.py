"""Every registered game with its kit: `tests/domain/games/GAME/kit.py`, which `docs/adding-a-game.md` describes."""

from importlib import import_module

import pytest

from domain.games import GAMES


def kit_of(game):
    return import_module(f"tests.domain.games.{game.id}.kit")


every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
every_table = pytest.mark.parametrize(
    ("game", "seats"),
    [pytest.param(game, seats, id=f"{game.id}-{seats}") for game in GAMES.values() for seats in game.seat_counts],
)
