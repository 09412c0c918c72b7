import json
from dataclasses import replace

import pytest

from domain.games import GAMES, game_added
from tests.service.web.odd_games import PICK
from tests.support.site import ok, problem


def length(site, game, options=None, **query):
    return ok(site.anyone.get("/v1/length", game=game, options=json.dumps(options or {}), **query))


def at_two_looks(answer):
    return next(days["mean"] for days in answer["days"] if days["looks"] == 2)


@pytest.mark.parametrize("game", ["hearts", "nile", "boss", "outlaws"])
def test_over_days_takes_a_month_or_less_at_every_seat_count_and_opens_a_table(site, game):
    offered = next(each for each in ok(site.anyone.get("/v1/games"))["items"] if each["id"] == game)
    terms = offered["paces"]["over_days"]
    for seats in offered["seats"]:
        assert 1 < at_two_looks(length(site, game, terms["options"], seats=seats)) <= 30
    ann = site.player("ann")
    for terms in offered["paces"].values():
        assert terms["clock"].items() <= ok(ann.post("/v1/tables", {"game": game, **terms}))["clock"].items()


def test_default_hearts_takes_months_and_less_with_more_looks_or_fewer_people(site):
    four = length(site, "hearts")
    once, twice, often = (days["mean"] for days in four["days"])
    assert once > twice > often
    assert 110 < twice < 200
    assert all(days["p90"] > days["mean"] for days in four["days"])
    assert twice > at_two_looks(length(site, "hearts", people=2)) > at_two_looks(length(site, "hearts", people=1)) == 0


def test_a_game_that_declares_nothing_gets_its_defaults_and_a_length(site):
    with game_added(PICK):
        paces = ok(site.anyone.get("/v1/games"))["items"][-1]["paces"]
        answer = length(site, "Pick-One", seats=8)
    assert paces["over_days"]["options"] == paces["live"]["options"] != {}
    # All eight move at once, so the game ends within a day, and takes one person's move when live.
    assert (answer["minutes"], 0 < answer["days"][0]["p90"] <= 1) == (0.1, True)


def test_a_game_that_never_ends_or_that_fails_has_no_length_and_is_simulated_once(site):
    deals = []

    def start(seats, options, chance):
        deals.append(chance)
        return []

    endless = replace(PICK, start=start, waiting=lambda state: (0,), evolve=lambda state, fact: state)
    failing = replace(PICK, start=start, decide=lambda state, seat, action, chance: 1 / 0)
    for game in endless, failing:
        with game_added(game):
            for people in 2, 2, 1:
                assert length(site, game.id, people=people) == {"games": 0, "minutes": None, "days": []}
    assert len(deals) == 2


def test_the_longest_options_play_a_bounded_number_of_games(site):
    assert 1 <= length(site, "hearts", {"start_score": 500})["games"] <= 4


def test_a_bad_question_is_refused_by_its_field(site):
    faults = {
        "game": [{"game": "chess"}],
        "seats": [{"seats": 3}, {"seats": "x"}],
        "people": [{"people": 5}, {"people": -1}],
        "options": [{"options": text} for text in ("", "{", "[]", '{"a": [1]}', '{"\\ud800": 1}', "[" * 3000)],
        "options.start_score": [{"options": '{"start_score": 501}'}, {"options": '{"start_score": 1.5}'}],
        "options.colour": [{"options": '{"colour": 1}'}],
    }
    for field, queries in faults.items():
        for query in queries:
            answer = site.anyone.get("/v1/length", **{"game": GAMES["hearts"].id, **query})
            assert (problem(answer), list(answer.json["errors"])) == ((400, "malformed"), [field]), query
