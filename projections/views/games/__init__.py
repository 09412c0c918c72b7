"""The registry of each game's view."""

from projections.views.games import hearts
from projections.views.games.contract import AnyGameView

GAME_VIEWS: dict[str, AnyGameView] = {
    "hearts": hearts.VIEW,
}
