"""The determinizations, simulator and rollout policy of the strong bot of Outlaws."""

from collections import Counter
from random import Random
from typing import get_args

import pytest

from kifu.testing import swapped
from kifu_outlaws import facts
from kifu_outlaws.actions import Ability, Call, Feint, Intercede, Look, Movement, Restock, Submit, Swap, TokenAction
from kifu_outlaws.bots.determinization import Sampler
from kifu_outlaws.bots.plans import plans
from kifu_outlaws.bots.rollout_policy import RolloutLuck, policy_action
from kifu_outlaws.reach import escorted
from tests.games.outlaws.played_games import turns
from tests.games.outlaws.positions import knowing, table


def sampler_for(game):
    return Sampler(game.observation(game.state.turn))


def samples(game, count):
    sampler, rng = sampler_for(game), Random(0)
    return [sampler.sample(rng) for _ in range(count)]


def random_luck(rng):
    return RolloutLuck(tuple(rng.sample(range(8), 8)), rng.getrandbits(32))


def pile(game, seat):
    tokens = game.state.line + game.state.stock
    return [token and (token.kind if token.called or seat in token.looked_at_by else "hidden") for token in tokens]


def true_simulator(game):
    """The real position as a simulator, with what each seat knows from its feed."""
    sim, seat = samples(game, 1)[0], game.state.turn
    sim.opponent.street, sim.opponent.pile = game.state.sides[1 - seat].street, pile(game, 1 - seat)
    return sim


def comparable(sim):
    sides = sim.mover.copy(), sim.opponent.copy()
    for side in sides:
        side.saloon, side.under_camera = sorted(side.saloon), sorted(side.under_camera)
    return sides, sim.actions_left, sim.turns_left


def possible_line_ups(street, seat, feed):
    """Every line-up from which the street could have come, found the slow way."""
    streets = {street}
    for fact in reversed(feed):
        match fact:
            case facts.Shown() if fact.seat == seat:
                streets = {each for each in streets if each[fact.column] == fact.character}
            case facts.SwappedOrFeinted() if fact.seat == seat:
                streets |= {tuple(swapped(each, *fact.columns)) for each in streets}
            case facts.Swapped() if fact.seat == seat:
                streets = {tuple(swapped(each, *fact.columns)) for each in streets}
            case facts.Lured() if fact.seat != seat:
                streets = {tuple(swapped(each, fact.column, fact.facing)) for each in streets}
            case facts.SaloonVisited() if fact.seat == seat:
                streets = {before for each in streets for before in before_visit(each, fact)}
    return streets


def before_visit(street, visit):
    there = [street[column] for column in visit.columns]
    if visit.came_out in there and all(up in (None, who) for up, who in zip(visit.face_up, there, strict=True)):
        before = tuple(visit.went_in if who == visit.came_out else who for who in street)
        yield from (before, tuple(swapped(before, *visit.columns)))


def test_a_sampled_street_could_have_left_the_whole_feed():
    for game in turns()[::3]:
        opponent, feed = 1 - game.state.turn, game.observation(game.state.turn).feed()
        for sim in samples(game, 3):
            assert sorted(sim.opponent.street) == sorted(game.state.sides[opponent].street)
            assert possible_line_ups(sim.opponent.street, opponent, feed)


def test_a_sample_holds_all_that_the_view_shows():
    for game in turns()[::3]:
        sim = samples(game, 1)[0]
        assert sim.mover.street == game.state.sides[game.state.turn].street
        for sampled in (sim.mover, sim.opponent):
            side = game.state.sides[sampled.seat]
            assert (sampled.saloon, set(sampled.under_camera)) == (side.saloon, set(side.under_camera))
            for held in ("ballots", "bullets", "handcuffs", "cameras", "bandit_jailed"):
                assert getattr(sampled, held) == getattr(side, held)
            assert all(sampled.street[column] == who for column, who in enumerate(side.street) if side.face_up(who))


def assert_tokens_fit(game):
    sim, seat = samples(game, 1)[0], game.state.turn
    assert sim.mover.pile == pile(game, seat)
    assert [kind == "hidden" for kind in sim.opponent.pile] == [kind == "hidden" for kind in pile(game, 1 - seat)]
    known = [{mine, theirs} - {"hidden", None} for mine, theirs in zip(sim.mover.pile, sim.opponent.pile, strict=True)]
    sampled = Counter([*sim.unseen, *(kind for kinds in known for kind in kinds)])
    assert sampled == Counter(token.kind for token in game.state.line + game.state.stock if token)


def test_a_sample_has_the_tokens_that_are_left_and_knows_who_saw_which():
    for game in turns()[::2]:
        assert_tokens_fit(game)


def test_after_a_stalemate_the_tokens_are_the_new_ones():
    spent = {"ballots": 3, "bullets": 0, "handcuffs": 0}
    game = table(me=spent, them=spent, line="- - - bogus bogus election bogus bogus", stock="").after(Look(5))
    assert game.state.restarts == 1
    assert_tokens_fit(game)


def test_a_token_is_remembered_in_the_stock_and_when_it_comes_back():
    game = table("G...K...").after(Look(4)).after(Restock(4))
    game = game.after(Feint((0, 1))).after(Feint((0, 1)))
    assert samples(game, 1)[0].mover.pile[8] == "election"
    assert samples(game.after(Call(5, "ballot")), 1)[0].mover.pile[0] == "election"


def test_a_token_that_only_the_opponent_saw_could_be_anything():
    game = table(turn=1, actions_left=1).after(Look(4))
    assert {sim.opponent.pile[4] for sim in samples(game, 100)} == {"ballot", "bogus", "bullet", "handcuff", "election"}


def test_a_swap_and_a_feint_are_thought_about_equally_likely():
    game = knowing(table(theirs="I..K....", turn=1, actions_left=1), 0, 3).after(Swap((0, 3)))
    assert Counter(sim.opponent.street.index("indian") for sim in samples(game, 400)) == pytest.approx(
        {0: 200, 3: 200}, abs=30
    )


def test_a_governor_is_thought_more_likely_guarded_than_not():
    game = knowing(table(theirs="...G..S."), 3)
    assert 100 < sum(escorted(sim.opponent.street, 1) for sim in samples(game, 200)) < 190


def settled(game, action):
    game = game.after(action)
    if game.state.phase == "defending":
        return game.after(Intercede() if Intercede() in game.legal() else Submit())
    return game


def test_the_simulator_agrees_with_the_rules():
    rng, tried, won = Random(0), set(), set()
    jailed = [knowing(table(mine, me={"bandit_jailed": True}), 1, seat=0) for mine in (".BR.....", ".BMR....")]
    for game in [*turns()[::8], *jailed]:
        start = true_simulator(game)
        for action in {type(action): action for action in rng.sample(game.legal(), len(game.legal()))}.values():
            sim, after = start.copy(), settled(game, action)
            sim.unseen = [game.state.line[action.column].kind] if isinstance(action, TokenAction) else []
            sim.play(action)
            assert sim.winner == after.state.winner
            if after.state.phase == "acting" and after.state.restarts == game.state.restarts:
                assert comparable(sim) == comparable(true_simulator(after))
            tried.add(type(action))
            won.add(after.state.victory)
    assert tried == set(get_args(Movement | TokenAction | Ability))
    assert won == {None, "election", "assassination", "arrest"}


def test_every_policy_action_and_every_plan_is_legal():
    rng = Random(0)
    for game in turns()[::2]:
        sampler = sampler_for(game)
        sim, luck = sampler.sample(rng), random_luck(rng)
        assert policy_action(sim, luck) in game.legal()
        for first, *rest in plans(sim, sampler.odds, luck):
            if rest and first in game.legal():
                assert game.after(first).decide(*rest)


def test_a_simulated_seat_never_reads_what_it_could_not_know():
    rng = Random(0)
    for game in turns()[::10]:
        sim, luck = samples(game, 1)[0], random_luck(rng)
        for _ in range(min(20, sim.turns_left)):
            blind = sim.copy()
            blind.opponent.street = blind.unseen = None
            blind.opponent.pile = [kind if kind in ("hidden", None) else "seen" for kind in sim.opponent.pile]
            if sim.winner is None:
                assert policy_action(blind, luck) == policy_action(sim, luck)
                sim.play(policy_action(sim, luck))
