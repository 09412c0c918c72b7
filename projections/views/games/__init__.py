"""Temporary: the old path of what is now in `Game.see` and `Game.sentence`."""

from types import SimpleNamespace

from domain.games import GAMES


class _Views:
    def __getitem__(self, game_id: str) -> SimpleNamespace:
        game = GAMES[game_id]
        return SimpleNamespace(see=game.see, tell=game.sentence)


GAME_VIEWS = _Views()
