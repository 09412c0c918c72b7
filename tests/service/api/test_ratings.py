from random import Random
from uuid import uuid4

from openskill.models import PlackettLuce

from domain.games.contract import competition_ranks
from projections.read_models import follower, ratings
from tests.support.court import overrule, won_by_first
from tests.support.site import PEOPLE, ok, problem


def rated(site, *names, **terms):
    return won_by_first(site, *names, rated=True, **terms)


def board(site, game="outlaws", **query):
    return ok(site.anyone.get(f"/v1/games/{game}/leaderboard", **query))["items"]


def history(caller, name, **query):
    return ok(caller.get(f"/v1/players/{caller.site.player(name).id}/ratings", **query))["items"]


def skills(site, game="outlaws"):
    return {leader["name"]: (leader["mu"], leader["sigma"]) for leader in board(site, game)}


def by_openskill(*games):
    """Each game is a dict of ranks by name."""
    model, known = PlackettLuce(), {}
    for ranks in games:
        teams = model.rate([[known.get(name) or model.rating()] for name in ranks], list(ranks.values()))
        known |= {name: skill for name, (skill,) in zip(ranks, teams, strict=True)}
    return {name: (round(skill.mu, 3), round(skill.sigma, 3)) for name, skill in known.items()}


def one_at_a_time(caller, path):
    page = ok(caller.get(path, limit=1))
    yield from page["items"]
    while page["next"]:
        page = ok(caller.get(path, limit=1, cursor=page["next"]))
        yield from page["items"]


def test_each_game_has_its_own_board_by_openskill(site):
    rated(site, "ann", "bo")
    rated(site, "di", "cy", "bo", "ann", game="hearts")
    rated(site, "ann", "cy")
    assert skills(site) == by_openskill({"ann": 1, "bo": 2}, {"ann": 1, "cy": 2})
    assert skills(site, "HEARTS") == by_openskill({"di": 1, "cy": 2, "bo": 3, "ann": 4})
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
    first, last = {"di": 1, "bo": 2}, {"bo": 1, "cy": 2}
    as_played = skills(site)
    overrule(disputed, "void")
    assert (skills(site), history(site.anyone, "ann")) == (by_openskill(first, last), [])
    overrule(disputed, "replaced", ranks=[1, 1])
    assert skills(site) == by_openskill(first, {"ann": 1, "bo": 1}, last)
    overrule(disputed, "stands")
    assert skills(site) == as_played == by_openskill(first, {"ann": 1, "bo": 2}, last)


def test_ratings_equal_their_rebuild_however_the_log_is_cut(site, monkeypatch):
    dice, tables = Random(1), []
    for _ in range(14):
        game, seats = dice.choice([("outlaws", 2), ("hearts", 4)])
        tables.append(rated(site, *dice.sample(PEOPLE, seats), game=game))
        disputed, verdict = dice.choice(tables), dice.choice(["stands", "void", "replaced"])
        ranks = competition_ranks([dice.randrange(3) for _ in disputed.people])
        overrule(disputed, verdict, **({"ranks": ranks} if verdict == "replaced" else {}))
    followed = site.read_models()
    assert len(followed["rating_steps"]) > 20
    for batch, at_once in ((1, 500), (7, 1), (40, 2), (500, 3), (500, 500)):
        monkeypatch.setattr(follower, "BATCH_SIZE", batch)
        monkeypatch.setattr(ratings, "_RATED_AT_ONCE", at_once)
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


def test_an_unknown_game_player_or_cursor_is_refused(site):
    assert problem(site.anyone.get("/v1/games/chess/leaderboard")) == (404, "not_found")
    assert problem(site.anyone.get(f"/v1/players/{uuid4()}/ratings")) == (404, "not_found")
    assert problem(site.anyone.get("/v1/games/nile/leaderboard", cursor="garbage")) == (400, "malformed")
