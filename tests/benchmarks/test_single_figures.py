from benchmarks import postgres_log, ratings, verify
from benchmarks.rig.servers import Postgres
from domain.games import GAMES
from tests.support.programs import need


def test_a_record_is_verified_and_its_rate_reported(tmp_path, capsys):
    entries, _ = verify.measure(verify.TableDriver("one hand", GAMES["hearts"], {"start_score": 1}), tmp_path)
    assert entries > 56
    assert f"{entries} entries" in capsys.readouterr().out


def test_the_oldest_rated_game_is_voided(capsys):
    ratings.main(sizes=[2])
    assert "Voiding the oldest of 2 rated games" in capsys.readouterr().out


def test_the_follower_of_a_postgres_log_misses_no_move():
    need("initdb")
    with Postgres() as postgres:
        writers, rate, *_, missed = postgres_log.measure(postgres, writers=1, seconds=0.2)
    assert (writers, missed) == ("1", "0")
    assert rate != "0"
