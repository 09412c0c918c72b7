from collections import Counter
from itertools import permutations

from kifu import Generator


def test_each_method_follows_from_the_numbers_that_python_promises_to_keep():
    # random.Random(1).random() gives 0.134, 0.847, 0.764, 0.255, 0.495, 0.449, 0.652 and 0.789.
    rng, cards = Generator(1), list("abc")
    assert (rng.randrange(10), rng.randint(1, 6), rng.choice("abcd")) == (1, 6, "d")
    assert (rng.choices("ab", [1, 2]), rng.sample("abcd", 2)) == (["a"], ["b", "c"])
    rng.shuffle(cards)
    assert cards == ["a", "c", "b"]


def test_a_shuffle_gives_every_order_about_as_often():
    rng, seen = Generator(0), Counter()
    for _ in range(6000):
        rng.shuffle(cards := list("abc"))
        seen[tuple(cards)] += 1
    assert all(900 < seen[order] < 1100 for order in permutations("abc"))
