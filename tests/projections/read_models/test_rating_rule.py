from itertools import combinations_with_replacement, permutations
from random import Random

import pytest

from domain.games import GAMES
from kifu import competition_ranks
from projections.read_models.rating_rule import RatedResult, Skill

SEAT_COUNTS = sorted({count for game in GAMES.values() for count in game.seat_counts})


def some_skill(rng):
    return Skill(rng.uniform(0, 50), rng.uniform(0.5, 25 / 3))


def results(seats, rng):
    """Lists every pattern of ties, with every number of leavers that can rank last in it, with seats shuffled."""
    for ranks in sorted({competition_ranks(s) for s in combinations_with_replacement(range(seats, 0, -1), seats)}):
        for first_leaver in [*sorted(set(ranks) - {1}), seats + 1]:
            seated = rng.sample(ranks, seats)
            departed = [rank >= first_leaver for rank in seated]
            for early in [False, True] if first_leaver == 2 else [False]:
                yield RatedResult(list("abcdefgh"[:seats]), seated, departed, early)


@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_among_equals_a_better_place_gains_more_and_equal_places_gain_equally(seats):
    rng, patterns = Random(seats), set()
    for result in results(seats, rng):
        patterns.add(tuple(sorted(result.ranks)))
        for skill in (Skill(), *(some_skill(rng) for _ in range(5))):
            after = result.skills_after([skill] * seats)
            for (rank, own), (other_rank, other) in permutations(zip(result.ranks, after, strict=True), 2):
                if rank < other_rank:
                    assert (own.rating >= other.rating, own.mu > other.mu) == (True, True), result
                elif rank == other_rank:
                    assert (own.rating, own) == (other.rating, pytest.approx(other)), result
    assert len(patterns) == 2 ** (seats - 1)


@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_a_leaver_loses_mu_and_keeps_sigma_whoever_they_played(seats):
    rng = Random(seats)
    for result in results(seats, rng):
        before = [some_skill(rng) for _ in range(seats)]
        for was, now, left in zip(before, result.skills_after(before), result.departed, strict=True):
            if left:
                assert (now.mu < was.mu, now.sigma, now.rating <= was.rating) == (True, was.sigma, True), result
            elif result.ended_early:
                assert now == was


def test_a_draw_moves_unequal_players_towards_each_other():
    draw = RatedResult(["a", "b"], [1, 1], [False, False], ended_early=False)
    weak, strong = draw.skills_after([Skill(20, 5), Skill(30, 5)])
    assert 20 < weak.mu < strong.mu < 30
