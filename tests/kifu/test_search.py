"""The shared search, on toy problems and a clock that moves only when a candidate is tried."""

import pickle
import time
from collections import Counter
from itertools import count
from random import Random

import pytest

from workers.bots.search import Budget, best


class Trials:
    """Worlds are numbered from 0, and each trial takes a second."""

    def __init__(self, worth=lambda world, candidate: candidate):
        self.worth, self.made = worth, []

    def best(self, candidates, head_starts=(), **limits):
        meter = Budget(clock=lambda: len(self.made), **limits).start()
        return best(candidates, count().__next__, self.value, meter, head_starts)

    def value(self, world, candidate):
        self.made.append((world, candidate))
        return self.worth(world, candidate)

    def of_each(self):
        return Counter(candidate for _, candidate in self.made)


def test_a_small_edge_is_found_under_large_luck_that_all_candidates_share():
    assert Trials(lambda world, candidate: Random(world).gauss(0, 1000) + candidate).best([2, 1, 3, 0], samples=5) == 3


def test_the_best_of_hundreds_is_found_through_noise():
    dice = Random(0)
    trials = Trials(lambda world, candidate: dice.gauss(candidate == 217, 0.5))
    assert trials.best(range(300), samples=200) == 217


def test_most_samples_go_to_the_closest_rivals():
    trials = Trials()
    trials.best(range(64), samples=60)
    assert trials.of_each()[63] == trials.of_each()[62] == 60
    assert trials.of_each()[0] == 1
    assert len(trials.made) < 64 * 60 / 3


@pytest.mark.parametrize(("limits", "made"), [({"samples": 5, "seconds": 99}, 10), ({"samples": 99, "seconds": 7}, 7)])
def test_thinking_stops_at_whichever_limit_comes_first(limits, made):
    trials = Trials()
    trials.best([0, 1], **limits)
    assert len(trials.made) == made


@pytest.mark.parametrize("seconds", [1, 2, 3, 50, 333])
def test_no_trial_starts_once_the_time_is_up(seconds):
    trials = Trials()
    trials.best(range(1000), seconds=seconds)
    assert len(trials.made) == seconds


def test_a_world_that_time_cut_short_counts_for_nobody():
    assert Trials(lambda world, candidate: 100 + candidate).best([0, 1], seconds=5) == 1


def test_only_the_front_of_a_list_too_long_for_the_time_is_tried():
    trials = Trials()
    assert trials.best(range(1000), seconds=100) == 9
    assert set(trials.of_each()) == set(range(10))


@pytest.mark.parametrize(("candidates", "limits"), [([4], {"samples": 9}), ([4, 5], {"seconds": 0})])
def test_with_no_choice_or_no_time_the_first_candidate_is_played_untried(candidates, limits):
    trials = Trials()
    assert trials.best(candidates, **limits) == 4
    assert trials.made == []


def test_a_sampler_that_uses_up_the_time_leaves_the_first_candidate():
    drawn = []
    meter = Budget(seconds=1, clock=lambda: len(drawn)).start()
    assert best([4, 5], lambda: drawn.append("world"), lambda world, candidate: candidate, meter) == 4


def test_the_earlier_candidate_wins_a_tie():
    assert Trials(lambda world, candidate: 0).best("cab", samples=20) == "c"


@pytest.mark.parametrize(("samples", "chosen"), [(3, 0), (30, 1)])
def test_a_head_start_stands_against_few_samples_and_gives_way_to_many(samples, chosen):
    assert Trials().best([0, 1], head_starts=[10], samples=samples) == chosen


def test_a_budget_can_be_sent_to_another_process():
    for budget in (Budget(seconds=0.2), Budget(samples=3, seconds=0.05, clock=time.process_time)):
        assert pickle.loads(pickle.dumps(budget)) == budget


def test_a_budget_without_a_limit_is_refused():
    with pytest.raises(ValueError, match="samples or of seconds"):
        Budget()
