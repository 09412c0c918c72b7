import pytest
from standardwebhooks import Webhook

from domain.canonical import SECOND, stamp
from domain.games import GAMES
from service.storage.clock import SystemClock
from tests.support.clock import TestClock
from tests.support.site import PEOPLE, Site, ok
from tests.workers.notices.kit import DAY, HOUR, after, invite_ann, register, rows, start_for_two, switch


def test_a_turn_is_signed_as_the_reference_library_expects(settings, receiver):
    with Site(settings, TestClock(stamp(SystemClock().now())), webhook_addresses="any") as site:
        hook, table, ann = register(site, receiver), start_for_two(site), site.player("ann")
        site.work()
        decision = table.view(ann)["decision"]
    (turn,) = receiver.received
    about = {"table": table.id, "game": "outlaws", "player": ann.id, "seat": 0}
    assert Webhook(hook["secret"]).verify(turn.body, turn.headers) == {
        "type": "table.turn",
        "timestamp": stamp(site.clock()),
        "data": about | {"decision": decision["id"], "deadline": decision["deadline"]},
    }


def test_an_invitation_is_told_to_the_guest_once_and_not_to_the_host(site, receiver):
    register(site, receiver), register(site, receiver, "bo")
    table = site.open(["bo", "ann", "cy", "di"])
    site.work()
    ok(site.player("cy").post(f"{table.path}/seats"))
    site.work()
    (invitation,) = receiver.received
    assert invitation.json["type"] == "table.invitation"
    about = {"table": table.id, "game": "hearts", "player": site.player("ann").id, "seat": 1}
    assert invitation.json["data"] == about | {"creator": site.player("bo").id}


def test_the_end_of_a_game_comes_with_its_result(site, receiver):
    register(site, receiver)
    table = start_for_two(site).resign(site.player("bo"))
    site.work()
    assert receiver.events == ["ended"]
    assert receiver.received[0].json["data"]["result"] == table.view()["result"]


def test_a_cancelled_table_ends_for_its_guests(site, receiver):
    register(site, receiver, events=["ended"])
    ok(site.player("bo").delete(invite_ann(site).path))
    site.work()
    assert [(got.json["data"]["status"], got.json["data"]["result"]) for got in receiver.received] == [
        ("cancelled", None)
    ]


def test_another_seats_move_does_not_repeat_a_turn(site, receiver):
    register(site, receiver)
    table = site.start()
    site.work()
    ok(table.move(site.player("bo")))
    site.work()
    assert receiver.events == ["turn"]


@pytest.mark.parametrize(
    ("clock", "quiet_for"),
    [({"per_move": 4 * HOUR}, 3 * HOUR), ({"per_move": 20 * DAY}, 19 * DAY), ({"bank": 400}, 300)],
)
def test_a_reminder_comes_once_with_a_quarter_of_the_time_left_or_a_day(site, receiver, clock, quiet_for):
    register(site, receiver)
    start_for_two(site, clock=clock)
    after(site, quiet_for - 1)
    assert receiver.events == ["turn"]
    after(site, 1), after(site, 10)
    assert receiver.events == ["turn", "deadline_near"]


def test_an_outage_puts_a_reminder_off_with_its_deadline(site, receiver):
    register(site, receiver, events=["deadline_near"])
    start_for_two(site, clock={"per_move": 4 * HOUR})
    deadline = site.clock() + (2 * DAY + 4 * HOUR) * SECOND
    site.restart(down_for=2 * DAY)
    (before_the_extension,) = [task for task in site.due() if task[0] == "webhook"]
    site.run(*before_the_extension)
    after(site, 3 * HOUR - 1)
    assert receiver.received == []
    after(site, 1)
    assert [got.json["data"]["deadline"] for got in receiver.received] == [stamp(deadline)]


def test_a_move_clears_its_reminder_away(site, receiver):
    register(site, receiver)
    table = start_for_two(site)
    site.work()
    assert rows(site, "deliveries") == 1
    ok(table.move(site.player("ann")))
    site.work()
    assert rows(site, "deliveries") == 0


def test_a_turn_that_is_taken_while_its_task_is_queued_is_not_sent(site, receiver):
    register(site, receiver)
    table = start_for_two(site)
    (queued,) = site.due()
    ok(table.move(site.player("ann")))
    site.run(*queued)
    assert receiver.received == []


def test_a_new_webhook_gets_nothing_from_before_but_reminders_of_open_decisions(site, receiver):
    register(site, receiver, "cy")
    invite_ann(site), start_for_two(site).resign(site.player("bo")), start_for_two(site, clock={"per_move": 4 * HOUR})
    register(site, receiver)
    site.work()
    assert receiver.received == []
    after(site, 3 * HOUR)
    assert receiver.events == ["deadline_near"]


def test_switching_back_on_brings_reminders_and_not_what_was_missed(site, receiver):
    hook = register(site, receiver)
    ok(switch(site, hook, on=False))
    invite_ann(site), start_for_two(site, clock={"per_move": 4 * HOUR})
    site.work()
    ok(switch(site, hook, on=True))
    after(site, 3 * HOUR)
    ok(switch(site, hook, on=True))
    site.work()
    assert receiver.events == ["deadline_near"]


def test_neither_a_rebuild_nor_a_restart_sends_anything_again(site, receiver):
    register(site, receiver)
    invite_ann(site), start_for_two(site).resign(site.player("bo"))
    site.work()
    site.rebuilt_read_models(), site.restart(), site.work()
    assert sorted(receiver.events) == ["ended", "invitation"]


def test_the_log_is_not_followed_while_nobody_has_a_webhook(site, receiver):
    follower = site.service.background.followers[1]
    start_for_two(site), site.work()
    assert follower.position() == 0
    register(site, receiver), site.work()
    assert follower.position() == follower.log_end()


@pytest.mark.parametrize("game", GAMES)
def test_every_decision_of_a_game_is_told_with_nothing_that_a_spectator_lacks(site, receiver, game):
    register(site, receiver)
    table = site.start(PEOPLE[: GAMES[game].seat_counts[0]], game)
    for _ in range(12):
        site.work(), table.step()
    site.work()
    ann, moves = site.player("ann").id, table.feed()
    asked = {entry["decision"] for entry in moves if entry["type"] == "moved" and entry["seat"] == 0}
    assert asked <= {got.json["data"]["decision"] for got in receiver.received}
    assert len(set(receiver.ids)) == len(receiver.ids) > 0
    for data in (got.json["data"] for got in receiver.received):
        decision = data.pop("decision")
        (public,) = [seat for seat in table.view(at=decision)["waiting_for"] if seat["seat"] == 0]
        assert data == {"table": table.id, "game": game, "player": ann, **public}
