import json
import re

from playwright.sync_api import expect

from tests.service.web.axe import assert_fits_and_is_accessible
from tests.service.web.visitor import PHONE

NAME = "<b>Spring</b> " + "league" * 9


def test_a_league_is_opened_entered_played_and_downloaded_on_a_phone(visitors, bo):
    ann, cy = visitors("Ann", viewport=PHONE), visitors("Cy")
    page = ann.page
    ann.go("/")
    ann.button("Menu").click()
    page.get_by_role("link", name="Tournaments").click()
    page.get_by_role("link", name="New tournament").click()
    page.get_by_role("link", name="The Boss").click()
    expect(page).to_have_title(re.compile("The Boss"))
    page.get_by_label("Name", exact=True).fill(NAME)
    page.get_by_label("Who can see it").select_option("private")
    assert_fits_and_is_accessible(page)
    ann.button("Open the tournament").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(NAME)
    path = page.url.partition("#")[2]
    assert ann.api("GET", path)["clock"]["vacation"] == 0

    ann.button("Enter").click()
    bo.go(path)
    bo.button("Enter").click()
    expect(bo.page.get_by_role("heading", level=1)).to_have_text(NAME)
    cy.api("POST", f"{path}/players")
    expect(page.get_by_role("heading", name="3 players so far")).to_be_visible()
    assert_fits_and_is_accessible(page)
    ann.button("Start").click()
    ann.button("Start it").click()
    expect(page.get_by_role("heading", name="2 tables are waiting for you")).to_be_visible()
    assert_fits_and_is_accessible(page)
    ann.button("Sit down at all of them").click()
    expect(page.get_by_text("waiting for you", exact=False).filter(has_text="tables")).to_have_count(0)

    tables = [table for table in bo.api("GET", path)["tables"] if bo.id in [seat["player"] for seat in table["seats"]]]
    bo.go("/")
    expect(bo.page.get_by_label("Invitations")).to_contain_text("Sit down by")
    bo.go(f"/tables/{tables[0]['id']}")
    expect(bo.page.locator(".waiting-room")).to_contain_text("is a walkover")
    bo.button("Decline").click()
    bo.button("Give up the game").click()
    expect(bo.page.get_by_role("heading", name="My tables")).to_be_visible()
    bo.go(f"/tables/{tables[0]['id']}")
    bo.page.get_by_role("link", name="Tournament", exact=True).click()
    bo.button("Withdraw").click()
    bo.button("Withdraw for good").click()
    expect(bo.page.locator(".ranking")).to_contain_text("withdrawn")
    for table in cy.api("GET", "/me/tables")["items"]:
        if cy.api("POST", f"/tables/{table['id']}/seats")["status"] == "playing":
            cy.api("POST", f"/tables/{table['id']}/resign")

    expect(page.get_by_role("heading", name="Final standings")).to_be_visible()
    expect(page.locator(".ranking tbody th bdi")).to_have_text([ann.name, cy.name, bo.name])
    expect(page.locator(".ranking tbody b")).to_have_text(["5", "3", "1"])
    assert_fits_and_is_accessible(page)
    with page.expect_download() as download:
        ann.button("Download the record").click()
    assert len(json.loads(download.value.path().read_bytes())["records"]) == 3
    page.locator(".pairing").filter(has_text=ann.name).filter(has_text="walkover").get_by_role("link").click()
    expect(page.locator(".result h2")).to_have_text("You won by walkover")
    ann.go("/tournaments")
    expect(page.get_by_label("My tournaments")).to_contain_text(NAME)
    expect(page.get_by_label("Public tournaments")).not_to_contain_text(NAME)
    assert_fits_and_is_accessible(page)


def test_the_organiser_removes_a_player_and_cancels(ann, bo):
    path = f"/tournaments/{ann.api('POST', '/tournaments', name='Open', game='nile')['id']}"
    bo.api("POST", f"{path}/players")
    ann.go(path)
    expect(ann.button("Start")).to_be_disabled()
    ann.button(f"Remove {bo.name}").click()
    ann.button("Remove them").click()
    expect(ann.page.get_by_role("heading", name="0 players so far")).to_be_visible()
    ann.button("Cancel the tournament").click()
    ann.button("Cancel it").click()
    expect(ann.page.get_by_text("It was cancelled before its start.")).to_be_visible()
