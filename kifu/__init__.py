"""Everything that a game is written with. `docs/game-reference.md` describes it."""

from kifu.chance import Chance
from kifu.errors import DeclarationError, IllegalMove, Malformed
from kifu.forms import one_of
from kifu.game import AnyGame, Game
from kifu.generator import Generator
from kifu.observation import AnyObservation, Bot, Observation
from kifu.search import best
from kifu.sentences import counted, listed
from kifu.values import Action, Fact, Options, Result, competition_ranks, replaced
from kifu.viewer import Viewer

__all__ = [
    "Action",
    "AnyGame",
    "AnyObservation",
    "Bot",
    "Chance",
    "DeclarationError",
    "Fact",
    "Game",
    "Generator",
    "IllegalMove",
    "Malformed",
    "Observation",
    "Options",
    "Result",
    "Viewer",
    "best",
    "competition_ranks",
    "counted",
    "listed",
    "one_of",
    "replaced",
]
