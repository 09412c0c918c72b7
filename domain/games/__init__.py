"""The registry of games. A table plays under the version that it opened with, so every released version stays here."""

from domain.games.boss import BOSS
from domain.games.contract import AnyGame
from domain.games.hearts import HEARTS
from domain.games.nile import NILE
from domain.games.outlaws import OUTLAWS

_OLDEST_FIRST: tuple[AnyGame, ...] = (HEARTS, NILE, BOSS, OUTLAWS)

VERSIONS: dict[tuple[str, int], AnyGame] = {(game.id, game.version): game for game in _OLDEST_FIRST}
GAMES: dict[str, AnyGame] = {game.id: game for game in _OLDEST_FIRST}
