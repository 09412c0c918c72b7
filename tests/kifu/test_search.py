"""The shared search, on toy problems."""

from collections import Counter
from itertools import count
from random import Random

import pytest

from kifu import best


class Trials:
    """Worlds are numbered from 0."""

    def __init__(self, worth=lambda world, candidate: candidate):
        self.worth, self.made = worth, []

    def best(self, candidates, trials, head_starts=()):
        return best(candidates, count().__next__, self.value, trials, head_starts)

    def value(self, world, candidate):
        self.made.append((world, candidate))
        return self.worth(world, candidate)

    def of_each(self):
        return Counter(candidate for _, candidate in self.made)


def test_a_small_edge_is_found_under_large_luck_that_all_candidates_share():
    assert Trials(lambda world, candidate: Random(world).gauss(0, 1000) + candidate).best([2, 1, 3, 0], 40) == 3


def test_the_best_of_hundreds_is_found_through_noise():
    dice = Random(0)
    trials = Trials(lambda world, candidate: dice.gauss(candidate == 217, 0.5))
    assert trials.best(range(300), 9000) == 217


def test_most_samples_go_to_the_closest_rivals():
    trials = Trials()
    trials.best(range(64), 768)
    assert trials.of_each()[63] == trials.of_each()[62] == 126
    assert trials.of_each()[0] == 2


@pytest.mark.parametrize("candidates", [2, 3, 7, 33, 1000])
@pytest.mark.parametrize("amount", [2, 3, 50, 333, 5000])
def test_the_trials_are_used_and_never_exceeded(candidates, amount):
    trials = Trials()
    trials.best(range(candidates), amount)
    assert amount - 2 < len(trials.made) <= amount


def test_only_the_front_of_a_list_too_long_for_the_trials_is_tried():
    trials = Trials()
    assert trials.best(range(1000), 100) == 9
    assert set(trials.of_each()) == set(range(10))


@pytest.mark.parametrize(("candidates", "amount"), [([4], 9), ([4, 5], 0)])
def test_with_no_choice_or_no_trials_the_first_candidate_is_played_untried(candidates, amount):
    trials = Trials()
    assert trials.best(candidates, amount) == 4
    assert trials.made == []


def test_the_earlier_candidate_wins_a_tie():
    assert Trials(lambda world, candidate: 0).best("cab", 60) == "c"


@pytest.mark.parametrize(("amount", "chosen"), [(6, 0), (60, 1)])
def test_a_head_start_stands_against_few_samples_and_gives_way_to_many(amount, chosen):
    assert Trials().best([0, 1], amount, head_starts=[10]) == chosen
