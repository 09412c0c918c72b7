"""A game's optional parts. Each is imported when it is first wanted, and is None if it is absent or fails to load."""

import logging
import pickle
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from kifu.declaration import call_mistake
from kifu.errors import DeclarationError, load_failure
from kifu.observation import Bot

Drawing = Callable[[Any, Sequence[str], int | None], Any]
"""Draws the `state` of a view as a rich renderable, given the seats' names and the viewer's own seat."""

log = logging.getLogger("kifu.games")


class Parts:
    def __init__(self, game_id: str, declared: Mapping[str, Any]) -> None:
        self._game_id = game_id
        self._declared = declared
        self.failures: dict[str, str] = {}
        """For each part that was wanted and did not load, the reason."""

    @cached_property
    def basic_bot(self) -> Bot | None:
        return self._load("basic_bot", lambda declared: _function(declared, "observation, rng"))

    @cached_property
    def strong_bot(self) -> Bot | None:
        return self._load("strong_bot", lambda declared: _picklable(_function(declared, "observation, rng")))

    @cached_property
    def draw(self) -> Drawing | None:
        return self._load("draw", lambda declared: _function(declared, "state, names, you"))

    @cached_property
    def web(self) -> Path | None:
        return self._load("web", _web_folder)

    @cached_property
    def kit(self) -> Any:
        return self._load("kit", _imported)

    @property
    def bot_levels(self) -> tuple[str, ...]:
        """The levels of bot that can take a seat, weakest first."""
        bots = {"basic": self.basic_bot, "strong": self.strong_bot}
        return ("random", *(level for level, bot in bots.items() if bot))

    def _load(self, name: str, load: Callable[[Any], Any]) -> Any | None:
        if self._declared[name] is None:
            return None
        try:
            return load(self._declared[name])
        except (Exception, SystemExit) as error:
            self.failures[name] = load_failure(error)
            log.error(f"The game {self._game_id} goes without its `{name}`, which did not load: {self.failures[name]}")
            return None


def _imported(declared: object) -> Any:
    return pkgutil.resolve_name(declared) if isinstance(declared, str) else declared


def _function(declared: object, parameters: str) -> Any:
    function = _imported(declared)
    if mistake := call_mistake(function, parameters):
        raise DeclarationError(f"It {mistake}")
    return function


def _picklable(bot: Bot) -> Bot:
    try:
        pickle.dumps(bot)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise DeclarationError("It runs in another process, so it must be a module's top-level function.") from None
    return bot


def _web_folder(declared: Path) -> Path:
    folder = Path(declared).resolve()
    if not (folder / "game.js").is_file():
        raise DeclarationError(f"There is no game.js in {folder}.")
    return folder
