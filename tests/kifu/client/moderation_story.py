"""Every call of the client for blocks, reports and operators' acts."""

from tests.kifu.client.wire import refusal


def block_report_and_moderate(wire):
    hal, troll, judge = wire.player("Hal"), wire.player(".."), wire.player("Judge")
    wire.site.service.accounts.players.update(judge.player, operator=True)
    table = hal.join(troll.open_table("outlaws", ["me", "@hal"]))
    troll.say(table, "rude")
    reports = [hal.report_line(table, 1, "Rude."), hal.report_name("..")]
    assert [hal.block("..")] == list(hal.blocks())
    assert list(hal.chat(table)) == []
    hal.unblock(troll.player)
    slashed = wire.player("AC/DC")
    assert hal.block("AC/DC")["player"] == slashed.player
    hal.unblock("AC/DC")
    assert list(hal.blocks()) == []

    assert {report["id"] for report in judge.reports(status="open")} == {report["id"] for report in reports}
    judge.remove_line(table, 1, "Rude.")
    judge.close_report(reports[0], "Removed.")
    judge.rename("..", "Ivy", "No name.")
    judge.mute("Ivy", "Rude.", until="2027-02-01T00:00:00Z")
    judge.suspend("Ivy", "Ruder.")
    assert (refusal(troll.me), len(list(judge.restrictions()))) == ((403, "suspended"), 2)
    judge.unmute("Ivy", "Enough.")
    judge.unsuspend("Ivy", "Enough.")
    judge.void(table, "Not played.")
    assert (troll.view(table)["ruling"]["verdict"], len(list(judge.moderation_log(player="Ivy")))) == ("void", 7)

    cup = troll.open_tournament("Rude cup", "outlaws")
    hal.report_tournament(cup, "Rude.")
    judge.rename_tournament(cup, "Cup", "Rude.")
    assert (hal.tournament(cup)["name"], cup["id"] in [one["tournament"] for one in judge.reports()]) == ("Cup", True)
