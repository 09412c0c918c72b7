from random import Random

import msgspec
import pytest

from domain.canonical import jcs
from kifu import Viewer
from kifu.testing import Story
from kifu.viewer import ALL, SPECTATOR
from kifu_boss import GAME as BOSS
from kifu_boss import kit
from tests.games.boss.positions import HOLD, at_lap, at_round, boss, city_of, playing, round_of, send, turns
from tests.support.stories import observed


def sentences(game, viewer=SPECTATOR):
    return [BOSS.tell(fact, ["Ann", "Bob"]) for fact in viewer.audible(game.facts)]


def test_a_view_has_the_fields_of_the_rules_page():
    game = turns(round_of(boss(rewards="boston:prison"), send("boston", 1)), send("new_york", 2, 1))
    seen = msgspec.json.decode(jcs(game.seen_by(0)))
    assert (seen["round"], seen["lap"], seen["start_seat"], seen["phase"]) == (2, 1, 1, "sending")
    assert (seen["police"], seen["secrets"]) == (["gold"], None)
    assert seen["hand"] == ["new_york:1", "new_york:2", "new_york:3", "boston:4", "boston:hospital"]
    assert seen["cities"][0] == {
        "name": "new_york",
        "played": [],
        "gangsters": [{"experts": 0, "occasionals": 0}, {"experts": 2, "occasionals": 1}],
        "possible_rewards": ["new_york:0"],
    }
    assert seen["seats"][0] == {
        "money": 0,
        "experts": 5,
        "occasionals": 3,
        "away": [4],
        "killed": 0,
        "banished": False,
        "backs": ["new_york", "new_york", "new_york", "boston", "boston"],
    }
    assert seen["history"][0][1:3] == [
        {"city": "chicago", "reward": 1, "winner": None},
        {"city": "boston", "reward": "boston:prison", "winner": 0},
    ]


def test_a_spectator_has_no_hand_and_no_secrets():
    assert boss().seen_by(SPECTATOR).hand is boss().seen_by(SPECTATOR).secrets is None


@pytest.mark.parametrize(
    ("viewer", "faces"), [(0, "3 prison"), (1, "3 hospital"), (SPECTATOR, "3 hospital prison"), (ALL, "3")]
)
def test_a_reward_could_be_any_card_of_its_city_that_the_viewer_has_not_seen(viewer, faces):
    game = playing(boss(), "boston:4")
    assert city_of(game, "boston", viewer).possible_rewards == tuple(f"boston:{face}" for face in faces.split())
    assert city_of(game, "chicago", viewer).possible_rewards == ()


def test_the_view_shows_what_chicago_would_pay_now():
    assert [playing(boss(), cards).seen_by(1).chicago_amount for cards in ("", "new_york:2")] == [0, 1]


def test_the_last_round_is_announced_when_its_police_card_is_turned():
    game = at_lap(at_round(boss(police="gold gold both silver silver"), 3), 3)
    assert (game.seen_by(0).last_round, at_lap(game, 4).seen_by(0).last_round) == (False, True)
    assert sentences(at_lap(game, 4))[-2].endswith("so this round is the last.")


def test_a_seats_feed_has_everyones_backs_and_its_own_cards():
    assert sentences(turns(boss(), send("new_york", 2, 1), HOLD), Viewer(1)) == [
        "Round 1 began, with Chicago to the right of New York and Ann to start.",
        "Ann holds 3 New York cards and 2 Boston cards.",
        "Bob holds 1 Boston card and 4 Detroit cards.",
        "Bob was dealt the Boston prison, the Detroit 2, the Detroit 3, the Detroit 4 and the Detroit gun.",
        "Lap 1 began.",
        "Ann sent 2 experts and 1 occasional to New York.",
        "Ann played the New York 1.",
        "Bob sent nobody.",
        "Bob played the Boston prison.",
        "Lap 2 began.",
    ]


def test_the_feed_tells_the_scoring_from_left_to_right():
    told = sentences(round_of(boss(rewards="boston:prison"), send("boston", 1), send("detroit", 1)))
    assert told[told.index("Nobody took New York, where the reward was $0.") + 1 :][:5] == [
        "Nobody took Chicago, which was worth $1.",
        "Ann took Boston, where the reward was the prison card.",
        "Ann has an expert in prison until round 4 begins.",
        "Bob took Detroit, where the reward was $1.",
        "Bob gained $1.",
    ]


@pytest.mark.parametrize("change", kit.SECRET_CHANGES)
@pytest.mark.parametrize("seat", [None, 0, 3])
def test_each_kind_of_secret_can_change_unseen(change, seat):
    story = Story.played(BOSS, 4, seed=1).cut(50)
    twins = [change(story, seat, Random(attempt)) for attempt in range(4)]
    assert any(twin.end().seen_by(ALL) != story.end().seen_by(ALL) for twin in twins)
    for twin in twins:
        kit.assert_conserved(twin.end())
        assert list(observed(twin, seat, [])) == list(observed(story, seat, []))
