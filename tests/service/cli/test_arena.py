"""`kifu arena`, which plays in real processes of its own."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from benchmarks.rig.kifu import ROOT
from domain.games import GAMES

AT_RANDOM = """
import random
early = random.Random(5)
def choose(view):
    legal = {str(action): action for action in view["decision"]["legal"]}
    return legal[(random if early.random() < 0.5 else early).choice(list(set(legal)))]
"""


def saved(source, name="bot.py"):
    Path(name).write_text(source)
    return name


def results(run):
    assert run.exit_code == 0, run.stderr
    return json.loads(run.stdout)


def records(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("game", list(GAMES))
def test_a_files_games_verify_and_replay(kifu, game):
    options = ["--option", "start_score=1"] if game == "hearts" else []
    report = results(kifu("arena", game, saved(AT_RANDOM), "--deals", 1, "--records", "a/b", "--json", *options))
    assert [player["name"] for player in report["players"]] == ["bot.py", "basic"]
    assert sum(player["wins"]["mean"] * player["seats"] for player in report["players"]) == pytest.approx(1)
    paths = sorted(Path("a/b").iterdir())
    assert len(paths) == report["games"] == GAMES[game].seat_counts[0]
    assert [json.loads(path.read_text())["names"].index("bot.py") for path in paths] == list(range(len(paths)))
    assert len({json.dumps(started(path)) for path in paths}) == 1
    assert kifu("verify", *paths).exit_code == 0
    assert "bot.py" in kifu("replay", paths[0]).stdout


def started(path):
    return next(entry["facts"] for entry in json.loads(path.read_text())["entries"] if entry["type"] == "started")


def test_a_seed_gives_the_same_games_in_any_number_of_processes_and_another_seed_gives_others(kifu):
    for folder, seed, jobs in ("one", 1, 1), ("two", 1, 2), ("other", 2, 1):
        kifu("arena", "boss", saved(AT_RANDOM), "random", "--deals", 4, "--seed", seed, "-j", jobs, "--records", folder)
    assert len(records("one")) == 8
    assert records("one") == records("two")
    assert not set(records("one")) & set(records("other"))


def test_an_edited_bot_adds_to_a_folder_of_records_and_replaces_none(kifu):
    for place in (0, -1):
        bot = saved(f"def choose(view): return view['decision']['legal'][{place}]")
        kifu("arena", "boss", bot, "--deals", 1, "--records", "games")
    assert len(records("games")) == 4
    assert kifu("verify", *Path("games").iterdir()).exit_code == 0


def test_the_table_gives_each_players_result_with_its_interval(kifu):
    output = kifu("arena", " BOSS", "Basic", "bot:random", "--seats", 3, "--deals", 5).stdout
    assert "The Boss with 3 seats: 5 deals, 15 games, seed 0." in output
    assert re.search(r"^basic +(9\d|100)\.\d%.*\n +\(\d+\.\d% to \d+\.\d%\)", output, re.MULTILINE)
    assert "random (2 seats)" in output


def test_a_file_remembers_one_seat_of_one_game_and_what_it_prints_stays_out_of_the_results(tmp_path):
    (tmp_path / "bot.py").write_text("""
print("loaded")
seats = set()
def choose(view):
    seats.add((view["id"], view["you"]))
    assert len(seats) == 1
    return view["decision"]["legal"][0]
""")
    arguments = "arena", "boss", "random", tmp_path / "bot.py", "--seats", "3", "--deals", "2", "--json"
    command = [sys.executable, "-X", "importtime", "-m", "service", *arguments]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert (json.loads(run.stdout)["games"], run.stderr.count("loaded")) == (6, 12)
    modules = {line.split("|")[-1].strip().split(".")[0] for line in run.stderr.splitlines()}
    assert "kifu_boss" in modules
    assert not modules & {"flask", "werkzeug", "celery", "kombu", "sqlalchemy", "sqlite3", "psycopg", "eventsourcing"}


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return view['hand']", "bot.py\", line 2, in choose\n    return view['hand']"),
        ("raise SystemExit(0)", "SystemExit: 0"),
        ("pass", "It gave None, which is refused as malformed: action: Must be an object with a type."),
        ("return {'type': 'pass', 'cards': {'2C'}}", "Cannot be sent as JSON"),
        ("return {'type': 'play', 'card': '2c'}", "refused as wrong_phase: Pass three cards first."),
        ("while True: pass", "No action after 1 s."),
    ],
)
def test_a_failure_is_shown_with_its_position(kifu, body, reason):
    run = kifu("arena", "hearts", saved(f"def choose(view):\n    {body}"), "--timeout", 1, "--json", "-j", 1)
    failure = json.loads(run.stdout)["failure"]
    assert run.exit_code == 1
    assert run.stderr.startswith("bot.py failed in deal 1, in seat 0, after entry 3.\n")
    assert reason in run.stderr
    assert "contest.py" not in run.stderr
    assert " ".join(failure["view"]["state"]["hand"]) in run.stderr
    assert [item["type"] for item in failure["feed"]] == ["opened", "joined", "started"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(view) pass", "Error: bot.py, line 1: SyntaxError: expected ':'\n"),
        ("import os\ndef choose(view): os._exit(3)", "Error: A process ended in the middle of a game"),
    ],
)
def test_a_file_that_does_not_load_or_ends_its_process_gets_one_line(kifu, source, message):
    run = kifu("arena", "nile", saved(source))
    assert (run.exit_code, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert run.stderr.startswith(message)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chess basic", "'chess' is not installed. These are: hearts, nile"),
        ("nile strnog", "'strnog' does not exist. Give a file or one of: random, basic, strong."),
        ("nile .", "is a directory"),
        ("outlaws basic basic basic", "Outlaws takes 2 seats, not 3."),
        ("nile basic basic basic --seats 2", "3 players do not fit in 2 seats."),
        ("nile basic --option reshuffles", "as NAME=VALUE"),
        ("nile basic --option reshuffles=7", "options.reshuffles"),
        ("nile basic --option shuffles=1", "The options of Nile are: reshuffles."),
        ("nile basic --deals 0", "--deals"),
    ],
)
def test_bad_arguments_are_refused_and_nothing_is_saved(kifu, arguments, message):
    run = kifu("arena", *arguments.split(), "--records", "games")
    assert (run.exit_code, Path("games").exists()) == (2, False)
    assert message in run.stderr


def test_a_game_from_another_package_is_played_with_its_options(kifu, tmp_path, monkeypatch):
    (about := tmp_path / "more_games-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: more-games\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[kifu.games]\nhigh-roll = tests.kifu.high_roll:GAME\n")
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{ROOT}")
    bot = saved("def choose(view): return next(action for action in view['decision']['legal'] if action['twice'])")
    options = "--option", "lowest_wins=True", "--option", "cup = Leather", "--option", "sides=20"
    command = [sys.executable, "-m", "service", "arena", "high-roll", bot, "--json", *options]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert report["options"] == {"lowest_wins": True, "bonus": 0, "sides": 20, "cup": "leather"}
    mine, rival = report["players"]
    assert mine["wins"]["interval"][1] < 0.5 < rival["wins"]["interval"][0]
    assert rival["name"] == "random"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_a_command_that_is_stopped(tmp_path, stop):
    (tmp_path / "bot.py").write_text("def choose(view):\n    print('thinking')\n    while True: pass")
    command = [sys.executable, "-m", "service", "arena", "nile", tmp_path / "bot.py", "-j", "1"]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True) as arena:
        assert arena.stderr.readline() == "thinking\n"
        children = psutil.Process(arena.pid).children()
        arena.send_signal(stop)
        # The pipe ends only when every process that holds it has.
        rest = arena.communicate(timeout=30)[1]
    assert children
    assert "Traceback" not in rest
