"""The client's calls for tournaments, and `kifu bot` in one, against a real server."""

from click.testing import CliRunner

from kifu import Client
from service.cli import main
from tests.kifu.client.bot_account import FIRST_LEGAL, Account
from tests.support.live import unique_name
from tests.support.site import eventually


def test_a_bot_sits_down_in_a_tournament_that_it_entered_whatever_its_rule_for_invitations(kifu, tmp_path):
    account = Account(kifu.url, tmp_path)
    with account.client, Client(kifu.url, folder=tmp_path / "ann") as ann:
        ann.sign_up(unique_name("Ann"))
        cup = ann.open_tournament("Club night", "boss", format="swiss", rounds=2, rated=True, visibility="private")
        ann.enter_tournament(cup)
        account.client.enter_tournament(cup)
        assert [listed["id"] for listed in account.client.tournaments(status="waiting")] == [cup["id"]]
        with account.running(FIRST_LEGAL, "--ignore-invitations"):
            ann.start_tournament(cup)
            for number in range(2):
                table = eventually(lambda number=number: ann.tournament(cup)["tables"][number:])[0]
                ann.join(table)
                eventually(lambda table=table: ann.view(table)["status"] == "playing")
                ann.resign(table)
            eventually(lambda: ann.tournament(cup)["status"] == "finished")
        report = ann.verify_tournament(cup)
        assert [(row.player, row.points) for row in report.standings] == [(account.client.player, 4), (ann.player, 0)]
        assert all(any(seat.yours for seat in table.proof.seats) for table in report.tables)
        ann.save_tournament_record(cup, tmp_path / "cup.json")
        for source in tmp_path / "cup.json", f"{kifu.url}/#/tournaments/{cup['id']}":
            verified = CliRunner().invoke(
                main, ["verify", str(source), "--mine", ann.key], env={"KIFU_TOKEN": ann.token}
            )
            assert (verified.exit_code, "your seat did at 2 tables" in verified.output) == (0, True)


def test_an_organiser_removes_and_cancels_and_a_player_withdraws(kifu, tmp_path):
    with Client(kifu.url, folder=tmp_path / "ann") as ann, Client(kifu.url, folder=tmp_path / "bo") as bo:
        for client in ann, bo:
            client.sign_up(unique_name("Player"))
        cup = ann.open_tournament("Open", "nile", seats=3, visibility="public")
        assert cup["id"] in [listed["id"] for listed in bo.public_tournaments(game="nile")]
        ann.enter_tournament(cup)
        assert bo.enter_tournament(cup)["player_count"] == 2
        ann.withdraw_from_tournament(cup)
        assert ann.remove_from_tournament(cup, bo.player)["standings"] == []
        assert ann.cancel_tournament(cup)["status"] == "cancelled"
