"""The tournament can play The Boss with each of its numbers of seats."""

from click.testing import CliRunner

from benchmarks.tournament.__main__ import main


def test_a_match_is_played_with_the_seats_asked_for():
    output = CliRunner().invoke(main, ["boss-basic", "--deals", "1", "--seats", "4"]).stdout
    assert "boss-basic: 1 deals in 4 seatings" in output


def test_a_number_of_seats_that_one_game_lacks_is_refused_before_any_match_is_played():
    refused = CliRunner().invoke(main, ["boss-basic", "hearts-basic", "--deals", "1", "--seats", "3"])
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "Hearts is not played with 3 seats." in refused.stderr
