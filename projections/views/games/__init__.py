"""The registry of each game's view."""

from projections.views.games import boss, hearts, nile, outlaws
from projections.views.games.contract import AnyGameView

GAME_VIEWS: dict[str, AnyGameView] = {
    "hearts": hearts.VIEW,
    "nile": nile.VIEW,
    "boss": boss.VIEW,
    "outlaws": outlaws.VIEW,
}
