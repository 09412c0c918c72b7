import getpass

from tests.service.cli.kit import admin, refusal
from tests.support.disputes import deleted, filed, kifu, won_by_first
from tests.support.site import ok, problem
from tests.support.tournaments import Cup

WHY = "--reason", "Because."


def test_a_report_is_read_acted_on_and_closed_at_the_console(site):
    table = site.start(["ann", "bo"], "boss")
    ann, bo = table.people
    ok(bo.post(f"{table.path}/chat", {"text": "[bold]rude\n2 ann: forged"}))
    report = ok(ann.post("/v1/reports", {"table": table.id, "line": 1}))
    assert "  * 1 bo: [bold]rude\n      | 2 ann: forged\n" in admin(site, "reports")

    admin(site, "remove-line", table.id, "1", *WHY)
    admin(site, "mute", "BO", "--until", "2999-01-01T00:00:00Z", *WHY)
    admin(site, "rename", "bo", "Polite", *WHY)
    admin(site, "suspend", "polite", *WHY)
    admin(site, "close-report", report["id"], *WHY)
    site.pass_time(1)
    assert (problem(bo.get("/v1/me")), table.view()["status"]) == ((403, "suspended"), "finished")
    assert admin(site, "reports") == "Open reports: 0.\n"
    assert admin(site, "restrictions").endswith("Mutes and suspensions: 2.\n")
    admin(site, "unsuspend", "polite", *WHY)
    admin(site, "unmute", "polite", *WHY)
    printed = admin(site, "log", "--player", "polite")
    assert printed.count(f"by {getpass.getuser()} at the console") == printed.count("> Because.") == 7


def test_void_takes_a_finished_table_and_as_bars_an_operators_own(site):
    table = won_by_first(site, "ann", "bo")
    assert "not an operator" in refusal(site, "void", table.id, "--as", "ann", *WHY)
    admin(site, "operator", "ann")
    assert "another operator" in refusal(site, "void", table.id, "--as", "ann", *WHY)
    assert "reason" in refusal(site, "void", table.id, "--reason", " ")
    assert "table" in refusal(site, "void", "no-id", *WHY)
    admin(site, "void", table.id, *WHY)
    assert (table.view(table.people[0])["ruling"]["verdict"], admin(site, "audit")) == (
        "void",
        "Tables audited: 1. Damaged: 0.\n",
    )


def test_tokens_roles_and_accounts_from_the_console_are_logged(site):
    ann = site.player("ann")
    admin(site, "operator", "ann")
    admin(site, "add-player", "bo")
    admin(site, "token", "bo", "--as", "ann", *WHY)
    logged = ok(ann.get("/v1/moderation/log"))["items"]
    assert [(one["act"], one["name"], one["operator_name"], one["reason"]) for one in logged] == [
        ("issue_token", "bo", "ann", "Because."),
        ("add_player", "bo", None, None),
        ("grant_operator", "ann", None, None),
    ]
    admin(site, "delete-player", "bo", "--yes", "--reason", "They asked.")
    last = ok(ann.get("/v1/moderation/log"))["items"][0]
    assert (last["act"], last["name"], last["reason"]) == ("delete_player", "A former player", "They asked.")


def test_a_tournament_is_reported_and_renamed_at_the_console(site):
    cup = Cup(site, ["ann"])
    ok(cup.people[0].post("/v1/reports", {"tournament": cup.id}))
    admin(site, "rename-tournament", cup.id, "Polite cup", *WHY)
    assert f"The tournament: Spring cup ({cup.id})\n  Its organiser: host" in admin(site, "reports")
    assert ("formerly Spring cup" in " ".join(admin(site, "log").split()), cup.view()["name"]) == (True, "Polite cup")


def test_the_audit_counts_tournaments_apart_from_tables(site):
    cup = Cup(site, ["ann", "bo"]).start()
    assert admin(site, "audit") == "Tournaments audited: 1. Damaged: 0.\nTables audited: 1. Damaged: 0.\n"
    deleted(site, f"tournament:{cup.id}", 2)
    printed = kifu(site, "admin", "audit").stdout
    assert printed.endswith("Tournaments audited: 1. Damaged: 1.\nTables audited: 1. Damaged: 0.\n")


def test_a_dispute_is_listed_with_its_seats_and_whether_the_game_is_rated(site):
    filed(site.start(["ann", "bo"], "boss", rated=True))
    filed(site.start(["cy", "bo"], "boss"))
    listing = admin(site, "disputes")
    assert "(boss), rated\n    Seat 0: ann\n    Seat 1: bo\n" in listing
    assert "(boss), not rated\n    Seat 0: cy\n" in listing
