"""The plain table in the terminal."""

import io
from dataclasses import replace

import pytest
from rich.console import Console
from rich.panel import Panel

from domain.games import GAMES, game_added
from service.cli.terminal.drawing import draw
from service.cli.terminal.text import spelled
from tests.domain.audit.games import quiet_record
from tests.service.web.odd_games import PICK, STATE


def lines(state):
    console = Console(file=io.StringIO(), width=60)
    console.print(draw(PICK, state, ["Ann", "Bo"], 1))
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def test_a_nested_state_is_drawn_as_labelled_rows_and_tables_with_its_text_escaped():
    drawn = lines(STATE)
    assert drawn[:17] == [
        "Seats: 0 Ann, 1 Bo (viewer)",
        "Round: 3",
        "Open: yes",
        "Winner: -",
        "Motto: <b>[red]x[/red]</b>\\x1b[2J",
        "Nothing: none",
        "Board:",
        "  0: 1, -, 3",
        "  1: 4, 5, 6",
        "Hands:",
        "  Seat   Cards",
        "  0 Ann  AS, 10H",
        "  1 Bo   -",
        "Piles:",
        "  #  Size",
        "  0  2",
        "  1  9",
    ]
    assert "".join(drawn[17:]).count("w") == 200


@pytest.mark.parametrize(("state", "words"), [(None, "-"), (0, "0"), ("x", "x"), ({}, "none"), ((1, 2), "1, 2")])
def test_a_state_need_not_be_an_object(state, words):
    assert lines(state)[1:] == [f"State: {words}"]


def test_an_actions_booleans_nulls_and_nested_lists_are_unambiguous():
    assert spelled({"type": "roll", "twice": False}) == "roll twice no"
    assert spelled({"type": "meld", "sets": [[1, 2], [3]], "keep": None}) == "meld sets (1 2) (3), keep none"


@pytest.mark.parametrize(
    ("drawing", "fails"),
    [
        (None, False),
        (lambda state, names, you: 1 / 0, True),
        (lambda state, names, you: None, True),
        (lambda state, names, you: Panel(object()), True),
    ],
    ids=["absent", "raises", "gives nothing", "raises when rendered"],
)
def test_replay_and_explain_use_the_plain_table_when_the_drawing_cannot(kifu, drawing, fails):
    record = quiet_record(GAMES["hearts"])
    n = next(entry["n"] for entry in record["entries"] if entry["type"] == "moved")
    with game_added(replace(GAMES["hearts"], draw=drawing)):
        for done in kifu("replay", record), kifu("verify", record, "--explain", n):
            assert (done.exit_code, "own drawing failed" in done.stdout) == (0, fails)
            assert "Seats: 0 " in done.stdout
            assert "Trick:" in done.stdout
