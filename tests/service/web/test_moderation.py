import pytest
from playwright.sync_api import expect

from tests.service.web.axe import assert_fits_and_is_accessible
from tests.service.web.visitor import PHONE

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def ann(visitors):
    return visitors("Ann", viewport=PHONE)


@pytest.fixture
def operator(operators):
    return operators("Op", viewport=PHONE)


def started(host, guest):
    table = host.api("POST", "/tables", game="outlaws", seats=["me", "open"])["id"]
    guest.api("POST", f"/tables/{table}/seats")
    return table


def carry_out(operator, words):
    dialog = operator.page.get_by_role("dialog")
    dialog.get_by_label("Reason").fill(f"Because {MARKUP}")
    dialog.get_by_role("button", name=words, exact=True).click()
    expect(dialog).to_have_count(0)
    expect(operator.page.locator("main")).not_to_have_attribute("inert", "")


def test_a_player_reports_a_line_blocks_its_writer_and_unblocks_them(ann, bo, operator):
    table = started(ann, bo)
    ann.go("/")
    expect(ann.page.locator(f"[href$='{table}']")).to_be_visible()
    bo.api("POST", f"/tables/{table}/chat", text=MARKUP)
    ann.page.get_by_text("New chat").click(timeout=10_000)
    ann.button(f"Block or report {bo.name}").click()
    assert_fits_and_is_accessible(ann.page)
    ann.button("Report").click()
    expect(ann.notice).to_contain_text("gone to the operators")
    reports = operator.api("GET", "/reports")["items"]
    assert [(one["table"], one["line"]) for one in reports if one["player"] == bo.id] == [(table, 1)]

    ann.button(f"Block or report {bo.name}").click()
    ann.button("Block").click()
    expect(ann.page.locator(".chat li")).to_have_count(0)
    ann.go("/blocks")
    expect(ann.button(f"Unblock {bo.name}")).to_be_visible()
    assert_fits_and_is_accessible(ann.page)
    ann.button(f"Unblock {bo.name}").click()
    expect(ann.page.get_by_text("You have blocked nobody.")).to_be_visible()
    ann.page.get_by_label("Player to block").fill(f"@{bo.name.upper()}")
    ann.button("Block").click()
    expect(ann.button(f"Unblock {bo.name}")).to_be_visible()


def test_a_removed_line_leaves_a_page_that_is_open_and_is_no_longer_unread(ann, bo, operator):
    table = started(ann, bo)
    for text in "Good luck", "Something rude":
        bo.api("POST", f"/tables/{table}/chat", text=text)
    ann.page.clock.install()
    ann.go(f"/tables/{table}")
    expect(ann.button("Chat: 2 unread lines")).to_be_visible()
    operator.api("POST", "/moderation/remove-line", table=table, line=2, reason="Rude.")
    ann.page.clock.fast_forward(30_000)
    expect(ann.button("Chat: 1 unread line")).to_be_visible()
    bo.api("POST", f"/tables/{table}/chat", text="Sorry")
    expect(ann.page.locator(".chat li")).to_have_text([f"{bo.name} Good luck", f"{bo.name} Sorry"])


def test_blocking_the_sender_of_invitations_clears_them(ann, bo):
    for _ in range(3):
        bo.api("POST", "/tables", game="outlaws", seats=["me", f"@{ann.name}"])
    ann.go("/")
    expect(ann.button("Show all 3")).to_be_visible()
    assert_fits_and_is_accessible(ann.page)
    ann.button(f"Block or report {bo.name}").first.click()
    ann.button("Block").click()
    expect(ann.page.get_by_role("region", name="Invitations")).to_have_count(0)


def test_an_operator_deals_with_a_report_voids_the_game_and_reads_the_log(ann, bo, operator):
    table = started(ann, bo)
    for who, text in [(ann, "Good luck"), (bo, MARKUP + "x" * 200), (ann, "Stop that")]:
        who.api("POST", f"/tables/{table}/chat", text=text)
    ann.api("POST", "/reports", table=table, line=2, reason="All game long.")
    operator.go("/moderation")
    expect(operator.page.locator(".entries > li", has_text=bo.name).locator(".context li")).to_have_count(3)
    assert_fits_and_is_accessible(operator.page)
    for words in ("Remove the line", "Suspend", "Close the report"):
        operator.button(f"{words}: {bo.name}").click()
        carry_out(operator, words)
    bo.go("/")
    expect(bo.page.locator("main")).to_contain_text(f"The reason: Because {MARKUP}")

    operator.go("/moderation/players")
    operator.page.get_by_label("link or id").fill(f"{operator.url}/#/tables/{table}/replay")
    operator.button("Continue").last.click()
    expect(operator.page.get_by_role("dialog")).to_contain_text(ann.name)
    assert_fits_and_is_accessible(operator.page)
    carry_out(operator, "Void the game")
    assert ann.view(table)["ruling"]["verdict"] == "void"
    assert_fits_and_is_accessible(operator.page)
    operator.button(f"Lift the suspension: {bo.name}").click()
    carry_out(operator, "Lift the suspension")
    assert bo.api("GET", "/me")["id"] == bo.id

    operator.go("/moderation/log")
    expect(operator.page.locator(".entries > li", has_text=f"By {operator.name}")).to_have_count(5)
    expect(operator.page.locator("main img")).to_have_count(0)
    assert_fits_and_is_accessible(operator.page)


def test_a_tournaments_name_is_reported_and_an_operator_changes_it(ann, bo, operator):
    path = f"/tournaments/{bo.api('POST', '/tournaments', name=MARKUP, game='boss')['id']}"
    ann.go(path)
    ann.button("Report this tournament's name").click()
    assert_fits_and_is_accessible(ann.page)
    ann.button("Report").click()
    expect(ann.notice).to_contain_text("gone to the operators")
    operator.go("/moderation")
    operator.button(f"Rename the tournament: {MARKUP}").click()
    operator.page.get_by_label("New name").fill("Polite cup")
    carry_out(operator, "Rename the tournament")
    expect(ann.page.get_by_role("heading", level=1)).to_have_text("Polite cup", timeout=10_000)
