"""Everything that a game is written with, and `Client`. See `docs/game-reference.md` and `docs/python-client.md`."""

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from kifu.client import Client as Client
else:

    def __getattr__(name):
        # The client needs an HTTP library and the audit, which a game must not have to load.
        if name != "Client":
            raise AttributeError(f"module 'kifu' has no attribute {name!r}")
        from kifu.client import Client

        return Client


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
