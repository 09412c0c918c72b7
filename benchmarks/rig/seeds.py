"""Repeatable seeds for the servers and players of tests and benchmarks.

`python -P seeds.py FOLDER ARGUMENTS...` runs `kifu ARGUMENTS...` with the seeds of that folder.
"""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory


class Seeds:
    """Derives each seed from the current label, a purpose, and the number of earlier seeds for those two.

    A test's label is its name, so it gets the same seeds whichever tests ran before it. The label and the counters
    are files, so that restarted servers and second nodes continue one sequence and repeat no seed.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._label = folder / "label"

    def next(self, purpose: object = "server") -> bytes:
        key = hashlib.sha256(repr((self._label.read_bytes(), purpose)).encode()).hexdigest()
        with (self.folder / key).open("ab", buffering=0) as counter:
            # An append is atomic, so each thread and process is left at a different offset.
            counter.write(b".")
            return hashlib.sha256(f"{key} {counter.tell()}".encode()).digest()

    @contextmanager
    def labelled(self, label: str) -> Iterator[None]:
        before = self._label.read_bytes()
        self._label.write_bytes(label.encode(errors="backslashreplace"))
        try:
            yield
        finally:
            self._label.write_bytes(before)


@cache
def _folder() -> TemporaryDirectory[str]:
    """Creates this process's folder, which is deleted when the process ends."""
    folder = TemporaryDirectory(prefix="kifu-seeds-")
    (Path(folder.name) / "label").touch()
    return folder


def seeds() -> Seeds:
    """Returns the seeds of this process."""
    return Seeds(Path(_folder().name))


def seeded_kifu(python: str | Path = sys.executable) -> list[str]:
    """Returns a command that runs the `kifu` installed for `python` with this process's seeds."""
    return [str(python), "-P", __file__, str(seeds().folder)]


if __name__ == "__main__":
    # As under `python -m service`, packages in the working directory can be imported.
    sys.path.insert(0, str(Path.cwd()))
    from service.cli import main

    main(sys.argv[2:], prog_name="kifu", obj={"new_seed": Seeds(Path(sys.argv[1])).next})
