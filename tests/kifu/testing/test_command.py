"""`kifu check-game`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from domain.games import game_added
from service.cli import main
from tests.kifu.testing.broken_games import BROKEN
from tests.support.programs import skip_if_quick

EXAMPLE = Path(__file__).parents[3] / "examples" / "liars-dice"


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def run_installed(folder, game_id, value, *arguments):
    """Runs the command in a new process, in which a package declares the entry point `game_id = value`."""
    skip_if_quick()
    (info := folder / "package-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: package\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[kifu.games]\n{game_id} = {value}\n")
    command = [Path(sys.executable).with_name("kifu"), "check-game", game_id, *arguments]
    paths = os.pathsep.join(map(str, [folder, EXAMPLE]))
    return subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, capture_output=True, text=True)


def test_the_example_passes_with_no_kit(tmp_path):
    ran = run_installed(tmp_path, "liars-dice", "liars_dice:GAME")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "with 2, 3, 4, 5 and 6 seats" in ran.stdout
    assert "public at the deal: nothing\n  private at the deal: fact rolled, view.cups\n" in ran.stdout
    assert [line.split("`")[1] for line in ran.stdout.splitlines() if "Not run" in line] == [
        "kit-conserved",
        "kit-twins",
    ]


def test_a_game_that_does_not_load_is_named_once(tmp_path):
    (tmp_path / "unfinished.py").write_text("GAME = 1 / 0\n")
    ran = run_installed(tmp_path, "unfinished", "unfinished:GAME")
    assert (ran.returncode, ran.stderr) == (1, "")
    assert ran.stdout.startswith("unfinished breaks the rule `loads`")
    assert "unfinished.py, line 1" in ran.stdout


def test_the_command_that_a_failure_prints_repeats_it():
    with game_added(BROKEN["secret-view"]["all dice"]):
        first = run("check-game", "SMALL", "--seed", "12")
        again = run(*first.output.split("Repeat: kifu ")[1].split())
    assert first.output.startswith("small breaks the rule `secret-view`")
    assert (first.exit_code, again.exit_code, again.output) == (1, 1, first.output)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [(["chess"], 1, "No game with the id 'chess' is installed."), (["nile", "--seats", "9"], 2, "2 to 6 seats")],
)
def test_a_bad_argument_is_refused(arguments, status, message):
    ran = run("check-game", *arguments)
    assert ran.exit_code == status
    assert message in ran.output


def test_the_help_lists_it_with_a_hyphen():
    assert "check-game" in run("--help").output
