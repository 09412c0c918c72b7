"""Plays the same games in new processes with different values of PYTHONHASHSEED, and compares them."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from importlib import import_module
from itertools import islice

from kifu.game import AnyGame
from kifu.testing.json_values import encoded
from kifu.testing.rules import Violation
from kifu.testing.sample import Sample
from kifu.viewer import ALL, Viewer

_HASH_SEEDS = ("1", "2", "3")
_STEPS = 400
_TIMEOUT = 300


def check_hash_seed(*samples: Sample) -> str | None:
    """Returns the reason if the check could not be run. Several samples share the same processes."""
    paths = [_import_path(sample.game) for sample in samples]
    if None in paths:
        return "the game is not a top-level value of a module, so a new process cannot import it"
    wanted = [[path, each.seats, dict(each.options), each.seed] for path, each in zip(paths, samples, strict=True)]
    request = json.dumps([sys.path, wanted])
    runs = []
    for hash_seed in _HASH_SEEDS:
        try:
            child = subprocess.run(
                [sys.executable, "-P", "-c", f"from {__name__} import main; main()"],
                input=request,
                env={**os.environ, "PYTHONHASHSEED": hash_seed},
                capture_output=True,
                text=True,
                timeout=_TIMEOUT,
            )
        except subprocess.TimeoutExpired:
            raise Violation("hash-seed", f"With PYTHONHASHSEED={hash_seed} the games did not end.") from None
        if child.returncode:
            reason = "".join(child.stderr.strip().splitlines()[-1:])
            raise Violation("hash-seed", f"A new process with PYTHONHASHSEED={hash_seed} failed: {reason}")
        runs.append(json.loads(child.stdout.splitlines()[-1]))
        for one, other in zip(runs[0], runs[-1], strict=False):
            if one != other:
                which, number, step, part, _ = one
                samples[which].at(number, step)
                seeds = f"PYTHONHASHSEED={_HASH_SEEDS[0]} and {hash_seed}"
                detail = f"The {part} of {samples[which].game.id} differ between {seeds}."
                raise Violation("hash-seed", f"{detail} Sort a set before you use its order, and do not call `hash`.")
    return None


def _import_path(game: AnyGame) -> tuple[str, str, int | None] | None:
    """A module that holds the game, its name there, and its index if that is a sequence of versions."""
    for module_name, module in sorted(sys.modules.copy().items(), key=lambda item: len(item[0])):
        for name, value in list(getattr(module, "__dict__", {}).items()) if module_name != "__main__" else ():
            if value is game:
                return module_name, name, None
            if type(value) in (tuple, list) and (places := [i for i, item in enumerate(value) if item is game]):
                return module_name, name, places[0]
    return None


def _digests(sample: Sample) -> Iterator[tuple[int, int, str, str]]:
    for playout in sample.playouts:
        for step, position in islice(enumerate(playout.positions), _STEPS):
            facts = playout.facts_of(step)
            parts = {
                "facts": [facts, [sample.game.sentence(fact, sample.names) for fact in facts]],
                "views": [position.seen_by(Viewer(step % sample.seats)), position.seen_by(ALL), position.result],
                "legal actions": [position.legal(seat) for seat in position.waiting] if step % 5 == 0 else None,
                "moves": playout.story.moves[step : step + 1],
            }
            for part, value in parts.items():
                yield playout.number, step, part, hashlib.sha256(encoded(value)).hexdigest()[:16]


def main() -> None:
    """Runs in the new process: reads which games to play, and prints a digest of each step."""
    sys.path[:], wanted = json.load(sys.stdin)
    digests: list[object] = []
    with redirect_stdout(sys.stderr):
        for which, ((module, name, index), seats, options, seed) in enumerate(wanted):
            given = getattr(import_module(module), name)
            sample = Sample(given if index is None else given[index], seats, options, seed)
            sample.play(games=2, moves=100)
            digests += [(which, *digest) for digest in _digests(sample)]
    print(json.dumps(digests))
