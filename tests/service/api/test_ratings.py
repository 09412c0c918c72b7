from random import Random
from uuid import uuid4

import pytest
from openskill.models import BradleyTerryFull

from kifu import competition_ranks
from projections.read_models import follower, ratings
from tests.support.disputes import overrule, won_by_first
from tests.support.short_games import ONE_HAND
from tests.support.site import PEOPLE, ok, problem

FORFEIT = {"per_move": 60, "on_timeout": "forfeit"}
STAND_IN = {"per_move": 60, "on_timeout": "stand_in"}


def everyone_moves(table):
    waited_for = set(table.people)
    while waited_for:
        person = next(p for p in sorted(table.people, key=lambda p: p not in waited_for) if table.view(p)["decision"])
        ok(table.move(person))
        waited_for.discard(person)
    return table


def rated(site, *names, game="outlaws", **terms):
    """Plays a game in which every seat moves, and then all but the first resign, last seat first."""
    table = everyone_moves(site.start(names, game, rated=True, **terms))
    return table.resign(*table.people[:0:-1])


def time_out(site):
    site.pass_time(61)
    site.work()


def started_late(site, waited, clock, game="outlaws"):
    table = site.open(["ann", "open"], game, rated=True, clock=clock)
    ok(site.player("ann").post(f"{table.path}/seats", {}))
    site.pass_time(waited)
    table.people.append(site.player("bo"))
    ok(site.player("bo").post(f"{table.path}/seats", {}))
    return table


def without_ann(table):
    """Plays to the end, with Bo moving and Ann timing out."""
    bo = table.site.player("bo")
    while (view := table.view(bo))["status"] == "playing":
        ok(table.move(bo)) if view["decision"] else time_out(table.site)


def shown_as_rated(table):
    """Returns whether the view shows the table as rated, and asserts that the list agrees."""
    listed = next(item for item in ok(table.people[0].get("/v1/me/tables"))["items"] if item["id"] == table.id)
    assert listed["rated"] == table.view()["rated"]
    return listed["rated"]


def figures(site, *fields, game="outlaws"):
    return {leader["name"]: tuple(leader[field] for field in fields) for leader in board(site, game)}


def board(site, game="outlaws", **query):
    return ok(site.anyone.get(f"/v1/games/{game}/leaderboard", **query))["items"]


def history(caller, name, **query):
    return ok(caller.get(f"/v1/players/{caller.site.player(name).id}/ratings", **query))["items"]


def skills(site, game="outlaws"):
    return {leader["name"]: (leader["mu"], leader["sigma"]) for leader in board(site, game)}


def by_openskill(*games):
    """Computes the expected ratings with OpenSkill.

    Each game is the names of its winner and of the player who resigned, whose sigma does not change.
    """
    model, known = BradleyTerryFull(), {}
    for winner, leaver in games:
        before = [known.get(name) or model.rating() for name in (winner, leaver)]
        (won,), (lost,) = model.rate([[skill] for skill in before])
        known |= {winner: won, leaver: model.rating(lost.mu, before[1].sigma)}
    return {name: (round(skill.mu, 3), round(skill.sigma, 3)) for name, skill in known.items()}


def one_at_a_time(caller, path):
    page = ok(caller.get(path, limit=1))
    yield from page["items"]
    while page["next"]:
        page = ok(caller.get(path, limit=1, cursor=page["next"]))
        yield from page["items"]


def test_each_game_has_its_own_board_by_openskill(site):
    rated(site, "ann", "bo")
    rated(site, "di", "ann", game="boss")
    rated(site, "ann", "cy")
    assert skills(site) == by_openskill(("ann", "bo"), ("ann", "cy"))
    assert skills(site, "BOSS") == by_openskill(("di", "ann"))
    best = board(site)[0]
    assert (best["rank"], best["name"], best["games"], best["wins"]) == (1, "ann", 2, 2)
    assert best["rating"] == round(1000 + 40 * (best["mu"] - 3 * best["sigma"]))


def test_only_finished_rated_tables_of_people_count(site):
    overrule(won_by_first(site, "ann", "bo"), "replaced", ranks=[2, 1])
    site.start(["ann", "bot:basic"], "outlaws", rated=True).resign(site.player("ann"))
    site.start(["ann", "bo"], "outlaws", rated=True)
    site.player("ann").delete(site.open(["ann", "bo"], "outlaws", rated=True).path)
    assert (board(site), history(site.anyone, "ann")) == ([], [])


def test_a_ruling_carries_into_later_games(site):
    rated(site, "di", "bo")
    disputed = rated(site, "ann", "bo")
    rated(site, "bo", "cy")
    first, last = ("di", "bo"), ("bo", "cy")
    as_played = skills(site)
    overrule(disputed, "void")
    assert (skills(site), history(site.anyone, "ann")) == (by_openskill(first, last), [])
    overrule(disputed, "replaced", ranks=[2, 1])
    replaced = skills(site)
    assert replaced.pop("ann")[0] < 25
    assert replaced == by_openskill(first, last)
    overrule(disputed, "stands")
    assert skills(site) == as_played == by_openskill(first, ("ann", "bo"), last)


def test_ratings_equal_their_rebuild_however_the_log_is_cut(site, monkeypatch):
    rng, tables = Random(1), []
    for _ in range(14):
        game, seats = rng.choice([("outlaws", 2), ("hearts", 4)])
        names = rng.sample(PEOPLE, seats)
        early = rng.random() < 0.3
        tables.append(won_by_first(site, *names, game=game, rated=True) if early else rated(site, *names, game=game))
        disputed, verdict = rng.choice(tables), rng.choice(["stands", "void", "replaced"])
        ranks = competition_ranks([rng.randrange(3) for _ in disputed.people])
        overrule(disputed, verdict, **({"ranks": ranks} if verdict == "replaced" else {}))
    followed = site.read_models()
    assert len(followed["rating_steps"]) > 20
    for batch, at_once in ((1, 500), (7, 1), (40, 2), (500, 3), (500, 500)):
        monkeypatch.setattr(follower, "BATCH_SIZE", batch)
        monkeypatch.setattr(ratings, "RATED_AT_ONCE", at_once)
        assert site.rebuilt_read_models() == followed


def test_a_deleted_player_is_off_the_board_and_their_games_still_count(site):
    rated(site, "ann", "bo")
    loser = board(site)[1]
    site.player("ann").delete("/v1/me")
    assert board(site) == [loser | {"rank": 1}]
    assert problem(site.anyone.get(f"/v1/players/{site.player('ann').id}/ratings")) == (404, "not_found")


def test_a_history_names_only_the_tables_that_the_caller_may_know_of(site):
    ids = [rated(site, "ann", "bo", visibility=visibility).id for visibility in ("private", "unlisted", "public")][::-1]
    for caller in (site.anyone, site.player("stranger")):
        assert [game["table"] for game in history(caller, "ann")] == [ids[0], None, None]
    assert [game["table"] for game in history(site.player("bo"), "ann")] == ids


def test_a_history_is_newest_first_and_adds_up(site):
    rated(site, "ann", "bo")
    rated(site, *PEOPLE[:4], game="hearts")
    rated(site, "bo", "ann")
    games = history(site.anyone, "ann", game="outlaws")
    assert [game["rank"] for game in games] == [2, 1]
    assert games[0]["rating"] == 1000 + sum(game["change"] for game in games)
    paged = list(one_at_a_time(site.anyone, f"/v1/players/{site.player('ann').id}/ratings"))
    assert [game["game"] for game in paged] == ["outlaws", "hearts", "outlaws"]


def test_equal_ratings_share_a_rank_across_pages(site):
    rated(site, "ann", "bo")
    rated(site, "cy", "di")
    assert [leader["rank"] for leader in board(site)] == [1, 1, 3, 3]
    assert list(one_at_a_time(site.anyone, "/v1/games/outlaws/leaderboard")) == board(site)


def test_a_shared_first_place_gains_more_than_third(site):
    overrule(site.start(rated=True, options=ONE_HAND).play_out(), "replaced", ranks=[1, 1, 3, 4])
    ann, bo, cy, di = (history(site.anyone, name)[0]["change"] for name in PEOPLE[:4])
    assert ann == bo > cy > di


@pytest.mark.parametrize(("game", "seats", "resigning"), [("outlaws", 2, 0), ("hearts", 4, 0), ("hearts", 4, 2)])
def test_a_game_that_everyone_left_has_no_winner_and_is_not_rated(site, game, seats, resigning):
    table = site.start(PEOPLE[:seats], game, rated=True, clock=FORFEIT)
    table.resign(*table.people[:resigning])
    assert shown_as_rated(table)
    time_out(site)
    assert table.view()["result"]["ranks"][resigning:] == [1] * (seats - resigning)
    assert table.feed()[-1]["text"] == "Everyone left the game, so nobody won."
    assert (shown_as_rated(table), board(site, game)) == (False, [])
    overrule(table, "replaced", ranks=list(range(1, seats + 1)))
    assert (shown_as_rated(table), board(site, game)) == (False, [])


@pytest.mark.parametrize("after_moving", [False, True])
def test_everyone_who_leaves_loses(site, after_moving):
    table = site.start(rated=True)
    (everyone_moves(table) if after_moving else table).resign(*table.people[:3])
    ann, bo, cy, di = (history(site.anyone, name)[0]["change"] for name in PEOPLE[:4])
    assert ann < bo < cy < 0
    assert di > 0 if after_moving else di == 0
    assert table.view()["ended_early"] is not after_moving


def test_instant_resignations_give_a_friend_nothing(site):
    for name in PEOPLE[1:] * 2:
        won_by_first(site, "ann", name, rated=True)
    now = figures(site, "rating", "mu", "sigma", "wins", "provisional")
    assert now.pop("ann") == (1000, 25, 8.333, 0, True)
    assert max(rating for rating, *_ in now.values()) < 1000


def test_a_move_made_after_a_timeout_is_not_the_seats_own(site):
    table = site.start(["ann", "bo"], "outlaws", rated=True, clock=STAND_IN)
    without_ann(table)
    assert "timeout" in {entry.get("by") for entry in table.feed()}
    now = figures(site, "rating", "wins")
    assert now["ann"] < now["bo"] == (1000, 0)


def test_no_ruling_gives_a_gain_from_a_game_that_ended_early(site):
    table = won_by_first(site, "ann", "bo", rated=True)
    as_played = figures(site, "rating", "wins")
    overrule(table, "replaced", ranks=[2, 1])
    assert figures(site, "rating", "wins") == {"ann": as_played["bo"], "bo": (1000, 0)}
    overrule(table, "void")
    assert board(site) == []
    overrule(table, "stands")
    assert figures(site, "rating", "wins") == as_played


@pytest.mark.parametrize("clock", [FORFEIT, STAND_IN, {"bank": 60, "increment": 5, "on_timeout": "forfeit"}])
@pytest.mark.parametrize(("waited", "counts"), [(60, True), (61, False)])
def test_a_game_is_not_rated_if_it_started_after_a_player_had_gone(site, clock, waited, counts):
    table = started_late(site, waited, clock)
    assert shown_as_rated(table)
    without_ann(table)
    assert (shown_as_rated(table), bool(board(site))) == (counts, counts)


def test_a_long_wait_does_not_excuse_a_player_who_resigns_or_has_moved(site):
    started_late(site, 3600, FORFEIT).resign(site.player("ann"))
    without_ann(everyone_moves(started_late(site, 3600, FORFEIT)))
    assert [game["change"] < 0 for game in history(site.anyone, "ann")] == [True, True]


def test_a_game_is_rated_again_when_the_absent_player_comes_back(site):
    table = started_late(site, 3600, STAND_IN)
    ok(table.move(site.player("bo")))
    time_out(site)
    assert not shown_as_rated(table)
    assert shown_as_rated(everyone_moves(table))


def test_a_table_that_cannot_count_is_not_shown_as_rated(site):
    with_bot, cancelled = site.start(["ann", "bot:basic"], "outlaws", rated=True), site.open(rated=True)
    assert (shown_as_rated(with_bot), with_bot.feed()[0]["rated"], shown_as_rated(cancelled)) == (False, True, True)
    ok(site.player("ann").delete(cancelled.path))
    assert not shown_as_rated(cancelled)


def test_provisional_players_come_last_on_every_page(site):
    for _ in range(3):
        rated(site, "bo", "ann")
    rated(site, "cy", "ann")
    assert set(figures(site, "provisional").values()) == {(True,)}
    third = rated(site, "di", "ann")
    leaders = board(site)
    assert [(leader["rank"], leader["provisional"]) for leader in leaders] == [(n, n > 1) for n in (1, 2, 3, 4)]
    assert (leaders[0]["name"], leaders[0]["rating"]) == ("ann", min(leader["rating"] for leader in leaders))
    assert list(one_at_a_time(site.anyone, "/v1/games/outlaws/leaderboard")) == leaders
    overrule(third, "void")
    assert (board(site)[-1]["name"], board(site)[-1]["provisional"]) == ("ann", True)


def test_an_unknown_game_player_or_cursor_is_refused(site):
    assert problem(site.anyone.get("/v1/games/chess/leaderboard")) == (404, "not_found")
    assert problem(site.anyone.get(f"/v1/players/{uuid4()}/ratings")) == (404, "not_found")
    assert problem(site.anyone.get("/v1/games/nile/leaderboard", cursor="garbage")) == (400, "malformed")
