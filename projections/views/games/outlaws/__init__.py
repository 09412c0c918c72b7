"""Outlaws as one viewer knows it."""

from projections.views.games.contract import GameView
from projections.views.games.outlaws.seen import OutlawsState, see
from projections.views.games.outlaws.sentences import tell

VIEW = GameView(OutlawsState, see, tell)
