"""Runs the code of docs/writing-a-bot.md and docs/python-client.md, and holds the reference to the client."""

import csv
import inspect
import os
import re
import sys
from pathlib import Path

from benchmarks.rig.kifu import ROOT
from kifu import Client
from kifu.client import MoveRow
from service.cli.commands.bot import bot
from tests.support.live import run

TUTORIAL = (ROOT / "docs/writing-a-bot.md").read_text(encoding="utf-8")
REFERENCE = (ROOT / "docs/python-client.md").read_text(encoding="utf-8")


def blocks(page, language):
    """Each block of code, after the name of its file."""
    return re.findall(rf"^```{language} ?(.*)\n((?s:.*?))^```$", page, re.MULTILINE)


def test_the_tutorial_leads_from_an_empty_folder_to_a_bot_that_beats_random(kifu, tmp_path):
    for name, code in blocks(TUTORIAL, "python"):
        (tmp_path / name).write_text(code)
    script = "".join(commands for _, commands in blocks(TUTORIAL, "sh"))
    path = f"PATH={Path(sys.executable).parent}:{os.environ['PATH']}"
    settings = {"url": kifu.url, "client_data": tmp_path / "private"}
    printed = run("env", path, "bash", "-euc", script, cwd=tmp_path, settings=settings).stdout

    ((_, standings), _) = blocks(TUTORIAL, "text")
    intervals = re.findall(r"\(([\d.]+)% to ([\d.]+)%\)", standings)
    assert re.findall(r"\(([\d.]+)% to ([\d.]+)%\)", printed)[-2:] == intervals
    (ducker_at_least, _), (_, random_at_most) = intervals
    assert float(ducker_at_least) > 25 > float(random_at_most)
    assert "4 games finished, 4 verified." in printed
    with (tmp_path / "moves.csv").open(encoding="utf-8") as file:
        assert sum(row["name"] == "Ducker" for row in csv.DictReader(file)) >= 4 * 14


def test_the_references_first_example_plays_and_verifies_a_game(kifu, tmp_path):
    code = blocks(REFERENCE, "python")[0][1].replace("http://127.0.0.1:8000", kifu.url).replace("Ann", "Reader")
    printed = run(sys.executable, "-c", code, settings={"client_data": tmp_path / "private"}).stdout
    assert re.fullmatch(r"\{'reason': 'played_out', .*\} True\n", printed)


def test_the_reference_names_every_call_argument_column_and_flag():
    documented = dict(re.findall(r"`(\w+)\(([\w=, ]*)\)`", REFERENCE)[::-1])
    calls = {name: call for name, call in inspect.getmembers(Client, inspect.isfunction) if not name.startswith("_")}
    assert calls.keys() - documented.keys() == {"close"}
    for name in calls.keys() & documented.keys():
        keywords = [p.name for p in inspect.signature(calls[name]).parameters.values() if p.kind is p.KEYWORD_ONLY]
        assert (name, re.findall(r"(\w+)=", documented[name])) == (name, keywords)
    flags = [flag for option in bot.params for flag in option.opts if flag.startswith("--")]
    assert [name for name in (*flags, *MoveRow.__annotations__) if not re.search(rf"`{name}\b", REFERENCE)] == []
