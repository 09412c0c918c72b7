"""Every call of the client for tournaments."""


def run_a_tournament(wire):
    host, kim, lou = wire.player("Jo"), wire.player("Kim"), wire.player("Lou")
    dropped, cup = (host.open_tournament(name, "outlaws", visibility="public") for name in ("Dropped", "Cup"))
    for player in (host, kim, lou):
        player.enter_tournament(cup)
    assert host.remove_from_tournament(cup, lou.player)["player_count"] == 2
    assert host.cancel_tournament(dropped)["status"] == "cancelled"
    (table,) = host.start_tournament(cup)["tables"]
    for listed in (kim.tournaments(), lou.public_tournaments(status="playing")):
        assert [one["id"] for one in listed] == [cup["id"]]
    host.join(table)
    kim.withdraw_from_tournament(cup)
    report = host.verify_tournament(cup)
    assert [(row.player, row.points) for row in report.standings] == [(host.player, 2), (kim.player, 0)]
