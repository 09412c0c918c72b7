from itertools import combinations

import pytest

from domain.refusals import Malformed
from kifu.testing import Position
from kifu.testing.luck import chance_of
from kifu_nile import GAME as NILE

CROPS = ["papyrus", "wheat", "lettuce", "castor", "flax", "grape", "onion"]


@pytest.mark.parametrize(("seats", "crops", "size"), [(2, 5, 81), (3, 5, 81), (4, 5, 81), (5, 6, 100), (6, 7, 120)])
def test_the_seats_decide_the_crops_and_the_number_of_cards(seats, crops, size):
    seen = Position.dealt(NILE, seats).seen_by(None)
    assert list(seen.crops) == CROPS[:crops]
    assert [seat.hand_size for seat in seen.seats] == [5] * seats
    assert seen.deck_size + seen.discard_size + 5 * seats == size


@pytest.mark.parametrize(("seats", "crops"), [(2, 5), (3, 5), (4, 5), (5, 6), (6, 7)])
@pytest.mark.parametrize("seed", range(3))
def test_the_deal_is_the_one_worked_out_by_hand_from_the_seed(seats, crops, seed):
    chance, game = chance_of(seed), Position.dealt(NILE, seats, seed)
    pack = [crop for crop in CROPS[:crops] for _ in range(14)] + [f"{a}+{b}" for a, b in combinations(CROPS[:crops], 2)]
    dealt = chance.shuffle("deal", pack)
    deck = chance.shuffle("deck:0", [*sorted(dealt[5 * seats :], key=pack.index), "locust"])
    flood = 1 if deck[0] == "locust" else 0
    assert list(map(list, game.state.hands)) == [sorted(dealt[5 * s : 5 * s + 5], key=pack.index) for s in range(seats)]
    assert game.state.deck == deck[flood + 1 :]
    assert list(game.state.flood) == deck[flood].split("+")
    assert game.waiting == (chance.below("first", seats),)


@pytest.mark.parametrize("seats", range(2, 7))
def test_there_is_a_reshuffle_for_each_seat_by_default(seats):
    game = Position.dealt(NILE, seats)
    assert game.options.reshuffles == game.seen_by(None).reshuffles_left == seats


@pytest.mark.parametrize("reshuffles", [0, 6])
def test_the_number_of_reshuffles_can_be_chosen(reshuffles):
    assert Position.dealt(NILE, 3, reshuffles=reshuffles).seen_by(None).reshuffles_left == reshuffles


@pytest.mark.parametrize("reshuffles", [-1, 7, 1.5, "2", True])
def test_any_other_number_of_reshuffles_is_malformed(reshuffles):
    with pytest.raises(Malformed, match=r"options\.reshuffles"):
        NILE.read_options({"reshuffles": reshuffles}, 3)
