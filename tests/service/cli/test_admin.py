import re
from uuid import uuid4

import pytest

from domain.audit import audit
from service.settings import Settings
from tests.service.cli.kit import admin, refusal
from tests.support.disputes import TAMPERINGS, deleted, edited, filed, kifu, overrule, won_by_first
from tests.support.site import Caller, Site, ok, problem


def damaged(site):
    result = kifu(site, "admin", "audit")
    assert result.exit_code == 1
    return dict(re.findall(r"DAMAGED (\S+): (.*)", result.stdout))


def test_honest_tables_pass_in_every_status(site):
    site.open()
    site.start().step()
    site.player("ann").delete(site.open().path)
    overrule(won_by_first(site, "ann", "bo"), "void")
    assert admin(site, "audit") == "Tables audited: 4. Damaged: 0.\n"


def test_each_running_table_with_a_changed_row_is_named_with_the_entry(site):
    cases = [(how, n, site.start()) for how in TAMPERINGS for n in (1, 3)]
    honest = site.start()
    for how, n, table in cases:
        TAMPERINGS[how](site, table.id, n if how != "moved away" else n + 1)
    found = damaged(site)
    assert honest.id not in found
    for how, n, table in cases:
        assert f"fails at entry {n if how != 'moved away' else n + 1}" in found[table.id].split(";")[0], how


def test_rows_lost_from_the_end_are_missed_by_the_read_models(site):
    cut, gone = site.start(), site.open()
    cut.step()
    site.read_models()
    deleted(site, cut.id, 7)
    deleted(site, gone.id, 1)
    assert damaged(site) == {cut.id: "6 of its 7 rows are left.", gone.id: "0 of its 1 rows are left."}


def test_a_missing_dispute_is_named(site):
    table = won_by_first(site, "ann", "bo")
    overrule(table, "void")
    deleted(site, f"docket:{table.id}", 2)
    assert damaged(site) == {table.id: "a dispute or a ruling is missing, unreadable or changed."}


def test_the_audit_quotes_nothing_of_a_running_game(site):
    table = site.start()
    edited(lambda row: row["entry"]["facts"].reverse())(site, table.id, 6)
    faults = "the chain check fails at entry 6"
    assert kifu(site, "admin", "audit").output == f"DAMAGED {table.id}: {faults}.\nTables audited: 1. Damaged: 1.\n"


def test_the_operators_role_is_given_and_revoked(site):
    zoe = site.player("Zoë")
    admin(site, "operator", "ZOË")
    assert ok(zoe.get("/v1/disputes"))["items"] == []
    admin(site, "operator", "zoë", "--revoke")
    assert problem(zoe.get("/v1/disputes")) == (403, "forbidden")
    assert refusal(site, "operator", "no\x1bbody") == r"Error: No player is called no\x1bbody."


def test_a_new_key_signs_new_tables_only(site):
    running = site.start(["ann", "bo"], "outlaws")
    receipt = running.step()["receipt"]
    told = admin(site, "replace-key")
    old, new = [key["key"] for key in ok(site.anyone.get("/v1/keys"))["items"]]
    assert new in told
    assert audit(running.resign(running.people[0]).record(), [receipt], [old]).ok
    assert ok(site.anyone.get(f"{running.path}/audit"))["ok"]
    assert audit(won_by_first(site, "ann", "bo").record(), keys=[new]).ok


def test_while_sign_up_is_closed_only_the_console_adds_players(site):
    admin(site, "sign-up", "CLOSE")
    assert problem(site.anyone.post("/v1/players", {"name": "ann"})) == (403, "forbidden")
    assert ok(Caller(site, token=admin(site, "add-player", "ann").strip()).get("/v1/me"))["name"] == "ann"
    assert "is taken" in refusal(site, "add-player", "ANN")
    assert "visible" in refusal(site, "add-player", "a\u200bb")
    admin(site, "sign-up", "open")
    assert site.player("bo").token


def test_a_new_token_shuts_out_whoever_has_the_old_one_or_the_password(site):
    old = site.player("ann", password="forgotten")
    ok(old.post("/v1/me/webhooks", {"url": "https://receiver.example/hook"}))
    new = Caller(site, token=admin(site, "token", "ann").strip())
    assert [webhook["enabled"] for webhook in ok(new.get("/v1/me/webhooks"))["items"]] == [False]
    assert old.get("/v1/me").status_code == 401
    assert site.anyone.post("/v1/tokens", {"name": "ann", "password": "forgotten"}).status_code == 401
    assert ok(new.send("PATCH", "/v1/me", {"password": "remembered"}))["id"] == old.id
    admin(site, "token", "ann", "--keep-tokens")
    assert not ok(new.get("/v1/me"))["has_password"]


def test_disputes_are_listed_and_ruled_on_at_the_console(site):
    over, running = won_by_first(site, "ann", "bo"), site.start()
    dispute, early = filed(over, reason="Rigged\u202e\n[red]"), filed(running, reason="I hold the queen")
    listing = admin(site, "disputes")
    assert "  > Rigged\\u202e\n  > [red]\n  Audit: every check holds." in listing
    assert (early["id"] in listing, "queen" in listing) == (True, False)
    admin(site, "rule", dispute["id"], "Replaced", "--ranks", "2, 1", "--scores", "[1,2],3", "--reason", "Swapped.")
    ruling = over.view(over.people[0])["ruling"]
    assert (ruling["result"]["ranks"], ruling["result"]["scores"], ruling["reason"]) == (
        [2, 1],
        [[1, 2], 3],
        "Swapped.",
    )
    assert dispute["id"] not in admin(site, "disputes")
    assert "replaced, with ranks 2,1\n  > Swapped." in admin(site, "disputes", "--all")


def test_a_bad_ruling_at_the_console_gets_a_line_and_stores_nothing(site):
    dispute, early = filed(won_by_first(site, "ann", "bo"))["id"], filed(site.start())["id"]
    before = site.events_stored()
    for arguments, cause in [
        ([early, "void"], "once its table is over"),
        ([str(uuid4()), "void"], "no such dispute"),
        ([dispute, "guilty"], "stands, void, replaced"),
        ([dispute, "replaced", "--ranks", "1 2"], "commas"),
        ([dispute, "replaced", "--ranks", "1,3"], "as in [1, 2]"),
        ([dispute, "void", "--reason", "\udcff"], "encoding"),
    ]:
        assert cause in refusal(site, "rule", "--reason", "So.", *arguments)
    assert site.events_stored() == before


@pytest.mark.parametrize("order", ["--data {} audit", "audit --data {}"])
def test_the_data_folder_is_named_before_or_after_the_subcommand(tmp_path, order):
    with Site(Settings(tmp_path / "named")) as named, Site(Settings(tmp_path / "default")) as default:
        named.open()
        assert "audited: 1." in admin(default, *(word.format(tmp_path / "named") for word in order.split()))
        assert "no Kifu data" in refusal(default, *(word.format(tmp_path / "typo") for word in order.split()))
