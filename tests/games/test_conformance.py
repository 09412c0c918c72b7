"""Every registered game passes `kifu.testing`, and keeps the stricter rules that this project sets for its own."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec
import rfc8785

from domain.canonical import jcs
from domain.games import GAMES
from kifu import Viewer
from kifu.testing import check_game
from kifu.testing.hash_seed import check_hash_seed
from kifu.testing.kit import Kit
from kifu.testing.kit_twins import TWINS_A_VIEWER
from kifu.testing.probes import probes, refusal_of
from kifu.testing.sample import Sample
from kifu.viewer import ALL, SPECTATOR
from tests.support.kits import every_game, every_table
from tests.support.programs import skip_if_quick
from tests.support.stories import decisions, stories

__all__ = ["decisions", "stories"]


@cache
def report(game, seats):
    # Strong bots have tests of their own. A copy of a game cannot be imported, so `hash-seed` is tested apart too.
    return check_game(replace(game, strong_bot=None), seats=seats)


def sample(game, seats):
    return report(game, seats).samples[0]


@every_table
def test_the_game_passes_every_check_of_the_suite(game, seats):
    assert set(report(game, seats).not_run) <= {"hash-seed"}
    assert report(game, seats).twins == 3 * TWINS_A_VIEWER


def test_no_outcome_depends_on_the_hash_seed():
    skip_if_quick()
    samples = [Sample(game, game.seat_counts[0], Kit.of(game).shortest_options, seed=0) for game in GAMES.values()]
    assert check_hash_seed(*samples) is None


@every_table
def test_refusals_reach_half_of_the_codes_and_explain_themselves_in_a_sentence(game, seats):
    played, refusals = sample(game, seats), []
    rng = played.rng("codes")
    for position, seat in played.decisions(150):
        refusals += filter(None, (refusal_of(position, seat, each) for each in probes(played, position, seat, rng, 4)))
    assert len({code for code, _, _ in refusals}) >= len(game.codes) // 2
    assert [detail for _, detail, _ in refusals if not re.fullmatch(r"[A-Z0-9].+\.", detail)] == []


@every_table
def test_facts_and_moves_are_stored_as_rfc_8785_and_each_fact_has_a_sentence(game, seats):
    played = sample(game, seats)
    for story in (playout.story for playout in played.playouts):
        end, actions = story.end(), tuple(action for _, action in story.moves)
        assert jcs(end.facts) == rfc8785.dumps(msgspec.json.decode(jcs(end.facts)))
        assert msgspec.json.decode(jcs(actions), type=tuple[game.actions, ...]) == actions
        assert all(re.fullmatch(r"[A-Z][^\n{}\[\]]+[.!]", game.sentence(fact, played.names)) for fact in end.facts)
        assert end.result.scores is not None


@every_table
def test_states_are_hashable_and_views_are_read_back_as_equal_values(game, seats):
    for _, _, position in sample(game, seats).steps(every=7):
        assert position.state in {position.state}
        for viewer in (Viewer(0), SPECTATOR, ALL):
            seen = position.seen_by(viewer)
            assert msgspec.json.decode(jcs(seen), type=game.view_type) == seen


@every_game
def test_the_rules_page_has_each_code_and_a_working_example_of_each_action(game):
    page = (Path(__file__).parents[2] / "docs" / "rules" / f"{game.id}.md").read_text(encoding="utf-8")
    examples = [game.read_action(msgspec.json.decode(text)) for text in re.findall(r'\{"type": [^{}]*\}', page)]
    assert {type(example) for example in examples} == set(game.action_kinds.values())
    assert [code for code in game.codes if f"`{code}`" not in page] == []


@every_game
def test_names_are_read_in_any_letter_case(game):
    def case_swapped(typed):
        if isinstance(typed, dict):
            return {key: case_swapped(value) for key, value in typed.items()}
        if isinstance(typed, list):
            return [case_swapped(item) for item in typed]
        return typed.swapcase() if isinstance(typed, str) else typed

    for playout in sample(game, game.seat_counts[0]).playouts:
        for _, action in playout.story.moves:
            assert game.read_action(case_swapped(msgspec.json.decode(jcs(action)))) == action
