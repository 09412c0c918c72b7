import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from kifu.testing import RULES, RuleBroken, Story, check_game
from tests.kifu import high_roll
from tests.kifu.testing import small_games as small
from tests.kifu.testing.broken_games import BROKEN
from tests.support.programs import skip_if_quick

ROOT = Path(__file__).parents[3]


def failure(game, **settings):
    with pytest.raises(RuleBroken) as broken:
        check_game(game, **settings)
    return broken.value


@pytest.mark.parametrize("shape", small.CORRECT)
def test_a_correct_game_passes(shape):
    assert check_game(small.CORRECT[shape]).samples


@pytest.mark.parametrize(("rule", "mistake"), [(rule, mistake) for rule in BROKEN for mistake in BROKEN[rule]])
def test_a_mistake_is_caught_by_its_rule(rule, mistake):
    if rule == "hash-seed":
        skip_if_quick()
    assert failure(BROKEN[rule][mistake]).rule == rule


def test_every_rule_has_a_broken_game_and_is_stated_on_the_page():
    page = (ROOT / "docs" / "testing-a-game.md").read_text(encoding="utf-8")
    section = page.split("## The rules")[1].split("\n## ")[0]
    assert dict(re.findall(r"^\| `([a-z-]+)` \| (.+) \|$", section, re.MULTILINE)) == RULES
    assert set(BROKEN) == set(RULES)


def test_each_value_of_a_boolean_or_choice_option_is_played():
    report = check_game(replace(high_roll.GAME), seats=2)
    options = [sample.options for sample in report.samples]
    assert options == [{}, {"lowest_wins": True}, {"sides": 20}, {"cup": "leather"}]


def test_a_failure_gives_the_place_the_games_line_and_the_command_and_repeats():
    def see(state, viewer):
        return 1 // (len(state.picks) - 2) if state.options.lowest_wins else 0

    message = str(failure(small.game(see=see), seed=7))
    assert re.search(r"ZeroDivisionError: .* \(in see, .*test_suite.py, line \d+\)", message)
    assert 'Where: seed 7, 2 seats, options {"lowest_wins":true}, game 1, after move 2\n' in message
    assert message.endswith("Repeat: kifu check-game small --seed 7 --seats 2")
    assert str(failure(small.game(see=see), seed=7, seats=2)) == message


def test_a_call_that_never_returns_is_stopped():
    def legal(state, seat):
        while True:
            pass

    broken = failure(small.game(legal=legal), timeout=0.05)
    assert broken.rule == "ends"
    assert "(in legal, " in str(broken)


def test_the_report_says_what_is_public_and_private_and_what_was_not_run():
    report = check_game(small.CORRECT["a card face up"], seats=2)
    assert report.secrecy[1:4] == [
        "  public at the deal: fact announced, view.extra",
        "  private at the deal: fact dealt, view.hand",
        "  told to nobody at the deal: fact stocked",
    ]
    assert set(report.not_run) == {"hash-seed", "kit-conserved", "kit-twins"}


def test_dice_can_be_rigged():
    story = Story.played(small.CORRECT["hidden dice"], 2, seed=0)
    assert story.rigged({"0:1": lambda faces: (6, 6, 6)}).end().state.hands == (story.end().state.hands[0], (6, 6, 6))
    story = Story.played(small.CORRECT["dealt by a move"], 2, seed=0)
    assert story.rigged({"die:0": lambda _: 5, "die:1": lambda _: 0}).end().state.hands == ((5,), (0,))


def test_kifu_does_not_load_the_suite_and_the_suite_needs_no_test_framework_or_server():
    skip_if_quick()
    script = """
import sys
sys.modules.update(dict.fromkeys(["pytest", "hypothesis", "domain", "service", "flask", "sqlalchemy"]))
from tests.kifu.testing.small_games import WITH_EVERY_PART
assert "kifu" in sys.modules and "kifu.testing" not in sys.modules
from kifu.testing import check_game
print(*check_game(WITH_EVERY_PART, seats=2).not_run)
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("kit-conserved kit-twins\n", "")
