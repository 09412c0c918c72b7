from random import Random

import msgspec
import pytest

from kifu import Viewer
from kifu.testing import Story
from kifu.viewer import ALL, SPECTATOR
from kifu_nile import GAME as NILE
from kifu_nile.kit import SECRET_CHANGES
from tests.games.nile.positions import PASS, market, nile, offering, plant, speculate


def feed(position, viewer):
    return [NILE.tell(fact, ["Ann", "Bo", "Cy"]) for fact in viewer.audible(position.facts)]


def test_a_seats_state_has_the_fields_of_the_rules_page():
    game = nile("wheat+flax flax", "2 wheat", fields=["", "3 flax"], discards="wheat", reshuffles=1, seats=2)
    assert msgspec.json.decode(msgspec.json.encode(game.seen_by(0))) == {
        "turn": 0,
        "crops": ["papyrus", "wheat", "lettuce", "castor", "flax"],
        "flood": ["castor"],
        "deck_size": 10,
        "discard_size": 1,
        "reshuffles_left": 1,
        "hand": ["flax", "wheat+flax"],
        "storage": {"wheat": 2},
        "seats": [
            {"hand_size": 2, "storage_size": 2, "fields": {}, "speculation": []},
            {"hand_size": 0, "storage_size": 0, "fields": {"flax": 3}, "speculation": []},
        ],
        "secrets": None,
    }


def test_even_at_the_end_only_all_is_shown_the_secrets():
    game = nile("flax", "wheat", deck="castor").after(PASS)
    seen, secrets = game.seen_by(SPECTATOR), game.seen_by(ALL).secrets
    assert (seen.hand, seen.storage, seen.secrets, game.seen_by(1).secrets) == (None, None, None, None)
    assert (secrets.hands[0], secrets.storages[0]) == (("castor", "flax"), {"wheat": 1})


def test_only_the_trader_is_told_which_cards_were_paid_and_drawn():
    game = nile("flax", "wheat").after(market("flax", "wheat"))
    traded, drew = "Ann went to market with 1 card from hand and 1 card from storage.", "Ann drew 1 card."
    assert feed(game, Viewer(1)) == feed(game, SPECTATOR) == [traded, drew]
    assert feed(game, Viewer(0)) == [
        traded,
        "Ann paid 1 flax from hand and 1 wheat from storage.",
        drew,
        "Ann got 1 castor.",
    ]


def test_plantings_locusts_floods_and_harvests_are_open_to_all():
    game = nile("3 flax", fields=["", "2 flax", "2 wheat"], deck="locust 2 castor papyrus+wheat").after(plant("3 flax"))
    assert feed(game, SPECTATOR) == [
        "Ann planted 3 flax.",
        "That outnumbered Bo's field of 2 flax, which was discarded.",
        "The locust ate Ann's field of 3 flax.",
        "Ann drew 2 cards.",
        "It is Bo's turn.",
        "The Nile flooded the papyrus and wheat.",
        "Cy harvested 1 wheat.",
        "The deck is spent, and the game is over.",
    ]


def test_speculation_is_open_to_all():
    laid = "papyrus+wheat castor+flax"
    assert [line for line in feed(nile(laid).after(speculate(laid)), SPECTATOR) if "speculat" in line] == [
        "Ann speculated on papyrus+wheat and castor+flax.",
        "Ann's speculation paid off on castor+flax and failed on papyrus+wheat.",
    ]


def test_no_seat_is_told_the_order_of_a_new_deck():
    game = nile("", "2 flax", deck="flax", reshuffles=1).after(offering("", "2 flax"))
    assert feed(game, Viewer(0))[-1] == "The discards became a new deck of 3 cards, the last one."
    assert feed(game, ALL)[-1] == "From the top, the deck was flax, flax and flax."


@pytest.mark.parametrize("change", SECRET_CHANGES)
def test_each_kind_of_secret_change_yields_twins_that_a_seat_cannot_tell_apart(change):
    whole, rng = Story.played(NILE, 3, seed=1), Random(0)
    pairs = [(story, change(story, 0, rng)) for story in map(whole.cut, range(40))]
    ends = [(story.end(), twin.end()) for story, twin in pairs if twin and twin.end()]
    assert any(end.state != other.state for end, other in ends)
    assert all((end.seen_by(0), feed(end, Viewer(0))) == (o.seen_by(0), feed(o, Viewer(0))) for end, o in ends)
