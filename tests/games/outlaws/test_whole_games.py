"""Checks over play that picks each kind of action equally often, and so reaches what plain random play seldom does."""

import re
from itertools import permutations, product
from random import Random
from typing import get_args

import pytest

from domain.refusals import IllegalMove
from kifu_outlaws import GAME as OUTLAWS
from kifu_outlaws import actions, kit
from kifu_outlaws.facts import OutlawsFact, Restarted
from kifu_outlaws.pieces import CHARACTERS, TOKENS
from tests.games.outlaws.played_games import stories
from tests.games.outlaws.positions import act, table
from tests.support.stories import observed


def every_action():
    columns, pairs = range(8), [pair for pair in permutations(range(8), 2) if pair[0] < pair[1]]
    yield from (kind() for kind in (actions.Shoot, actions.Free, actions.Submit, actions.Intercede))
    yield from (kind(pair) for kind in (actions.Swap, actions.Feint, actions.Rearrange) for pair in pairs)
    yield from (actions.Rearrange(three) for three in permutations(columns, 3) if three[0] == min(three))
    yield from (actions.Saloon(pair, two) for pair in pairs for two in product(CHARACTERS, repeat=2))
    yield from (kind(c) for kind in (actions.Look, actions.Scout, actions.Restock, actions.Lure) for c in columns)
    yield from (actions.Call(column, token) for column in columns for token in TOKENS)
    yield from (kind(c, who) for kind in (actions.Arrest, actions.Photograph) for c in columns for who in CHARACTERS)
    yield from map(actions.Rob, CHARACTERS)


def accepted(position, action):
    try:
        return position.decide(action)
    except IllegalMove:
        return None


def test_the_legal_list_is_exactly_the_actions_that_are_accepted():
    positions = [position for story in stories() for position in list(story.positions())[2:-1]]
    for position in Random(0).sample(positions, 25):
        assert {action for action in every_action() if accepted(position, action)} == set(position.legal())


def test_pieces_are_conserved_through_every_kind_of_action():
    for story in stories():
        for position in story.positions():
            kit.assert_conserved(position)


@pytest.mark.parametrize("change", kit.SECRET_CHANGES, ids=lambda change: change.__name__)
@pytest.mark.parametrize("seat", [None, 0, 1])
def test_no_kind_of_secret_leaks(change, seat):
    rng, compared = Random(5), 0
    for whole in stories() * 3:
        story = whole.cut(rng.randrange(min(50, len(whole.moves))))
        twin, end = change(story, seat, rng), story.end()
        if twin and twin.end() and twin.end().facts != end.facts:
            probes = [kit.any_action(end, seat, rng) for _ in range(30)] if seat in end.waiting else []
            assert list(observed(story, seat, probes)) == list(observed(twin, seat, probes))
            compared += 1
    assert compared >= 3


def test_every_kind_of_fact_has_a_sentence():
    jail = table("...S....", "..RB....").after(act("arrest", column=3, suspect="bandit"))
    rare = [
        table("...H....", "...GS...").after(act("shoot")),
        jail.after(act("intercede")),
        jail.after(act("submit")).after(act("look", column=0)).after(act("free")),
    ]
    facts = [Restarted(1), *(fact for end in [*rare, *(story.end() for story in stories())] for fact in end.facts)]
    assert set(map(type, facts)) == set(get_args(OutlawsFact))
    assert all(re.fullmatch(r"[A-Z][\w ,;:'.]+\.", OUTLAWS.tell(fact, ["Ann", "Bob"])) for fact in facts)


def test_a_sentence_names_the_right_seat():
    game = table("...B....", "...H....").after(act("rob", suspect="hitman"))
    assert [OUTLAWS.tell(fact, ["Ann", "Bob"]) for fact in game.facts] == [
        "Ann's Bandit was shown in column 3.",
        "Ann's Bandit held up column 3, hoping for the Hitman.",
        "Bob's Hitman was shown in column 3.",
        "Ann's Bandit stole a bullet from Bob.",
        "Ann has one action left.",
    ]
