"""Which notices a person gets, and when. Push stands for every channel that people read."""

import pytest

from domain.canonical import SECOND, stamp
from tests.support.disputes import overrule
from tests.support.site import next_event, ok, problem
from tests.workers.notices.kit import DAY, HOUR, after, invite_ann, mark_shown, register, soon, start_for_two

VACATION = "/v1/me/vacation"


@pytest.fixture
def ann(site, phone):
    phone.subscribe(site.player("ann"))
    return site.player("ann")


def take_days_off(player, days):
    ok(player.put(VACATION, {"until": stamp(player.site.clock() + days * DAY * SECOND)}))


def test_a_game_is_told_from_its_invitation_to_its_ruling_and_rematch(site, phone, ann):
    table, bo = invite_ann(site), site.player("bo")
    soon(site)
    ok(ann.post(f"{table.path}/seats")), soon(site)
    ok(bo.post(f"{table.path}/seats")), soon(site)
    after(site, 54 * HOUR)
    table.resign(bo), soon(site)
    overrule(table, "void"), soon(site)
    ok(bo.post(f"{table.path}/rematch")), soon(site)
    assert [message["body"].partition(" You have")[0] for message in phone.messages] == [
        "bo invites you to a game of Outlaws.",
        "Your game of Outlaws with bo has started.",
        "Your turn in Outlaws with bo.",
        "Time is running out in Outlaws with bo.",
        "Your game of Outlaws with bo is over. You won.",
        "An operator has ruled your game of Outlaws void.",
        "bo offers you a rematch of Outlaws.",
    ]
    assert len(set(phone.ids)) == 7


def test_a_webhook_gets_starts_and_rulings_only_if_it_asks(site, receiver):
    register(site, receiver), register(site, receiver, events=["started", "ruled"])
    table = start_for_two(site)
    site.work(), table.resign(site.player("bo"))
    overrule(table, "stands"), site.work()
    assert sorted(receiver.events) == ["ended", "ruled", "started", "turn"]
    (ruled,) = [got.json["data"] for got in receiver.received if got.json["type"] == "table.ruled"]
    about = {"table": table.id, "game": "outlaws", "player": site.player("ann").id, "seat": 0}
    assert ruled == about | {"verdict": "stands", "result": None}


def test_a_seat_that_is_kept_later_is_an_invitation_each_time(site, phone, ann):
    table, bo = site.open(["bo", "open"], "outlaws"), site.player("bo")
    after(site, DAY)
    for _ in range(2):
        ok(bo.put(f"{table.path}/seats/1", {"seat": "@ann"})), soon(site)
        ok(ann.delete(f"{table.path}/seats/me")), soon(site)
    assert (phone.events, len(set(phone.ids))) == (["invitation"] * 2, 2)


def test_a_rematch_says_so_but_not_to_someone_who_is_invited_to_it_later(site, phone, ann, receiver):
    register(site, receiver, "cy")
    bo, cy = site.player("bo"), site.player("cy")
    last = site.start(["bo", "cy"], "outlaws").resign(bo)
    rematch = ok(bo.post(f"{last.path}/rematch"))["id"]
    soon(site)
    assert [got.json["data"]["rematch"] for got in receiver.received if got.json["data"]["table"] == rematch] == [True]
    ok(cy.delete(f"/v1/tables/{rematch}/seats/me"))
    ok(bo.put(f"/v1/tables/{rematch}/seats/1", {"seat": "@ann"})), soon(site)
    assert [message["body"] for message in phone.messages] == ["bo invites you to a game of Outlaws."]


def test_a_creator_is_told_of_a_declined_seat_and_a_program_only_if_it_asks(site, phone, ann, receiver):
    register(site, receiver), register(site, receiver, events=["declined"])
    table, bo = site.open(["ann", "bo"], "outlaws"), site.player("bo")
    ok(bo.delete(f"{table.path}/seats/me")), soon(site), after(site, DAY)
    assert [message["body"] for message in phone.messages] == [
        "bo will not play at your table of Outlaws. Fill the seat, or cancel the table."
    ]
    about = {"table": table.id, "game": "outlaws", "player": ann.id, "seat": None}
    assert [got.json["data"] for got in receiver.received] == [about | {"closed_seat": 1, "declined_by": bo.id}]


@pytest.mark.parametrize("why", ["the seat was filled", "it was shown", "it was the creator's own"])
def test_a_creator_who_knows_is_not_told_of_a_declined_seat(site, phone, ann, why):
    table = site.open(["ann", "bo"], "outlaws")
    ok(site.player("ann" if "own" in why else "bo").delete(f"{table.path}/seats/me")), site.work()
    if "filled" in why:
        ok(ann.put(f"{table.path}/seats/1", {"seat": "open"}))
    elif "shown" in why:
        mark_shown(table, ann)
    soon(site)
    assert phone.events == []


def test_a_start_is_told_to_a_device_that_subscribed_while_the_table_waited(site, phone):
    table, ann = site.open(["ann", "open"], "outlaws"), site.player("ann")
    ok(ann.post(f"{table.path}/seats"))
    phone.subscribe(ann), after(site, HOUR)
    ok(ann.put(f"{table.path}/seats/1", {"seat": "bot:basic"})), soon(site)
    assert phone.events == ["started", "turn"]


def test_an_ending_says_when_nobody_won(site, phone, ann, receiver):
    register(site, receiver, events=["ended"])
    start_for_two(site, clock={"per_move": 60, "on_timeout": "forfeit"})
    soon(site), soon(site)
    assert phone.messages[-1]["body"] == "Your game of Outlaws with bo is over. Nobody won, because everyone left."
    assert receiver.received[0].json["data"]["abandoned"] is True


def test_an_open_stream_a_long_poll_and_a_fetched_view_hold_nothing_back(site, phone, ann):
    polling = site.waiting(lambda: ann.get("/v1/me/tables", turn="mine", wait=60))
    table = start_for_two(site)
    with ann.stream(table.path) as stream:
        assert next_event(stream)["decision"] == table.view(ann)["decision"]
        assert ok(polling.result())["items"]
        soon(site)
    assert phone.events == ["started", "turn"]


def test_having_been_shown_a_decision_holds_back_its_notice_but_not_its_reminder_nor_a_webhook(
    site, phone, ann, receiver
):
    register(site, receiver)
    mark_shown(start_for_two(site), ann), soon(site)
    assert (phone.events, receiver.events) == ([], ["turn"])
    after(site, 54 * HOUR)
    assert phone.events == ["deadline_near"]


def test_having_looked_a_moment_before_or_at_another_table_holds_nothing_back(site, phone, ann):
    table, other = site.start(), start_for_two(site)
    ok(table.move(ann))
    seen = table.view(ann)["n"]
    while not table.view(ann)["decision"]:
        table.step()
    assert ann.put(f"{table.path}/shown", {"n": seen}).status_code == 204
    mark_shown(table, site.player("bo")), mark_shown(other, ann), soon(site)
    assert [(message["type"], message["table"]) for message in phone.messages] == [("table.turn", table.id)]


def test_having_been_shown_the_waiting_table_does_not_hold_back_its_start(site, phone, ann):
    table = site.open(["ann", "bo"], "outlaws")
    seen = ok(ann.post(f"{table.path}/seats"))["n"]
    ok(site.player("bo").post(f"{table.path}/seats"))
    assert ann.put(f"{table.path}/shown", {"n": seen}).status_code == 204
    soon(site)
    assert phone.events == ["started", "turn"]


def test_a_view_that_does_not_exist_or_may_not_be_seen_cannot_be_shown(site, ann):
    table = start_for_two(site, visibility="private")
    assert problem(ann.put(f"{table.path}/shown", {"n": 99})) == (400, "malformed")
    assert problem(site.player("cy").put(f"{table.path}/shown", {"n": 1})) == (404, "not_found")


def test_a_decision_that_a_plan_answers_causes_no_notice(site, phone, ann, receiver):
    register(site, receiver)
    table = site.start()
    ok(table.move(ann))
    any_card = [{"type": "play", "card": rank + suit} for rank in "23456789TJQKA" for suit in "CDSH"]
    ok(ann.put(f"{table.path}/plan", {"steps": [any_card]}))
    while not (planned := [entry for entry in table.feed() if entry.get("by") == "plan"]):
        soon(site), table.step()
    soon(site)
    still_open = [table.view(ann)["decision"]["id"]] if table.view(ann)["decision"] else []
    assert [got.json["data"]["decision"] for got in receiver.received] == still_open
    assert (len(planned), phone.events) == (1, ["turn"] * len(still_open))


def test_a_reminder_follows_a_deadline_that_time_off_moves_later_and_then_earlier(site, phone, ann):
    table = start_for_two(site)
    ok(table.move(site.player("bo"))), soon(site)
    take_days_off(ann, 10), after(site, 4 * DAY)
    ok(ann.delete(VACATION)), after(site, 54 * HOUR - 62)
    assert "deadline_near" not in phone.events
    after(site, 1)
    assert phone.events[-1] == "deadline_near"


def test_time_off_after_a_reminder_brings_another_for_the_new_deadline(site, phone, ann):
    table = start_for_two(site)
    ok(table.move(site.player("bo"))), after(site, 54 * HOUR)
    take_days_off(ann, 10), after(site, 10 * DAY - 1)
    assert phone.events.count("deadline_near") == 1
    after(site, 1), after(site, HOUR)
    assert (phone.events.count("deadline_near"), len(set(phone.ids))) == (2, len(phone.ids))


def test_notices_are_the_same_whatever_the_hidden_cards_and_another_seats_secret_move(site, phone, ann):
    tables = [site.start(), site.start()]
    assert tables[0].view(ann)["state"] != tables[1].view(ann)["state"]
    for table in tables:
        ok(table.move(site.player("bo")))
    soon(site)
    first, second = (
        [str(message | {"id": ""}).replace(table.id, "") for message in phone.messages if message["table"] == table.id]
        for table in tables
    )
    assert (first, len(first)) == (second, 2)
