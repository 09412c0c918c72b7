import pytest


@pytest.mark.parametrize(("group", "command"), [([], "verify"), (["admin"], "audit")])
def test_no_summary_in_a_list_of_commands_is_cut_short(kifu, group, command):
    listed = kifu(*group, "--help").stdout.partition("Commands:")[2]
    assert f"\n  {command} " in listed
    assert "..." not in listed


@pytest.mark.parametrize(("game", "seats"), [("hearts", "4 seats"), ("boss", "2 to 4 seats")])
def test_a_wrong_number_of_seats_is_answered_with_the_games_own(kifu, game, seats):
    assert f"{game} is for {seats}." in kifu("check-game", game, "--seats", 9).stderr
    assert f"takes {seats}, not 9." in kifu("arena", game, "basic", "--seats", 9).stderr
