import math

import pytest

from benchmarks.hostile import trial
from benchmarks.hostile.loads import PARTS
from tests.support.programs import skip_if_quick


@pytest.mark.parametrize(
    ("part", "answer"), [("explanation", "200"), ("bots-100", "201"), ("watch-polls", "200"), ("never-read", "200")]
)
def test_the_load_reaches_the_server_and_the_other_player_is_timed(part, answer):
    skip_if_quick()
    made = trial.run(PARTS[part], seconds=1, bot_answers=1, scale=0.01)
    assert list(made.tally.answers) == [answer]
    assert answer in made.answered()
    assert math.isfinite(made.loaded.bot_seconds)
    assert made.megabytes > 0
    assert len(made.row()) == len(trial.HEADINGS)
