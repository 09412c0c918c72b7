def test_verify_and_replay_name_no_winner_when_everyone_forfeited(site, kifu):
    table = site.start(["ann", "bo"], "outlaws", clock={"per_move": 60, "on_timeout": "forfeit"})
    site.pass_time(61)
    site.work()
    verified, replayed = kifu("verify", table.record()), kifu("replay", table.record())
    assert (verified.exit_code, "with no winner" in " ".join(verified.stdout.split())) == (0, True)
    assert "Everyone left the game, so nobody won." in replayed.stdout
