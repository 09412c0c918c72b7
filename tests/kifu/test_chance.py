from collections import Counter
from itertools import permutations
from math import sqrt

import pytest

from kifu import Chance

CHANCE = Chance.from_seeds(bytes(32), ["", "seven"])


def deviations(counts, cells):
    """How many standard deviations Pearson's statistic lies from the mean that equally likely cells give it."""
    expected = counts.total() / len(cells)
    statistic = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    return abs(statistic - len(cells) + 1) / sqrt(2 * (len(cells) - 1))


def placings(shuffle, size=52, deals=5200):
    counts = Counter(placing for deal in range(deals) for placing in enumerate(shuffle(f"hand:{deal}", range(size))))
    return deviations(counts, [(position, card) for position in range(size) for card in range(size)])


def test_every_card_is_as_likely_in_every_position():
    assert placings(CHANCE.shuffle) < 4


def test_that_measure_would_notice_the_usual_mistake_of_swapping_with_any_position():
    def naive(label, items):
        items = list(items)
        for i in range(len(items)):
            j = CHANCE.below(f"{label}/{i}", len(items))
            items[i], items[j] = items[j], items[i]
        return items

    assert placings(naive) > 10


def test_every_order_of_five_cards_is_as_likely_whichever_seed_a_player_adds():
    orders = Counter(Chance.from_seeds(bytes(32), [str(seed)]).shuffle("deal", range(5)) for seed in range(12_000))
    assert deviations(orders, list(permutations(range(5)))) < 4


def test_a_number_below_a_bound_that_does_not_divide_the_words_is_unbiased():
    thirds = Counter(CHANCE.below(f"wide:{draw}", 3 * 2**30) // 2**30 for draw in range(6000))
    assert deviations(thirds, range(3)) < 4


def test_dice_rolled_under_one_label_are_fair_and_independent():
    counts = Counter(CHANCE.roll(f"round:{number}", 2) for number in range(3600))
    assert deviations(counts, [(a, b) for a in range(1, 7) for b in range(1, 7)]) < 4
    assert CHANCE.roll("round:1", 5, sides=20)[0] == 1 + CHANCE.below("round:1", 20)


@pytest.mark.parametrize(("method", "argument"), [("below", 6), ("roll", 0), ("shuffle", "")])
def test_the_labels_of_bots_are_refused(method, argument):
    with pytest.raises(ValueError, match="reserved for bots"):
        getattr(CHANCE, method)("bot:0:0", argument)


@pytest.mark.parametrize("bound", [0, 2**32 + 1])
def test_a_bound_that_no_draw_could_meet_is_refused(bound):
    with pytest.raises(ValueError, match="from 1 to"):
        CHANCE.below("pick", bound)
