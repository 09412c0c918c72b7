import json

import pytest
from eventsourcing.persistence import OperationalError

from domain.audit import audit
from domain.store.repository import TableRepository
from tests.support.short_games import ONE_HAND
from tests.support.site import Site, ok, problem, together


@pytest.fixture
def table(site):
    return site.start(options=ONE_HAND)


def test_a_move_gets_a_receipt_that_proves_it_and_the_new_view(site, table):
    ann = table.people[0]
    move = table.some_move(ann)
    answer = ok(table.move(ann, move))
    assert answer["receipt"]["move"] == {"seat": 0, **move}
    assert answer["view"] == table.view(ann)
    assert (answer["view"]["decision"], answer["view"]["state"]["passed"]) == (None, move["action"]["cards"])
    keys = [key["key"] for key in ok(site.anyone.get("/v1/keys"))["items"]]
    assert audit(table.play_out().record(), [answer["receipt"], answer["view"]["receipt"]], keys).ok


def test_one_accepted_action_is_one_stored_event_under_a_fixed_topic(site, table):
    before = site.events_stored()
    ok(table.move(table.people[0]))
    stored = site.service.tables.recorder.select_events(table.id)
    assert site.events_stored() == before + 1
    assert [event.topic for event in stored] == ["table.opened", *["table.joined"] * 4, "table.started", "table.moved"]


def test_four_passes_posted_at_the_same_instant_are_all_accepted_through_any_process(site, settings, table):
    with Site(settings, site.clock) as other:
        senders = [person.on([site, other][seat % 2]) for seat, person in enumerate(table.people)]
        moves = [table.some_move(sender) for sender in senders]
        answers = together(*[lambda s=s, m=m: table.move(s, m) for s, m in zip(senders, moves, strict=True)])
        assert sorted(ok(answer)["receipt"]["n"] for answer in answers) == [7, 8, 9, 10]
        assert [table.view(sender)["state"]["phase"] for sender in senders] == ["playing"] * 4


def test_a_retry_gets_the_first_receipt_at_once_after_a_restart_and_after_the_end(site, table):
    ann = table.people[0]
    move = table.some_move(ann)
    receipts = [ok(answer)["receipt"] for answer in together(*[lambda: table.move(ann, move)] * 4)]
    assert table.view()["n"] == 7
    site.restart()
    table.play_out()
    stored = site.events_stored()
    retyped = {"type": "PASS", "cards": [card.lower().replace("t", "10") for card in move["action"]["cards"][::-1]]}
    late = ok(table.move(ann, move | {"action": retyped}))
    assert receipts == [late["receipt"]] * 4
    assert (late["view"]["status"], site.events_stored()) == ("finished", stored)


def test_another_action_for_a_closed_decision_is_told_what_closed_it(table):
    ann = table.people[0]
    decision = table.view(ann)["decision"]
    first, second = ({"decision": decision["id"], "action": action} for action in decision["legal"][:2])
    n = ok(table.move(ann, first))["receipt"]["n"]
    for _ in range(2):
        answer = table.move(ann, second)
        assert (problem(answer), answer.json["n"], answer.json["by"]) == ((409, "decision_closed"), n, "player")
        table.play_out()


def test_each_refusal_has_its_status_and_code_and_stores_nothing(site, table):
    for person in table.people:
        ok(table.move(person))
    leader = table.people[table.view()["waiting_for"][0]["seat"]]
    other = next(person for person in table.people if person is not leader)
    view, stored = table.view(leader), site.events_stored()
    decision, hand = view["decision"]["id"], view["state"]["hand"]
    lead = {"type": "play", "card": "2C"}
    cases = [
        (site.anyone, decision, lead, (401, "unauthenticated")),
        (site.player("stranger"), decision, lead, (403, "not_seated")),
        (other, decision, lead, (409, "not_your_turn")),
        *[(leader, wrong, lead, (409, "not_your_turn")) for wrong in (0, 1, decision + 1, 2**31 - 1)],
        *[(leader, wrong, lead, (400, "malformed")) for wrong in (-1, "10", None, 2**63)],
        (leader, decision, {"type": "pass", "cards": hand[:3]}, (422, "wrong_phase")),
        (leader, decision, {"type": "play", "card": hand[1]}, (422, "must_lead_two_of_clubs")),
        *[(leader, decision, action, (400, "malformed")) for action in (lead | {"x": 1}, {"type": []}, {}, "2C", None)],
    ]
    for person, asked, action, refusal in cases:
        assert problem(table.move(person, {"decision": asked, "action": action})) == refusal
    assert (table.view(leader), site.events_stored()) == (view, stored)


def test_no_move_is_taken_before_the_start_or_after_a_resignation_ends_the_game(site):
    table = site.open(["ann", "bo"], "outlaws")
    ann, bo = table.people
    ok(ann.post(f"{table.path}/seats"))
    assert problem(table.move(ann, {"decision": 1, "action": {"type": "shoot"}})) == (409, "table_not_playing")
    assert problem(ann.post(f"{table.path}/resign")) == (409, "table_not_playing")
    ok(bo.post(f"{table.path}/seats"))
    move = table.some_move(ann)
    table.resign(bo, bo)
    assert problem(table.move(ann, move)) == problem(ann.post(f"{table.path}/resign")) == (409, "table_not_playing")


class FailingOnce:
    """A recorder whose next write fails, before or after it has reached the disk."""

    def __init__(self, events, *, stored):
        self.events, self.real, self.stored = events, events.recorder, stored
        events.recorder = self

    def __getattr__(self, name):
        return getattr(self.real, name)

    def insert_events(self, stored_events, **more):
        self.events.recorder = self.real
        if self.stored:
            self.real.insert_events(stored_events, **more)
        raise OperationalError("the connection was lost")


@pytest.mark.parametrize("stored", [False, True])
def test_after_a_failed_write_every_view_equals_a_fresh_replays_and_the_retry_counts_once(site, table, stored):
    ann, tables = table.people[0], site.service.tables
    move = table.some_move(ann)
    FailingOnce(tables.events, stored=stored)
    answer = table.move(ann, move)
    assert (problem(answer), answer.headers["Retry-After"]) == ((503, "busy"), "2")
    assert table.view(ann)["n"] == 6 + stored
    assert tables.get(table.id) == TableRepository(tables.events).get(table.id)
    assert ok(table.move(ann, move))["receipt"]["n"] == table.view()["n"] == 7


def test_a_process_never_refuses_a_move_on_a_stale_cached_table(site, settings, table):
    with Site(settings, site.clock) as other:
        for turn in range(12):
            seat = table.view(table.people[0].on(other))["waiting_for"][0]["seat"]
            move = table.some_move(table.people[seat].on(other))
            ok(table.move(table.people[seat].on(site if turn % 3 == 2 else other), move))
        assert json.dumps(table.view()) == json.dumps(table.view(other.anyone))
