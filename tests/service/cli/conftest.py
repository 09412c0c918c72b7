import json
from itertools import count

import pytest
from click.testing import CliRunner

from service.cli import main


@pytest.fixture
def kifu(tmp_path, monkeypatch):
    """Runs the command in a scratch folder. An argument that is bytes or plain JSON is saved there as a file."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    numbers = count(1)

    def argument(given):
        if not isinstance(given, bytes | dict | list):
            return str(given)
        path = tmp_path / f"{next(numbers)}.json"
        path.write_bytes(given if isinstance(given, bytes) else json.dumps(given).encode())
        return path.name

    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, [*map(argument, arguments)], input=stdin, catch_exceptions=False, color=True)

    return run
