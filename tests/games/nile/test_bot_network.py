"""The value network, with which the strong bot plays against two or more rivals."""

import json
import subprocess
from pathlib import Path
from statistics import fmean

import pytest

from benchmarks.rig.kifu import ROOT
from benchmarks.rig.servers import program
from kifu.testing import Position
from kifu.testing.play import at_random, played
from kifu_nile import GAME as NILE
from kifu_nile.actions import Market, Offering, Plant
from kifu_nile.bots import basic, strong
from kifu_nile.bots.candidates import network_candidates
from kifu_nile.bots.features import Features, Holding
from kifu_nile.bots.network import weights
from kifu_nile.cards import CROPS, CROPS_ON_CARD, SPECULATIONS, crops_for
from kifu_nile.facts import Dealt, DeckStacked
from tests.games.nile.positions import hoard, market, nile, plant, speculate
from tests.games.strategies import mixed, result_of

TRAINER = ROOT / "benchmarks" / "nile_training"
needs_a_compiler = pytest.mark.skipif(not program("cc"), reason="needs a C compiler")


erratic = mixed(basic.choose, at_random)


@pytest.mark.parametrize("seats", [3, 6])
def test_every_candidate_is_legal_and_no_small_planting_is_left_out(seats):
    for position, seat, action in played(Position.dealt(NILE, seats, reshuffles=2), erratic):
        if action:
            listed, legal = network_candidates(position.seen_by(seat)), set(NILE.legal(position.state, seat))
            assert len(set(listed)) == len(listed)
            assert {a for a in legal if isinstance(a, Plant) and len(a.cards) <= 2} <= set(listed) <= legal


def test_a_hoard_has_few_enough_candidates_to_value_them_all():
    assert len(network_candidates(hoard().seen_by(0))) < 1500


@pytest.mark.parametrize(
    ("action", "holding"),
    [
        (plant("3 wheat"), Holding(stored=2, hand=0, field=3, rival_field=0, speculations=1, laid=0)),
        (market("wheat", "wheat"), Holding(stored=1, hand=2, field=0, rival_field=2, speculations=1, laid=0)),
        (speculate("wheat+flax"), Holding(stored=2, hand=3, field=0, rival_field=2, speculations=0, laid=1)),
    ],
)
def test_a_holding_is_what_the_action_leaves(action, holding):
    features = Features(nile("3 wheat wheat+flax", "2 wheat", fields=["", "2 wheat"]).observation(0))
    assert features.holding_after("wheat", NILE.read_action(action)) == holding


def test_there_is_a_weight_for_each_feature():
    features = Features(Position.dealt(NILE, 4).observation(0))
    assert len(features.of_table()) == len(weights().table_to_first[0])
    assert len(features.of_crop("flax", Holding(0, 0, 0, 0, 0, 0))) == len(weights().crop_to_first[0])


def test_it_outranks_the_basic_bot():
    bots = strong.choose, basic.choose, basic.choose
    assert fmean(result_of(NILE, bots, seed).ranks[0] for seed in range(60)) < 1.85


def compiled(source, folder):
    command = [program("cc"), "-iquote", TRAINER, source, "-lm", "-o", folder / "program"]
    subprocess.run(command, check=True)
    return folder / "program"


def as_numbers(action, crops):
    """An action as `print_features.c` reads it."""
    hand, storage = getattr(action, "hand", getattr(action, "cards", ())), getattr(action, "storage", ())
    speculations = [*(bits(card) for card in hand if card in SPECULATIONS), 0, 0][:2]
    kind = {Market: 1, Offering: 2}.get(type(action), 0)
    return [kind, *speculations, *(cards.count(crop) for crop in crops for cards in (hand, storage))]


def bits(card):
    return sum(1 << CROPS.index(crop) for crop in CROPS_ON_CARD[card])


@needs_a_compiler
def test_the_trainer_follows_real_games_and_gives_the_same_features(tmp_path):
    printer = compiled(Path(__file__).with_name("print_features.c"), tmp_path)
    for seats in (3, 4, 5, 6):
        *steps, (end, _, _) = played(Position.dealt(NILE, seats, seats), erratic, seats)
        drawn = [bits(card) for fact in end.facts if isinstance(fact, Dealt | DeckStacked) for card in fact.cards]
        numbers, expected = [seats, steps[0][1], len(drawn), *drawn], []
        for position, seat, action in steps:
            features, crops = Features(position.observation(seat)), crops_for(seats)
            numbers += as_numbers(action, crops)
            expected += features.of_table()
            for crop in crops:
                expected += features.of_crop(crop, features.holding_after(crop, action))
        run = subprocess.run([printer], input=" ".join(map(str, numbers)), capture_output=True, text=True, check=True)
        assert list(map(float, run.stdout.split())) == pytest.approx(list(map(float, expected)), abs=1e-5)


@needs_a_compiler
def test_the_trainer_prints_weights_of_the_shape_that_the_bot_reads(tmp_path):
    trainer = compiled(TRAINER / "train.c", tmp_path)
    trained = json.loads(subprocess.run([trainer, "8"], capture_output=True, check=True).stdout)
    assert {name: list(map(len, rows)) for name, rows in trained.items()} == {
        name: list(map(len, rows)) for name, rows in weights()._asdict().items()
    }
