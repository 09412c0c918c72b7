"""The rules of the example game, imported from its folder."""

import ast
import sys
from importlib import import_module

import pytest

from benchmarks.rig.kifu import ROOT
from kifu import Chance, Generator, IllegalMove, Viewer

EXAMPLE = ROOT / "examples" / "liars-dice"
SOURCES = sorted(EXAMPLE.glob("liars_dice/*.py"))
CHANCE = Chance(b"seed")

with pytest.MonkeyPatch.context() as importing:
    importing.syspath_prepend(EXAMPLE)
    GAME, rules = import_module("liars_dice").GAME, import_module("liars_dice.rules")
Bid, Challenge = rules.Bid, rules.Challenge


def after(cups, *actions, **options):
    state = rules.State(rules.Rules(**options), tuple(tuple(map(int, cup)) for cup in cups.split()))
    for action in actions:
        state = GAME.after(state, GAME.decide(state, state.turn, action, CHANCE))
    return state


def dice(state):
    return [len(cup) for cup in state.cups]


@pytest.mark.parametrize(
    ("actions", "code"),
    [
        ([Challenge()], "nothing_to_challenge"),
        ([Bid(5, 2)], "too_many_dice"),
        ([Bid(2, 3), Bid(2, 3)], "bid_too_low"),
        ([Bid(2, 3), Bid(2, 2)], "bid_too_low"),
        ([Bid(2, 3), Bid(1, 6)], "bid_too_low"),
    ],
)
def test_an_illegal_move_is_refused(actions, code):
    with pytest.raises(IllegalMove) as refused:
        after("23 45", *actions)
    assert refused.value.code == code


def test_a_seat_may_challenge_or_make_any_higher_bid():
    assert GAME.legal(after("2 4", Bid(2, 4)), 1) == [Challenge(), Bid(2, 5), Bid(2, 6)]
    assert GAME.legal(after("2 4", Bid(2, 6)), 1) == [Challenge()]


@pytest.mark.parametrize(
    ("bid", "ones_wild", "loser"),
    [(Bid(2, 3), False, 1), (Bid(3, 3), False, 0), (Bid(3, 3), True, 1), (Bid(4, 3), True, 0), (Bid(2, 1), True, 0)],
)
def test_whoever_was_wrong_loses_a_die_and_opens_the_next_round(bid, ones_wild, loser):
    state = after("13 35", bid, Challenge(), ones_wild=ones_wild)
    assert (dice(state)[loser], dice(state)[1 - loser], GAME.waiting(state), state.bid) == (1, 2, (loser,), None)


def test_a_seat_with_no_dice_is_skipped_and_seats_rank_by_how_long_they_lasted():
    state = after("2 3 4", Bid(1, 2), Bid(3, 6), Challenge(), ones_wild=False)
    assert (dice(state), GAME.waiting(state), GAME.result(state)) == ([1, 0, 1], (2,), None)
    state = GAME.after(state, [rules.Rolled(0, (2,)), rules.BidMade(2, 2, 6)])
    state = GAME.after(state, GAME.decide(state, 0, Challenge(), CHANCE))
    assert (GAME.result(state).ranks, GAME.waiting(state)) == ((1, 3, 2), ())


def test_dice_are_secret_until_a_challenge():
    def faces(viewer):
        return [cup.faces for cup in GAME.see(after("12 34"), viewer).cups]

    assert faces(Viewer(1)) == [None, (3, 4)]
    assert faces(Viewer()) == [None, None]
    assert faces(Viewer(sees_all=True)) == [(1, 2), (3, 4)]
    facts = GAME.decide(after("12 34", Bid(1, 2)), 1, Challenge(), CHANCE)
    assert [fact.to for fact in facts] == [None, (0,), (1,)]
    assert GAME.sentence(facts[0], ["Ann", "Bo"]) == "Bo challenged. The dice were 1, 2, 3 and 4, so Bo lost a die."


@pytest.mark.parametrize("ones_wild", [True, False])
def test_the_basic_bot_beats_random_play(ones_wild):
    options, wins = rules.Rules(dice=3, ones_wild=ones_wild), 0
    for seed in range(40):
        chance, rng = Chance(bytes([seed])), Generator(seed)
        state = GAME.after(GAME.initial(2, options), GAME.start(2, options, chance))
        while not GAME.result(state):
            seen = GAME.observe(options, state, state.turn, list)
            action = GAME.parts.basic_bot(seen, rng) if state.turn == seed % 2 else rng.choice(seen.legal)
            state = GAME.after(state, GAME.decide(state, state.turn, action, chance))
        wins += GAME.result(state).ranks[seed % 2] == 1
    assert wins >= 32


def test_it_is_short_and_imports_only_the_documented_package():
    texts = [path.read_text() for path in SOURCES]
    assert 0 < sum(len(text.splitlines()) for text in texts) < 200
    nodes = [node for text in texts for node in ast.walk(ast.parse(text))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert {name for name in modules if name.split(".")[0] not in {*sys.stdlib_module_names, "liars_dice"}} == {
        "kifu",
        "msgspec",
        "msgspec.structs",
    }
