from dataclasses import replace

import pytest

from kifu import DeclarationError, Options
from kifu_hearts import GAME
from kifu_hearts.options import HeartsOptions


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"start_score": 18}, "must be a value of the game's `options`, HeartsOptions"),
        (HeartsOptions, "must be a value"),
        (Options(), "must be a value"),
        (HeartsOptions(start_score=0), "does not allow. options.start_score"),
    ],
)
def test_slow_options_that_no_table_could_take_are_a_mistake_in_the_declaration(mistake, message):
    with pytest.raises(DeclarationError, match=message):
        replace(GAME, slow_options=mistake)
