from tests.support.tournaments import Cup
from tests.workers.notices.kit import soon


def test_each_player_is_told_by_when_to_sit_down_and_the_organiser_only_of_their_own_tables(site, phone):
    phone.subscribe(site.player("host"))
    Cup(site, ["ann", "bo"]).start().play_out()
    Cup(site, ["ann", "host"], clock={"per_move": 36_000}).start()
    soon(site)
    assert [message["body"] for message in phone.messages] == [
        "Take your seat for a tournament game of The Boss, or lose it. You have 9 hours, until Tue 5 Jan 20:00 UTC."
    ]
