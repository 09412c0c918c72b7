import pytest

from domain.games import game_hidden
from domain.tournament import commands
from domain.tournament.aggregate import TOURNAMENT_PREFIX
from service.application import limits
from tests.support.disputes import TAMPERINGS, deleted, edited, kifu, operator, overrule
from tests.support.site import PEOPLE, Site, ok, problem, together
from tests.support.tournaments import DAY, Cup, sit

NEW = {"name": "Spring cup", "game": "boss"}


def test_a_league_opens_every_round_at_once_and_ends_by_itself(site):
    cup = Cup(site, PEOPLE[:5]).start()
    view = cup.view()
    assert (view["status"], view["rounds"], view["clock"]["vacation"]) == ("playing", 5, 0)
    assert [table["round"] for table in view["tables"]] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert sorted(bye["name"] for bye in view["byes"]) == PEOPLE[:5]
    assert problem(cup.host.get(f"{cup.path}/record")) == (409, "tournament_not_over")
    view = cup.play_out().view()
    assert view["status"] == "finished"
    assert [(row["name"], row["rank"], row["points"], row["games"]) for row in view["standings"]] == [
        (name, place + 1, 9 - 2 * place, 4) for place, name in enumerate(PEOPLE[:5])
    ]
    assert site.read_models() == site.rebuilt_read_models()
    assert kifu(site, "admin", "audit").output.endswith("Damaged: 0.\n")


def test_a_swiss_pairs_each_round_by_the_standings_when_the_last_is_over(site):
    cup = Cup(site, format="SWISS").start()
    first, second = cup.tables()
    cup.decide(first)
    site.work()
    assert cup.tables(round=2) == []
    cup.decide(second)
    site.work()
    points = cup.points()
    assert [[points[person.name] for person in table.people] for table in cup.tables(round=2)] == [[2, 2], [0, 0]]
    assert cup.play_out().view()["status"] == "finished"
    assert cup.points()["ann"] == 4


def test_the_standings_follow_rulings_even_after_the_end(site):
    cup = Cup(site, PEOPLE[:2]).start().play_out()
    (table,) = cup.tables()
    for verdict, more, points in [
        ("void", {}, {"ann": 0, "bo": 0}),
        ("replaced", {"ranks": [1, 1]}, {"ann": 1, "bo": 1}),
        ("dismissed", {}, {"ann": 1, "bo": 1}),
        ("stands", {}, {"ann": 2, "bo": 0}),
    ]:
        overrule(table, verdict, **more)
        assert cup.points() == points


def test_before_the_start_players_come_and_go_and_only_the_organiser_decides(site):
    cup = Cup(site, PEOPLE[:3])
    ann, bo, cy = cup.people
    assert ok(ann.post(f"{cup.path}/players"))["player_count"] == 3
    assert problem(ann.post(f"{cup.path}/players", {"player": site.player("di").id})) == (400, "malformed")
    for refused in ann.post(f"{cup.path}/start"), ann.delete(cup.path), ann.delete(f"{cup.path}/players/{bo.id}"):
        assert problem(refused) == (403, "forbidden")
    assert not ok(bo.delete(f"{cup.path}/players/me"))["entered"]
    ok(cup.host.delete(f"{cup.path}/players/{cy.id}"))
    assert problem(cy.post(f"{cup.path}/players")) == (403, "forbidden")
    assert problem(cup.host.post(f"{cup.path}/start")) == (409, "too_few_players")
    assert ok(bo.post(f"{cup.path}/players"))["entered"]
    assert ok(cup.host.delete(cup.path))["status"] == "cancelled"
    assert problem(cup.host.post(f"{cup.path}/start")) == (409, "tournament_not_waiting")


def test_after_the_start_the_organiser_can_steer_nothing(site):
    cup = Cup(site, ["ann", "host"]).start()
    (table,), stored = cup.tables(), site.events_stored()
    for refused in cup.host.delete(cup.path), cup.host.delete(f"{cup.path}/players/{cup.people[0].id}"):
        assert problem(refused) == (409, "tournament_not_waiting")
    assert problem(site.player("late").post(f"{cup.path}/players")) == (409, "tournament_not_waiting")
    for refused in cup.host.delete(table.path), cup.host.put(f"{table.path}/seats/0", {"seat": "bot:random"}):
        assert problem(refused) == (403, "forbidden")
    cup.start()
    assert site.events_stored() == stored


def test_a_player_who_does_not_sit_in_time_ranks_last_and_the_others_play_with_a_bot(site):
    cup = Cup(site, PEOPLE[:3], seats=3, rounds=1, clock={"per_move": 600}, rated=True).start()
    (table,) = cup.tables()
    absent, *present = table.people
    (invitation,) = ok(absent.get("/v1/me/tables"))["items"]
    assert (invitation["invited"], invitation["tournament"]) == (True, cup.id)
    assert invitation["sit_by"] == table.view()["sit_by"] == "2027-01-05T10:10:00.000Z"
    sit(table, *present)
    site.pass_time(599)
    assert site.due() == []
    site.pass_time(1)
    site.work()
    view = table.view()
    assert (view["status"], view["sit_by"], view["rated"]) == ("playing", None, False)
    assert (view["seats"][0]["kind"], view["seats"][0]["departed"]) == ("bot", "walkover")
    assert problem(absent.post(f"{table.path}/seats")) == (409, "table_full")
    assert table.play_out().view()["result"]["ranks"][0] == 3
    assert cup.points()[absent.name] == 0
    assert ok(absent.get(f"{table.path}/audit"))["ok"]


@pytest.mark.parametrize(("sitting", "points"), [(0, [0, 0, 0, 0]), (1, [6, 0, 0, 0])])
def test_a_table_with_at_most_one_person_is_settled_at_once_and_before_it_would_expire(site, sitting, points):
    cup = Cup(site, game="hearts", clock={"per_move": 30 * DAY}).start()
    (table,) = cup.tables()
    sit(table, *table.people[:sitting])
    site.pass_time(14 * DAY)
    site.work()
    assert (table.view()["result"]["reason"], cup.view()["status"]) == ("walkover", "finished")
    assert [cup.points()[person.name] for person in table.people] == points
    assert ok(cup.host.get(f"{table.path}/audit"))["ok"]


def test_declining_is_a_walkover_at_once_which_the_other_player_wins_by_sitting_down(site):
    cup = Cup(site, PEOPLE[:2]).start()
    (table,), (ann, bo) = cup.tables(), cup.people
    ok(ann.delete(f"{table.path}/seats/me"))
    assert [entry["type"] for entry in table.feed()] == ["opened", "declined", "assigned"]
    assert ok(bo.post(f"{table.path}/seats"))["status"] == "finished"
    assert cup.points() == {"ann": 0, "bo": 2}


def test_an_outage_and_a_restore_give_the_time_to_sit_down_back(site):
    cup = Cup(site, PEOPLE[:2], clock={"per_move": 600}).start()
    (table,) = cup.tables()
    site.restart(down_for=3600)
    site.work()
    assert table.view()["sit_by"] == "2027-01-05T11:10:00.000Z"
    site.pass_time(300)
    site.service.operations.recovery.mark_restored()
    assert table.view()["sit_by"] == "2027-01-05T11:15:00.000Z"
    site.pass_time(600)
    site.work()
    assert cup.view()["status"] == "finished"
    assert ok(cup.host.get(f"{table.path}/audit"))["ok"]


def test_withdrawing_gives_up_waiting_seats_and_ends_the_pairings_but_not_a_running_game(site):
    cup = Cup(site, format="swiss", rounds=3).start()
    running, waiting = cup.tables()
    sit(running, *running.people)
    for person in running.people[0], waiting.people[0]:
        ok(person.delete(f"{cup.path}/players/me"))
    assert (running.view()["status"], waiting.view()["seats"][0]["departed"]) == ("playing", "walkover")
    running.resign(running.people[1])
    sit(waiting, waiting.people[1])
    site.work()
    (second,) = cup.tables(round=2)
    assert {*second.people} == {running.people[1], waiting.people[1]}
    ok(second.people[0].delete(f"{cup.path}/players/me"))
    sit(second, second.people[1])
    site.work()
    assert (cup.view()["status"], cup.points()[running.people[0].name]) == ("finished", 2)
    assert site.read_models() == site.rebuilt_read_models()


def test_deleting_an_account_is_a_walkover_and_erases_the_name_of_its_tournaments(site):
    playing, waiting = Cup(site, ["ann", "host"]).start(), Cup(site, ["ann"])
    (table,) = playing.tables()
    assert playing.host.delete("/v1/me").status_code == 204
    site.work()
    assert [seat["departed"] for seat in table.view()["seats"]].count("walkover") == 1
    assert waiting.view()["status"] == "cancelled"
    sit(table, playing.people[0])
    site.work()
    assert (playing.view()["name"], playing.points()) == ("Unnamed tournament", {"ann": 2, "A former player": 0})
    assert not any(b"Spring" in row.state for row in site.service.tables.recorder.select_notifications(1, 100))


def test_a_private_tournament_and_its_tables_are_seen_by_its_players_and_organiser_alone(site):
    cup, stranger = Cup(site, visibility="private"), site.player("stranger")
    assert problem(stranger.get(cup.path)) == (404, "not_found")
    table = cup.start().tables()[0]
    onlooker = next(person for person in cup.people if person not in table.people)
    assert table.view(onlooker)["visibility"] == table.view(cup.host)["visibility"] == "private"
    assert problem(operator(site).get(cup.path)) == (404, "not_found")
    cup.play_out()
    for path in cup.path, f"{cup.path}/record", table.path:
        assert problem(stranger.get(path)) == problem(site.anyone.get(path)) == (404, "not_found")
        ok(operator(site).get(path))
    assert problem(stranger.post(f"{cup.path}/players")) == (404, "not_found")


def test_the_lists_hold_the_public_ones_and_ones_own(site):
    ids = []
    for visibility in "public", "private", "unlisted", "public":
        ids.insert(0, Cup(site, ["ann"] * (visibility == "private"), visibility=visibility).id)
        site.pass_time(1)
    first = ok(site.anyone.get("/v1/tournaments", limit=1))
    rest = ok(site.anyone.get("/v1/tournaments", cursor=first["next"]))
    assert [item["id"] for item in first["items"] + rest["items"]] == [ids[0], ids[3]]
    assert ok(site.anyone.get("/v1/tournaments", status="playing"))["items"] == []
    assert [item["id"] for item in ok(site.player("ann").get("/v1/me/tournaments"))["items"]] == [ids[2]]
    assert [item["id"] for item in ok(site.player("host").get("/v1/me/tournaments"))["items"]] == ids


def test_a_start_that_a_crash_cut_short_is_finished_once_by_two_workers(site):
    cup = Cup(site, format="swiss")
    key, repository = site.service.operations.keys.current(), site.service.use_cases.tournaments.repository
    repository.change(cup.id, lambda state: commands.start(state, cup.host.id, str, key, site.clock()))
    site.restart()
    with Site(site.settings, site.clock) as other:
        for number in 1, 2:
            assert site.due() == [("tournament", (cup.id,))]
            together(*(lambda node=node: node.run("tournament", (cup.id,)) for node in (site, other)))
            assert len(cup.tables()) == len(site.read_models()["listings"]) == 2 * number
            for table in cup.tables(round=number):
                cup.decide(table)
    assert cup.play_out().view()["status"] == "finished"


def test_a_damaged_table_holds_no_round_up_and_scores_as_a_bye(site):
    cup = Cup(site, format="swiss").start()
    damaged, sound = cup.tables()
    cup.decide(sound)
    TAMPERINGS["garbage"](site, damaged.id, 1)
    site.restart()
    site.pass_time(3 * DAY)
    with pytest.raises(Exception, match="cannot be replayed"):
        site.work()
    assert [cup.points()[person.name] for person in damaged.people] == [1, 1]
    view = cup.play_out().view()
    assert (view["status"], [table["damaged"] for table in view["tables"]]) == ("finished", [True, False, False, False])
    assert [row["points"] for row in cup.record()["standings"]] == [row["points"] for row in view["standings"]]
    site.rebuilt_read_models()
    assert cup.view() == view


def test_a_tournament_waits_while_its_game_is_not_installed(site):
    cup = Cup(site)
    with game_hidden("boss"):
        assert problem(cup.host.post(f"{cup.path}/start")) == (503, "game_unavailable")
        assert cup.view()["status"] == "waiting"
    assert len(cup.start().tables()) == 6
    points = cup.play_out().points()
    with game_hidden("boss"):
        site.restart()
        assert cup.points() == points
        site.rebuilt_read_models()
        assert problem(cup.host.get(cup.path)) == (503, "game_unavailable")
    site.restart()
    assert cup.points() == points


@pytest.mark.parametrize(
    ("n", "tampering"),
    [(2, deleted), (3, deleted), (2, TAMPERINGS["garbage"]), (2, edited(lambda row: row.update(player="x")))],
)
def test_the_audit_names_a_damaged_tournament(site, n, tampering):
    cup = Cup(site, PEOPLE[:2])
    cup.view()
    tampering(site, TOURNAMENT_PREFIX + cup.id, n)
    audit = kifu(site, "admin", "audit")
    assert (audit.exit_code, cup.id in audit.output) == (1, True)
    site.rebuilt_read_models()
    assert site.due() == []


def test_a_retry_opens_one_tournament(site):
    host, key = site.player("host"), {"Idempotency-Key": "once"}
    assert ok(host.post("/v1/tournaments", NEW, key)) == ok(host.post("/v1/tournaments", NEW, key))
    for change in {"name": "Other"}, {"rounds": 2}:
        assert problem(host.post("/v1/tournaments", NEW | change, key)) == (409, "idempotency_key_reused")
    assert site.events_stored() == 1


@pytest.mark.parametrize(
    "bad",
    [
        {"name": " "},
        {"name": "a\nb"},
        {"name": "\u202ex"},
        {"name": "x" * 81},
        {"seats": 9},
        {"rounds": 33},
        {"format": "cup"},
    ],
)
def test_bad_terms_are_refused_by_name(site, bad):
    refused = site.player("host").post("/v1/tournaments", NEW | bad)
    assert (problem(refused), refused.json["errors"].keys()) == ((400, "malformed"), bad.keys())


def test_entries_stop_at_the_capacity(site):
    cup = Cup(site, [f"player {letter}" for letter in "abcdefghijkmnopqr"], rounds=32)
    assert cup.view()["capacity"] == 17
    assert problem(site.player("late").post(f"{cup.path}/players")) == (409, "tournament_full")


def test_an_organiser_has_a_quota_and_the_tables_use_nobodys(settings):
    with Site(settings, rate_limits=True) as site:
        cup = Cup(site).start()
        sit(cup.tables()[0], cup.tables()[0].people[0])
        assert [site.service.read_models.listings.unfinished(one.id) for one in (cup.host, *cup.people)] == [{}] * 5
        for _ in range(limits.OWN_TOURNAMENTS.allowed - 1):
            ok(cup.host.post("/v1/tournaments", NEW))
        assert problem(cup.host.post("/v1/tournaments", NEW)) == (429, "rate_limited")
