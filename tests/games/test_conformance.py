"""What holds for every registered game, at every seat count, under seeded play."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import rfc8785

from domain.canonical import jcs
from domain.refusals import IllegalMove
from kifu import Chance, Viewer, competition_ranks
from kifu.game import LISTED_AT_MOST
from kifu.viewer import ALL, SPECTATOR
from tests.support.kits import every_game, every_table, kit_of
from tests.support.play import at_random
from tests.support.stories import Story


@cache
def stories(game, seats):
    def mixed(sight, rng):
        return (game.parts.basic_bot if rng.random() < 0.6 else at_random)(sight, rng)

    strategies = [at_random, at_random, mixed, game.parts.basic_bot]
    return [Story.played(game, seats, seed, how, **kit_of(game).OPTIONS) for seed, how in enumerate(strategies)]


@cache
def positions(game, seats):
    return [position for story in stories(game, seats) for position in story.positions()]


def decisions(game, seats, at_most):
    every = [(position, seat) for position in positions(game, seats) for seat in position.waiting]
    return Random(0).sample(every, min(at_most, len(every)))


@every_table
def test_the_game_ends_with_competition_ranks(game, seats):
    for story in stories(game, seats):
        result = story.end().result
        assert result.ranks == competition_ranks([-rank for rank in result.ranks])
        assert len(result.ranks) == len(result.scores) == seats


@every_table
def test_a_game_either_waits_for_a_seat_with_a_legal_action_or_has_a_result(game, seats):
    for position in positions(game, seats):
        assert bool(position.waiting) == (position.result is None)
        assert all(next(game.legal(position.state, seat), None) for seat in position.waiting)


@every_table
def test_each_legal_action_is_listed_once_can_be_posted_as_it_is_and_is_accepted(game, seats):
    for position, seat in decisions(game, seats, 60):
        legal = position.legal(seat)
        assert len(set(legal)) == len(legal) <= LISTED_AT_MOST
        for action in legal:
            assert game.read_action(msgspec.json.decode(jcs(action))) == action
            assert position.decide(action, seat)


@every_table
def test_an_action_outside_an_exhaustive_list_is_refused_with_a_rule_code_and_changes_nothing(game, seats):
    rng, refused = Random(1), Counter()
    for position, seat in decisions(game, seats, 250):
        choices, before = game.choices(position.state, seat), repr(position.state)
        for _ in range(12):
            action = game.read_action(kit_of(game).any_action(position, seat, rng))
            if choices.exhaustive and action not in choices.legal:
                refused[position.refusal(action, seat)] += 1
        assert repr(position.state) == before
    assert set(refused) <= set(game.codes)
    assert len(refused) >= len(game.codes) // 2


@every_table
def test_pieces_are_conserved(game, seats):
    for position in positions(game, seats):
        kit_of(game).assert_conserved(position)


@every_table
def test_replaying_the_stored_facts_gives_the_live_state_after_every_move(game, seats):
    for story in stories(game, seats):
        state, replayed = game.initial(seats, msgspec.json.decode(jcs(story.options), type=game.options)), 0
        for live in story.positions():
            facts = live.facts[replayed:]
            stored = jcs(facts)
            assert stored == rfc8785.dumps(msgspec.json.decode(stored))
            assert msgspec.json.decode(stored, type=tuple[game.facts, ...]) == facts
            state, replayed = game.after(state, facts), len(live.facts)
            assert state == live.state
        assert hash(state) == hash(live.state), "a state is immutable all the way down"
        for _, action in story.moves:
            assert msgspec.json.decode(jcs(action), type=game.actions) == action


@every_table
def test_no_label_of_chance_is_used_twice(game, seats):
    class Counting(Chance):
        def _words(self, label):
            labels[label] += 1
            return super()._words(label)

    for story in stories(game, seats):
        labels = Counter()
        assert replace(story, chance=Counting(story.chance.deal_key)).end()
        assert set(labels.values()) == {1}


@every_table
def test_every_fact_has_a_sentence_and_every_view_has_its_declared_shape(game, seats):
    names = [f"Player {seat}" for seat in range(seats)]
    for story in stories(game, seats):
        for fact in story.end().facts:
            assert re.fullmatch(r"[A-Z][^\n{}\[\]]+[.!]", game.sentence(fact, names))
    for position in positions(game, seats)[::7]:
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
    def shouted(typed):
        if isinstance(typed, dict):
            return {key: shouted(value) for key, value in typed.items()}
        if isinstance(typed, list):
            return [shouted(item) for item in typed]
        return typed.swapcase() if isinstance(typed, str) else typed

    for story in stories(game, game.seat_counts[0]):
        for _, action in story.moves:
            assert game.read_action(shouted(msgspec.json.decode(jcs(action)))) == action


@every_table
def test_a_refusal_explains_itself_in_a_sentence(game, seats):
    rng = Random(2)
    details = []
    for position, seat in decisions(game, seats, 100):
        try:
            position.decide(kit_of(game).any_action(position, seat, rng), seat)
        except IllegalMove as refusal:
            details.append(refusal.detail)
    assert details
    assert [detail for detail in details if not re.fullmatch(r"[A-Z0-9].+\.", detail)] == []
