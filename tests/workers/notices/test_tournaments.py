from tests.support.site import ok
from tests.support.tournaments import Cup, sit
from tests.workers.notices.kit import HOUR, after, invite_ann, register, soon


def test_each_player_is_told_by_when_to_sit_down_and_the_organiser_only_of_their_own_tables(site, phone):
    phone.subscribe(site.player("host"))
    Cup(site, ["ann", "bo"]).start().play_out()
    Cup(site, ["ann", "host"], clock={"per_move": 36_000}).start()
    soon(site)
    assert [message["body"] for message in phone.messages] == [
        "Take your seat for a tournament game of The Boss, or lose it. You have 9 hours, until Tue 5 Jan 20:00 UTC."
    ]


def test_an_absent_player_is_reminded_and_then_told_of_the_walkover(site, phone):
    phone.subscribe(site.player("ann"))
    (table,) = Cup(site, ["ann", "bo"], clock={"per_move": 20 * HOUR}).start().tables()
    soon(site), after(site, 15 * HOUR), after(site, 5 * HOUR)
    soon(site)
    told = [message for message in phone.messages if message["table"] == table.id]
    assert [message["type"] for message in told] == ["table.invitation", "table.deadline_near", "table.walkover"]
    assert "or lose it. You have 4 hours" in told[1]["body"]
    assert told[2]["body"] == "You did not sit down in time for a tournament game of The Boss, so you rank last in it."


def test_the_notice_of_a_walkover_outlasts_later_entries(site, phone):
    phone.subscribe(site.player("ann"))
    cup = Cup(site, ["ann", "bo", "cy"], seats=3, rounds=1, clock={"per_move": HOUR}).start()
    (table,) = cup.tables()
    sit(table, *cup.people[1:])
    after(site, HOUR + 1)
    table.resign(cup.people[1]), invite_ann(site), soon(site)
    assert [message["type"] for message in phone.messages].count("table.walkover") == 1


def test_a_player_who_sits_down_or_declines_gets_no_reminder_and_no_walkover(site, receiver):
    register(site, receiver, events=["deadline_near", "walkover"])
    cup = Cup(site, ["ann", "bo"], rounds=3, clock={"per_move": 20 * HOUR}).start()
    (taken, declined, missed), ann = cup.tables(), cup.people[0]
    sit(taken, ann)
    ok(ann.delete(f"{declined.path}/seats/me"))
    after(site, 15 * HOUR), after(site, 6 * HOUR)
    assert [(got.json["type"], got.json["data"]["table"]) for got in receiver.received] == [
        ("table.deadline_near", missed.id),
        ("table.walkover", missed.id),
    ]
    assert receiver.received[0].json["data"]["decision"] is None
