import json
import subprocess

import pytest
from playwright.sync_api import expect

from benchmarks.rig.kifu import FROM_SOURCE, ROOT, environment
from domain.table.entries import CHAIN_START, chained
from tests.service.web.scenes import BOT, finished_game, pass_three, sit_down

CHECKS = ["commitment", "seed", "chain", "seal", "receipts"]


def kifu(*arguments):
    command = [*FROM_SOURCE, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=environment({}), capture_output=True, text=True, timeout=60)


def own_checks(player):
    return player.page.get_by_role("region", name="Checked in this browser")


def verdicts_are(player, failed=(), otherwise="✓ Yes"):
    expect(own_checks(player).locator(".tag")).to_have_text(
        ["✗ No" if name in failed else otherwise for name in CHECKS]
    )


@pytest.fixture
def played(ann):
    """A finished table, of which Ann's browser holds its seed and a move's receipt."""
    table = sit_down(ann)
    with ann.page.expect_response("**/moves"):
        pass_three(ann)
    ann.api("POST", f"/tables/{table}/resign")
    expect(ann.page.locator(".checked")).to_contain_text("found no fault")
    return table


def audit_altered(player, table, alter):
    record = player.api("GET", f"/tables/{table}/record")
    alter(record)
    player.page.route("**/record", lambda route: route.fulfill(json=record))
    player.go(f"/tables/{table}/audit")


def rehash(record):
    previous = CHAIN_START
    for entry in record["entries"]:
        del entry["hash"]
        entry["hash"] = previous = chained(bytes.fromhex(record["server_seed"]), previous, entry)


def test_an_honest_game_passes_every_check_and_its_downloads_verify(ann, played):
    ann.page.get_by_role("link", name="See the audit").click()
    verdicts_are(ann)
    expect(ann.page.get_by_role("region", name="Checked by the server").locator(".tag")).to_have_text(["✓ Yes"] * 6)
    files = []
    for button in "Download the record", "Download my receipts":
        with ann.page.expect_download() as saved:
            ann.button(button).click()
        files.append(saved.value.path())
    report = json.loads(kifu("verify", files[0], "--receipt", files[1], "--json").stdout)
    assert report["ok"]
    assert f"up to entry {report['entries']} " in report["checks"][3]["detail"]


def test_a_record_altered_on_its_way_is_caught_and_the_entry_linked(ann, played):
    audit_altered(ann, played, lambda record: record["entries"][3].update(by="timeout"))
    verdicts_are(ann, failed=["chain", "seal", "receipts"])
    expect(ann.page.locator(".verdict")).to_contain_text("This record has a fault")
    own_checks(ann).get_by_role("link", name="See entry 4").click()
    expect(ann.stage).to_have_attribute("data-n", "4")


def test_a_swapped_seed_under_a_mended_chain_is_caught_by_what_the_browser_kept(ann, played):
    audit_altered(ann, played, lambda record: (record["entries"][1].update(seed="the operator's"), rehash(record)))
    verdicts_are(ann, failed=["seed", "seal", "receipts"])


@pytest.mark.parametrize(
    ("alter", "failed"),
    [
        (lambda record: record.update(server_seed="00" * 32), ["commitment", "chain", "seal", "receipts"]),
        (lambda record: record["seal"].update(signature="00" * 64), ["seal"]),
        (lambda record: record["entries"].pop(), ["chain", "seal", "receipts"]),
        (lambda record: record.update(entries=[None]), CHECKS),
    ],
    ids=["another seed", "a false seal", "cut short", "no record"],
)
def test_each_forgery_fails_its_own_checks(ann, played, alter, failed):
    audit_altered(ann, played, alter)
    verdicts_are(ann, failed)


def test_a_seed_in_any_script_hashes_as_the_server_hashed_it(ann):
    table = ann.api("POST", "/tables", game="hearts", seats=["open", BOT, BOT, BOT])["id"]
    ann.api("POST", f"/tables/{table}/seats", seed='棋譜 "\\/" é 🂱')
    ann.api("POST", f"/tables/{table}/resign")
    ann.go(f"/tables/{table}/audit")
    expect(own_checks(ann).locator("[data-check=chain] .tag")).to_have_text("✓ Yes")


def test_a_page_that_is_no_secure_context_says_that_it_checked_nothing(ann):
    ann.context.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
    ann.go(f"/tables/{finished_game(ann)['id']}/audit")
    verdicts_are(ann, otherwise="Not checked")
    expect(own_checks(ann)).to_contain_text("not on HTTPS")
    expect(ann.page.locator(".verdict")).to_contain_text("this browser could not check")


def test_a_move_is_disputed_and_the_ruling_is_shown_beside_the_result(ann, visitors, server_data):
    table, judge = finished_game(ann)["id"], visitors("Judge")
    assert kifu("admin", "operator", judge.name, "--data", server_data).returncode == 0
    ann.go(f"/tables/{table}/replay?at=12")
    ann.page.get_by_role("link", name="Dispute this").click()
    ann.page.get_by_label("What went wrong?").fill("<i>Not my card</i>")
    ann.button("File the dispute").click()
    expect(ann.page.locator(".dispute")).to_contain_text("disputes entry 12")

    judge.go("/")
    judge.page.get_by_role("link", name="Disputes").click()
    expect(judge.page.locator("blockquote")).to_have_text("<i>Not my card</i>")
    judge.button("Rule").click()
    judge.page.get_by_label("Verdict").select_option("replaced")
    for seat, rank in zip(ann.view(table)["seats"], "4321", strict=True):
        judge.page.get_by_label(f"Rank of {seat['name']}").fill(rank)
    judge.page.get_by_label("Reason").fill("<b>Agreed</b>")
    judge.button("Record the ruling").click()
    expect(judge.page.get_by_text("There are none.")).to_be_visible()

    ann.go(f"/tables/{table}")
    expect(ann.page.locator(".result .ruling")).to_contain_text("the result is replaced<b>Agreed</b>1st Basic bot 3")
    expect(ann.page.locator(".result .standings")).to_have_count(2)
    ann.go("/")
    expect(ann.page.locator(".outcome")).to_contain_text("By a ruling: Basic bot 3")
