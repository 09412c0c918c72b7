import pytest

from domain.audit import audit
from domain.table.plans import MOST_ACTIONS, MOST_STEPS
from tests.support.signing import PlayerKey
from tests.support.site import Site, ok, problem

NO_PLAN = {"steps": [], "forced": False}
DECK = [{"type": "play", "card": rank + suit} for suit in "CDHS" for rank in "23456789TJQKA"]
THREE_DAYS = 3 * 86_400


def after_passing(site):
    """Returns a hand of Hearts before its first card, and its players in the order in which they play to that trick."""
    table = site.start(options={"start_score": 1})
    for _ in range(4):
        table.step()
    leader = table.view()["waiting_for"][0]["seat"]
    return table, table.people[leader:] + table.people[:leader]


def plan(table, person, steps=(), **more):
    return person.put(f"{table.path}/plan", {"steps": list(steps), **more})


def left(table, person):
    return ok(person.get(f"{table.path}/plan"))


def moves(table, person=None):
    return [entry for entry in table.feed(person) if entry["type"] == "moved"][4:]


def not_held(table, person):
    return next(action for action in DECK if action["card"] not in table.view(person)["state"]["hand"])


def test_plans_answer_in_the_write_that_asks_them(site):
    table, (first, second, third, fourth) = after_passing(site)
    for person in (second, third):
        assert ok(plan(table, person, [DECK, DECK])) == {"steps": [DECK, DECK], "forced": False}
    answer = ok(table.move(first))
    assert [entry["by"] for entry in moves(table)] == ["player", "plan", "plan"]
    assert answer["view"]["waiting_for"][0]["seat"] == table.view(fourth)["you"]
    assert answer["receipt"]["n"] == answer["view"]["n"] - 2
    assert left(table, second)["steps"] == [DECK]


def test_the_first_legal_action_of_a_step_is_played_and_at_once_if_it_is_your_turn(site):
    table, (first, second, *_) = after_passing(site)
    table.move(first)
    legal = table.view(second)["decision"]["legal"]
    assert ok(plan(table, second, [[not_held(table, second), *reversed(legal)]])) == NO_PLAN
    assert moves(table, second)[-1]["action"] == legal[-1]


def test_with_no_legal_action_the_steps_are_dropped_for_good(site):
    table, (first, second, *_) = after_passing(site)
    ok(plan(table, second, [[not_held(table, second)], DECK]))
    table.move(first)
    site.work()
    assert table.view(second)["decision"]
    assert left(table, second) == NO_PLAN
    table.play_out()
    assert {entry["by"] for entry in moves(table)} == {"player"}


def test_forced_plays_exactly_the_decisions_with_one_legal_action(site):
    table, people = after_passing(site)
    for person in people:
        ok(plan(table, person, forced=True))
    table.play_out()
    for entry in moves(table):
        legal = table.view(at=entry["n"] - 1, seat=entry["seat"])["decision"]["legal"]
        assert (entry["by"] == "plan") == (len(legal) == 1)
    assert audit(table.record()).ok
    site.work()
    assert site.service.use_cases.plans.plans.read(site.service.tables.get(table.id)) == {}


def test_a_withdrawn_plan_is_not_played(site):
    table, (first, second, *_) = after_passing(site)
    ok(plan(table, second, [DECK], forced=True))
    assert ok(second.delete(f"{table.path}/plan")) == left(table, second) == NO_PLAN
    table.move(first)
    site.work()
    assert len(moves(table)) == 1


def test_nobody_else_can_tell_that_a_plan_is_set_or_what_it_held(site):
    table, (first, second, third, _) = after_passing(site)

    def all_seen():
        lists = [ok(third.get(path)) for path in ("/v1/me/tables", "/v1/me/changes", f"{table.path}/plan")]
        return table.view(third), table.feed(third), table.view(), lists

    before = all_seen()
    ok(plan(table, second, [DECK, DECK]))
    assert all_seen() == before
    table.move(first)
    assert moves(table, second)[-1]["plan"]["steps"] == [DECK, DECK]
    assert moves(table, second)[-1]["step"] == 0
    for other in (third, None):
        assert not {"plan", "step", "action"} & moves(table, other)[-1].keys()
    assert problem(site.player("stranger").get(f"{table.path}/plan")) == (403, "not_seated")


def test_a_plan_survives_a_restart(site):
    table, (first, second, *_) = after_passing(site)
    ok(plan(table, second, [DECK]))
    site.restart()
    table.move(first)
    assert moves(table)[-1]["by"] == "plan"


def test_the_sweep_plays_a_plan_that_the_node_of_the_move_did_not_know_of(site):
    table, (first, second, *_) = after_passing(site)
    with Site(site.settings, site.clock) as other:
        ok(plan(table, second.on(other), [DECK]))
    table.move(first)
    assert len(moves(table)) == 1
    site.work()
    assert moves(table)[-1]["by"] == "plan"


def test_a_plans_move_does_not_reset_the_count_of_timeouts(site):
    table, (first, *_) = after_passing(site)
    site.pass_time(THREE_DAYS)
    site.work()
    ok(plan(table, first, [DECK]))
    while not any(entry["by"] == "plan" for entry in moves(table)):
        table.step()
    view = table.view(first)
    assert view["seats"][view["you"]]["timeouts"] == 1


def test_a_request_that_names_its_view_is_played_once_however_often_it_is_sent(site):
    table, (first, *_) = after_passing(site)
    seen = table.view()["n"]
    for _ in range(2):
        assert ok(plan(table, first, [DECK, DECK], seen=seen))["steps"] == [DECK]
    assert problem(plan(table, first, [DECK], seen=seen)) == (409, "decision_closed")
    ok(first.delete(f"{table.path}/plan"))
    assert ok(plan(table, first, [DECK, DECK], seen=seen)) == NO_PLAN
    assert len(moves(table)) == 1


def test_a_request_that_arrives_again_does_not_bring_back_a_plan_that_was_replaced(site):
    table, (first, second, third, _) = after_passing(site)
    replaced = {"steps": [DECK], "forced": True, "seen": table.view()["n"]}
    ok(plan(table, third, **replaced))
    table.move(first)
    meant = ok(plan(table, third, [[not_held(table, third)]], seen=table.view()["n"]))
    assert problem(plan(table, third, **replaced)) == (409, "decision_closed")
    assert left(table, third) == meant
    table.move(second)
    assert len(moves(table)) == 2


def test_a_move_for_a_decision_that_your_plan_answered_says_so(site):
    table, (first, *_) = after_passing(site)
    move = table.some_move(first)
    ok(plan(table, first, [DECK]))
    refusal = table.move(first, move)
    assert (problem(refusal), refusal.json["by"]) == ((409, "decision_closed"), "plan")


def test_a_restore_ends_every_plan_since_it_may_have_been_withdrawn(site):
    table, (first, second, *_) = after_passing(site)
    ok(plan(table, second, [DECK], forced=True))
    site.service.tables.mark_restored(table.id)
    assert left(table, second) == NO_PLAN
    table.move(first)
    assert len(moves(table)) == 1


def test_a_signed_plan_must_be_signed_as_it_is_stored(site):
    table, (_, second, *_) = after_passing(site)
    view, key = table.view(second), PlayerKey("bo")

    def signed(steps, forced=False):
        return key.sign(view["receipt"], view["you"], type="plan", steps=steps, forced=forced)

    typed = [[{"type": "PLAY", "card": "2d"}]]
    for steps, signature in ((typed, signed(typed)), ([DECK], signed([DECK], True)), ([DECK], "x")):
        assert list(plan(table, second, steps, signed=signature).json["errors"]) == ["signed"]
    assert left(table, second) == NO_PLAN
    assert ok(plan(table, second, [DECK], signed=signed([DECK])))["steps"] == [DECK]
    assert ok(plan(table, second, typed))["steps"] == [[{"type": "play", "card": "2D"}]]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"steps": [DECK[:1]] * (MOST_STEPS + 1)}, "steps"),
        ({"steps": [DECK[:1] * (MOST_ACTIONS + 1)]}, "steps"),
        ({"steps": [[]]}, "steps"),
        ({"steps": DECK[:1]}, "steps.0"),
        ({"steps": [DECK, [{"type": "play", "card": "1X"}]]}, "steps.1.0.card"),
        ({"steps": [[None]]}, "steps.0.0"),
        ({"steps": [DECK], "seen": 999}, "seen"),
    ],
)
def test_a_bad_plan_is_refused_and_leaves_the_last_one(site, body, field):
    table, (_, second, *_) = after_passing(site)
    ok(plan(table, second, [DECK]))
    refusal = second.put(f"{table.path}/plan", body)
    assert (problem(refusal), list(refusal.json["errors"])) == ((400, "malformed"), [field])
    assert left(table, second)["steps"] == [DECK]


def test_only_someone_who_is_playing_can_plan(site):
    waiting = site.open(["ann", "bo", "cy", "open"])
    ok(waiting.people[0].post(f"{waiting.path}/seats"))
    assert problem(plan(waiting, waiting.people[0], [DECK])) == (409, "table_not_playing")
    table, (first, second, *_) = after_passing(site)
    ok(plan(table, second, [DECK]))
    table.resign(second).move(first)
    assert problem(plan(table, second, [DECK])) == (409, "not_your_turn")
    assert len(moves(table)) == 1
