from dataclasses import replace
from importlib.metadata import EntryPoint, entry_points

import pytest

from domain.games import ENTRY_POINT_GROUP, GAMES, VERSIONS, game_added, game_hidden, load
from tests.kifu.high_roll import GAME

BUILT_IN = ["hearts", "nile", "boss", "outlaws"]
BOTH = replace(GAME, version=2), GAME
TWICE = GAME, GAME
IMPOSTOR = replace(GAME, id="hearts")


def loaded_with(name, value):
    own = [point for point in entry_points(group=ENTRY_POINT_GROUP) if point.name in BUILT_IN]
    return load([EntryPoint(name, value, ENTRY_POINT_GROUP), *own])


def test_the_built_in_games_come_first_in_their_order_and_new_tables_get_the_highest_version():
    catalogue = loaded_with("high-roll", f"{__name__}:BOTH")
    assert list(catalogue.newest) == [*BUILT_IN, "high-roll"]
    assert (catalogue.newest["high-roll"], catalogue.versions["high-roll", 1]) == BOTH


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        ("chess", "no_such_module:GAME", "No module named 'no_such_module'"),
        ("chess", f"{__name__}:GAME", 'must be named by its id, "high-roll"'),
        ("chess", f"{__name__}:BUILT_IN", "must give a kifu.Game"),
        ("high-roll", f"{__name__}:TWICE", "same `version`"),
        ("hearts", f"{__name__}:IMPOSTOR", "Another package"),
    ],
)
def test_a_package_that_fails_to_load_is_named_in_one_line_and_the_others_carry_on(caplog, name, value, why):
    assert loaded_with(name, value).newest == {game_id: GAMES[game_id] for game_id in BUILT_IN}
    (line,) = caplog.text.splitlines()
    assert f"The game {name} " in line
    assert why in line


def test_an_error_in_a_package_is_reported_with_its_line(tmp_path, monkeypatch):
    (tmp_path / "broken_game.py").write_text("import kifu\nclass Won(kifu.Fact, tag='won'):\n    type: int\n")
    monkeypatch.syspath_prepend(tmp_path)
    why = loaded_with("chess", "broken_game:GAME").failures["chess"]
    assert "'type'" in why
    assert "broken_game.py, line 2" in why


def test_a_game_can_be_added_or_hidden_for_a_while():
    with game_added(GAME), game_hidden("nile"):
        assert GAMES["high-roll"] is VERSIONS["high-roll", 1] is GAME
        assert "nile" not in GAMES
        with pytest.raises(KeyError):
            VERSIONS["nile", 1]
    assert ("high-roll" in GAMES, ("nile", 1) in VERSIONS) == (False, True)
