"""A strong bot as it was at an earlier commit. Old versions are not kept in the tree, so it is read from git."""

import importlib
import io
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from kifu import Bot
from service.arena.players import Mover, Strategy


@dataclass(frozen=True)
class EarlierBot:
    """Only the game's `bots` package is taken from `revision`. It plays by today's rules, with today's `kifu`."""

    name: str
    game: str
    revision: str
    level: None = None

    def sit(self, seed: str) -> Mover:
        return Strategy(self.name, strong_bot_at(self.game, self.revision)).sit(seed)


@cache
def strong_bot_at(game: str, revision: str) -> Bot:
    command = ["git", "archive", "--format=zip", f"{revision}:games/kifu_{game}/bots"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, check=True).stdout
    package = f"kifu_{game}_bots_{revision}"
    # The folder lasts as long as the process, because a bot may read its weights at its first move.
    _FOLDERS.append(folder := TemporaryDirectory())
    zipfile.ZipFile(io.BytesIO(archive)).extractall(Path(folder.name, package))
    for module in Path(folder.name).rglob("*.py"):
        module.write_bytes(module.read_bytes().replace(f"kifu_{game}.bots".encode(), package.encode()))
    sys.path.append(folder.name)
    choose: Bot = importlib.import_module(f"{package}.strong").choose
    return choose


_FOLDERS: list[TemporaryDirectory[str]] = []
