from benchmarks.measuring.report import Figure, percentile


def test_a_figure_is_compared_with_its_target_before_it_is_rounded():
    assert Figure("ratio", 1.501, "×", at_most=1.5).row() == ["ratio", "1.50×", "at most 1.5×", "missed"]
    assert Figure("cleared", 10_000, at_least=10_000).row() == ["cleared", "10,000", "at least 10,000", "met"]


def test_a_percentile_is_the_nearest_rank():
    assert percentile(range(200, 0, -1), 99) == 198
    assert percentile([7], 99) == 7
