from benchmarks import thinking
from tests.benchmarks.figures import values


def test_the_bots_play_at_every_table():
    assert values(thinking.measure(tables=1, runs=1, seconds=0.1), "tables of bots that moved") == [1]
