"""The registry of installed games, which are found through the entry points in the group `kifu.games`.

A table plays under the version of the rules that it opened with, so a package keeps every version that it released.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import TypeVar

from kifu import AnyGame, DeclarationError, Game
from kifu.errors import load_failure

ENTRY_POINT_GROUP = "kifu.games"
_OWN_DISTRIBUTION = "kifu-server"

Key = TypeVar("Key")

log = logging.getLogger("kifu.games")


class Catalogue:
    """A set of games in listing order, and the error for each id that did not load."""

    def __init__(self, games: Iterable[AnyGame], failures: Mapping[str, str]) -> None:
        by_version = {(game.id, game.version): game for game in games}
        newest = {game_id: by_version[game_id, version] for game_id, version in sorted(by_version)}
        self.newest = dict(sorted(newest.items(), key=lambda item: item[1].list_order))
        keys = sorted(by_version, key=lambda key: (newest[key[0]].list_order, key))
        self.versions = {key: by_version[key] for key in keys}
        self.failures = failures


def load(points: Iterable[EntryPoint]) -> Catalogue:
    """Loads each entry point. One that fails is logged in one line and left out."""
    loaded: dict[str, Sequence[AnyGame]] = {}
    failures: dict[str, str] = {}
    # Kifu's own come first, so that no other package can take over their tables.
    for point in sorted(points, key=lambda point: (_distribution(point) != _OWN_DISTRIBUTION, point.value)):
        try:
            if point.name in loaded:
                raise DeclarationError("Another package already provides a game with that id.")
            loaded[point.name] = _versions(point)
        except (Exception, SystemExit) as error:
            failures[point.name] = load_failure(error)
            log.error(f"The game {point.name} ({point.value}) did not load: {failures[point.name]}")
    games = [game for versions in loaded.values() for game in versions]
    return Catalogue(games, {name: why for name, why in failures.items() if name not in loaded})


def _distribution(point: EntryPoint) -> str | None:
    return point.dist.name if point.dist else None


def _versions(point: EntryPoint) -> Sequence[AnyGame]:
    given = point.load()
    games = list(given) if isinstance(given, Sequence) else [given]
    if not games or not all(isinstance(game, Game) for game in games):
        raise DeclarationError("Its entry point must give a kifu.Game, or a sequence of that game's versions.")
    if other := next((game.id for game in games if game.id != point.name), None):
        raise DeclarationError(f'Its entry point is named "{point.name}", but must be named by its id, "{other}".')
    if len({game.version for game in games}) < len(games):
        raise DeclarationError("Two of its versions have the same `version`.")
    return games


class _Registry:
    @cached_property
    def catalogue(self) -> Catalogue:
        return load(entry_points(group=ENTRY_POINT_GROUP))

    @contextmanager
    def replaced(self, change: Callable[[Iterable[AnyGame]], Iterable[AnyGame]]) -> Iterator[None]:
        before = self.catalogue
        self.catalogue = Catalogue(change(before.versions.values()), before.failures)
        try:
            yield
        finally:
            self.catalogue = before


class _Current(Mapping[Key, AnyGame]):
    """A mapping that reads the registry at each use, so that importing it loads no game."""

    def __init__(self, current: Callable[[], Mapping[Key, AnyGame]]) -> None:
        self._current = current

    def __getitem__(self, key: Key) -> AnyGame:
        return self._current()[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._current())

    def __len__(self) -> int:
        return len(self._current())


_registry = _Registry()

GAMES: Mapping[str, AnyGame] = _Current(lambda: _registry.catalogue.newest)
"""The newest version of each game, by id. New tables play it."""
VERSIONS: Mapping[tuple[str, int], AnyGame] = _Current(lambda: _registry.catalogue.versions)
"""Every version of each game, by id and version."""


def load_failures() -> Mapping[str, str]:
    """Returns the error of each game that is installed and did not load, by id."""
    return _registry.catalogue.failures


def game_added(*versions: AnyGame) -> AbstractContextManager[None]:
    """Registers games in this process until the block ends. Each replaces any with the same id and version."""
    return _registry.replaced(lambda games: [*games, *versions])


def game_hidden(game_id: str) -> AbstractContextManager[None]:
    """Treats a game as not installed, in this process, until the block ends."""
    return _registry.replaced(lambda games: [game for game in games if game.id != game_id])
