import ast
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import pytest
from msgspec import Meta, defstruct, field

import kifu
from benchmarks.rig.kifu import ROOT
from kifu import Action, DeclarationError, Fact, Options
from tests.kifu.high_roll import GAME, Moved, Receipt, Roll
from tests.support.live import run


def options(*fields):
    return {"options": defstruct("Rules", fields, bases=(Options,))}


def action(*fields, tag="bid"):
    return {"actions": Roll | defstruct("Bid", fields, bases=(Action,), tag=tag)}


def fact(*fields):
    return {"facts": defstruct("Won", fields, bases=(Fact,), tag="won")}


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (options(("dice", int)), "`dice` needs a default"),
        (options(("odds", float, 0.5)), "`odds` must be an int, a bool, or a choice"),
        (options(("dice", tuple[int, ...], ())), "`dice` must be an int"),
        (options(("dice", Annotated[int, Meta(gt=0)], 0)), "own default. options.dice"),
        (action(("note", str)), "cannot type Bid.note"),
        (action(tag=None), "Bid needs a lower-case tag"),
        (action(tag="roll"), "Roll and Bid have the same tag"),
        (action(("count", "Missing")), "fields of Bid cannot be read"),
        (fact(("text", str)), "Won.text needs another name"),
        (fact(("to", int)), "Won.to needs another name"),
        (fact(("words", str, field(name="text"))), "Won.words needs another name"),
        (fact(("pots", tuple[defstruct("Pot", [("share", float)]), ...])), "Won.pots.share cannot be stored: float"),
        (fact(("seats", frozenset[int])), "Won.seats cannot be stored"),
        ({"facts": Roll}, "`facts` must be a subclass of kifu.Fact"),
        ({"seat_counts": 2}, "`seat_counts` must be a range"),
        ({"version": 0}, "`version`"),
        ({"see": None}, r"`see` must be a function of \(state, viewer\)"),
        ({"decide": lambda state, action: []}, "`decide` must be a function"),
    ],
)
def test_a_mistake_is_reported_by_game_and_by_name(mistake, message):
    with pytest.raises(DeclarationError, match=f"'high-roll'.*{message}"):
        replace(GAME, **mistake)


@pytest.mark.parametrize("game_id", ["", "High", "high_roll", "high--roll", "high-", "1up", "a/b", "a" * 41, "a\n"])
def test_a_bad_id_is_refused(game_id):
    with pytest.raises(DeclarationError, match="`id` must be"):
        replace(GAME, id=game_id)


@pytest.mark.parametrize(
    ("part", "declared", "why"),
    [
        ("basic_bot", "no_such_module:choose", "No module named"),
        ("basic_bot", lambda observation: None, "function of (observation, rng)"),
        ("strong_bot", lambda observation, rng: None, "top-level function"),
        ("draw", "tests.kifu.high_roll:draw", "no attribute 'draw'"),
        ("web", Path(__file__).parent, "no game.js"),
    ],
)
def test_a_part_that_fails_to_load_is_logged_once_and_left_out(caplog, part, declared, why):
    game = replace(GAME, **{part: declared})
    assert caplog.messages == []
    assert (getattr(game.parts, part), getattr(game.parts, part), game.parts.bot_levels) == (None, None, ("random",))
    (line,) = caplog.messages
    assert all(words in line for words in ("high-roll", part, why))


def test_a_fact_with_no_sentence_is_told_by_its_name_and_fields():
    assert GAME.sentence(Moved(1, Receipt(4, 0), to=(1,)), "ab") == 'Rolled: seat 1, at {"key": 4, "default": 0}.'


def modules_after(code):
    return set(run(sys.executable, "-c", f"import sys; {code}; print(*sys.modules)").stdout.split())


def test_importing_kifu_loads_no_server_and_no_drawing():
    heavy = {"flask", "celery", "sqlalchemy", "rich", "eventsourcing", "domain", "projections", "workers", "service"}
    assert not modules_after("import kifu") & (heavy | {"kifu.testing"})


def test_loading_the_games_loads_no_bot_drawing_or_kit():
    loaded = modules_after("from domain.games import GAMES; list(GAMES)")
    assert "kifu_hearts.rules" in loaded
    assert not [name for name in loaded if name.startswith("kifu") and name.endswith((".bots", ".terminal", ".kit"))]


def test_listing_the_bots_loads_no_numpy():
    loaded = modules_after("from domain.games import GAMES; [game.parts.bot_levels for game in GAMES.values()]")
    assert "kifu_hearts.bots.strong" in loaded
    assert "numpy" not in loaded


def test_the_built_in_games_import_only_what_any_game_may():
    paths = list((ROOT / "games").glob("*/**/*.py"))
    assert paths
    for path in paths:
        allowed = {*sys.stdlib_module_names, "msgspec", path.relative_to(ROOT).parts[1]}
        allowed |= {"rich"} if path.stem == "terminal" else set()
        allowed |= {"numpy"} if path.parent.name == "bots" else set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module == "kifu":
                assert {alias.name for alias in node.names} <= set(kifu.__all__), path
            elif isinstance(node, ast.ImportFrom) and node.module not in ("kifu.terminal", "kifu.testing"):
                assert node.module.partition(".")[0] in allowed, path
            elif isinstance(node, ast.Import):
                assert {alias.name.partition(".")[0] for alias in node.names} <= allowed | {"kifu"}, path


def test_the_reference_names_everything_that_is_public():
    page = (ROOT / "docs" / "game-reference.md").read_text(encoding="utf-8")
    assert [name for name in kifu.__all__ if f"`{name}" not in page] == []
