"""The strong Hearts bot's simulator, held against the real rules, and the networks that play in it."""

from random import Random

import numpy as np
import pytest

from kifu_hearts.actions import Pass
from kifu_hearts.bots import feature_tables
from kifu_hearts.bots.batch import ORDINARY, SHOOTER, Batch
from kifu_hearts.bots.bits import EVERY_CARD, bits, names
from kifu_hearts.bots.features import distinct, pass_choices, play_choices
from kifu_hearts.bots.network import LARGEST_ACTIVATION, WEIGHT_SCALE, gaps, load
from kifu_hearts.bots.rollout import distinct_legal, exchanged, finish, passes, play_card
from kifu_hearts.bots.sampling import shuffled
from tests.games.hearts.favourites import favourites
from tests.games.hearts.positions import WHOLE_SUITS, cards, opening, passing, play


def dealt(number, seed=0):
    return shuffled(1 << np.arange(52), number, Random(seed)).reshape(number, 4, 13).sum(axis=2)


def opened(hands):
    return Batch.opening(hands, np.zeros_like(hands))


def hands_of(positions):
    return np.array([[bits(hand) for hand in position.state.hands] for position in positions])


def best_card(choices, cells):
    return favourites(choices, gaps(choices))


def test_the_simulator_allows_and_scores_what_the_real_rules_do():
    positions = [opening(*(" ".join(names(int(hand))) for hand in deal)) for deal in dealt(30)]
    only_points = [WHOLE_SUITS[2], WHOLE_SUITS[2].replace("2H", "QS")]
    positions += [opening(*WHOLE_SUITS), *(opening("2C", hand) for hand in only_points)]
    batch, rng = opened(hands_of(positions)), Random(0)
    while not batch.is_over:
        assert batch.seat.tolist() == [position.waiting[0] for position in positions]
        legal = [names(allowed) for allowed in batch.legal().tolist()]
        assert legal == [tuple(action.card for action in position.legal()) for position in positions]
        chosen = [rng.choice(allowed) for allowed in legal]
        positions = [position.after(play(card)) for position, card in zip(positions, chosen, strict=True)]
        batch.play(np.array([bits([card]) for card in chosen]))
    assert batch.lost().tolist() == [list(position.state.history[0]) for position in positions]
    assert {sum(lost) for lost in batch.lost().tolist()} == {26, 78}


@pytest.mark.parametrize("offset", [1, 2, 3])
def test_the_simulator_passes_cards_as_the_real_rules_do(offset):
    position = passing(number=offset)
    hands, offsets = hands_of([position]), np.array([offset])
    passed = passes(hands, np.zeros_like(hands), offsets, np.arange(4), best_card)
    for given in passed[0].tolist():
        position = position.after(Pass(names(given)))
    assert exchanged(hands, passed, offsets).tolist() == hands_of([position]).tolist()


@pytest.mark.parametrize(
    ("held", "gone", "kept"),
    [
        ("4D 5D 7D 9D", "6D", "4D 9D"),
        ("JS QS KS AS", "", "JS QS KS"),
        ("JS KS", "QS", "JS"),
        ("KC 2D AD 2H", "AC", "KC 2D AD 2H"),
        ("2C 3C 4C", "", "2C 3C"),
    ],
)
def test_of_cards_with_the_same_effect_only_the_lowest_is_a_candidate(held, gone, kept):
    found = distinct(np.array([bits(held.split())]), np.array([EVERY_CARD ^ bits(gone.split())]))
    assert names(found.item()) == cards(kept)


def test_a_seat_in_a_rollout_is_told_nothing_of_how_the_other_cards_lie():
    batch, rows = opened(dealt(20)), np.arange(20)
    while batch.played < 48:
        twin, left, right = batch.select(rows), (batch.seat + 1) % 4, (batch.seat + 3) % 4
        twin.hands[rows, left], twin.hands[rows, right] = batch.hands[rows, right], batch.hands[rows, left]
        twin.keenness[rows, left] = SHOOTER
        one, other = (play_choices(each, rows, distinct_legal(each)) for each in (batch, twin))
        assert all(map(np.array_equal, one, other))
        play_card(batch, best_card)


@pytest.mark.parametrize("kind", ["pass", "lead", "follow"])
def test_no_input_makes_a_sum_in_a_network_too_long_for_exact_arithmetic(kind):
    situation, candidate, hidden, output = (np.abs(layer * WEIGHT_SCALE).sum(axis=0) for layer in load()[kind])
    assert 0 <= feature_tables.ROWS.min() <= feature_tables.ROWS.max() <= feature_tables.LARGEST
    assert (situation + candidate).max() * feature_tables.LARGEST < 2**24
    assert max(hidden.max(), output.max()) * LARGEST_ACTIVATION < 2**24


@pytest.mark.parametrize("decisions", [1, 32, 75])
def test_a_network_gives_the_scores_that_integer_arithmetic_does(decisions):
    hand = dealt(decisions)[:, 0]
    choices = pass_choices(hand, hand % 2, 1 + hand % 3, 0)
    situation, candidate, hidden, output = ((layer * WEIGHT_SCALE).astype(int) for layer in load()["pass"])
    sums = (choices.situations.astype(int) @ situation)[choices.decisions] + choices.candidates.astype(int) @ candidate
    for layer in (hidden, output):
        sums = (sums // WEIGHT_SCALE).clip(0, LARGEST_ACTIVATION) @ layer
    assert load()["pass"].scores(choices).tolist() == np.trunc(sums[:, 0] / WEIGHT_SCALE).tolist()


def test_a_simulated_shooter_shoots_the_moon_more_often_than_another_seat():
    hands, offsets, moons = dealt(1000), np.ones(1000, int), []
    for keen in (ORDINARY, SHOOTER):
        keenness = np.tile([keen, 0, 0, 0], (1000, 1))
        passed = passes(hands, keenness, offsets, np.arange(4000), best_card)
        lost = finish(Batch.opening(exchanged(hands, passed, offsets), keenness), best_card)
        moons.append((lost == [0, 26, 26, 26]).all(axis=1).sum())
    assert moons[1] > 1.5 * moons[0] > 0
