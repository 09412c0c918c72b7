"""The suite catches a leak in each registered game, with its kit and without."""

from dataclasses import replace

import pytest
from msgspec import structs

from kifu.testing.kit_twins import check_twins
from kifu.testing.leaks import check_leaks
from kifu.testing.rules import Violation
from kifu.testing.sample import Sample
from kifu.testing.variants import variants
from kifu.viewer import ALL
from tests.support.kits import every_game, kit_of


def broken_rule(check, game):
    sample = Sample(game, game.seat_counts[0], getattr(kit_of(game), "OPTIONS", {}), seed=0)
    sample.play(games=1, moves=0)
    with pytest.raises(Violation) as broken:
        check(sample)
    return broken.value.rule


def without_a_kit(sample):
    check_leaks(sample, variants(sample))


@every_game
def test_a_view_that_shows_everything_is_caught(game):
    leaky = replace(game, see=lambda state, viewer: game.see(state, ALL))
    assert broken_rule(check_twins, leaky) == "kit-twins"
    assert broken_rule(without_a_kit, replace(leaky, kit=None)) == "secret-view"


@every_game
def test_a_deal_that_is_told_to_everyone_is_caught_without_a_kit(game):
    def start(seats, options, chance):
        return [structs.replace(fact, to=None) if fact.to else fact for fact in game.start(seats, options, chance)]

    assert broken_rule(without_a_kit, replace(game, start=start, kit=None)) == "secret-feed"
