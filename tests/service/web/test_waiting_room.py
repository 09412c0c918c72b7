import re

from playwright.sync_api import expect

from tests.service.web.axe import assert_accessible
from tests.service.web.scenes import BOT


def sign_in(device, player):
    player.api("PATCH", "/me", password="correct horse")
    device.page.get_by_label("Name", exact=True).fill(player.name)
    device.page.get_by_label("Password", exact=True).fill("correct horse")
    device.button("Sign in").click()


def give_seat(creator, button, to, name=None):
    creator.button(button).click()
    creator.page.get_by_label("Give the seat to").select_option(to)
    if name:
        creator.page.get_by_label("Their name").fill(name)
    creator.button("Change the seat").click()


def test_a_declined_seat_stays_closed_until_the_creator_fills_it(ann, bo, visitors):
    cy = visitors("Cy")
    table = ann.open_table("boss", ["me", f"@{bo.name}"])
    bo.go(f"/tables/{table}")
    expect(bo.page.locator(".waiting-room")).to_contain_text("the third in a row forfeits")
    bo.button("Decline").click()
    cy.go(f"/tables/{table}")
    expect(cy.page.get_by_text("Closed seat", exact=True)).to_be_visible()
    expect(cy.page.get_by_role("button", name=re.compile("Sit here|Fill|Change"))).to_have_count(0)
    give_seat(ann, "Fill: Closed seat", "invited", "nobody at all")
    name = ann.page.get_by_label("Their name")
    expect(name).to_have_accessible_description(re.compile("Nobody here has that name"))
    assert_accessible(ann.page)
    name.fill(f"@{cy.name}")
    ann.button("Change the seat").click()
    cy.button("Sit here").click()
    expect(ann.stage).to_contain_text(cy.name)


def test_the_creator_removes_a_player_and_takes_a_seat_with_a_seed(ann, bo):
    table = ann.open_table("hearts", ["open", "open", BOT, BOT])
    bo.api("POST", f"/tables/{table}/seats")
    give_seat(ann, f"Change: {bo.name}", "bot:random")
    expect(ann.page.locator(".waiting-room")).not_to_contain_text(bo.name)
    give_seat(ann, "Change: Open seat", "me")
    assert ann.has_turn()
    assert re.fullmatch("[0-9a-f]{32}", ann.view(table)["seed"])


def test_a_private_table_is_not_offered_an_open_seat(ann, bo):
    ann.open_table("boss", ["me", f"@{bo.name}"], visibility="private")
    ann.button(f"Change: {bo.name}").click()
    choices = ann.page.get_by_label("Give the seat to")
    expect(choices).to_contain_text("Basic bot")
    expect(choices).not_to_contain_text("open")


def test_an_invitee_who_signs_in_from_the_waiting_room_gets_their_seat(ann, bo, visitors):
    table, phone = ann.open_table("hearts", ["me", f"@{bo.name}", BOT, BOT]), visitors()
    phone.go(f"/tables/{table}")
    phone.button("Sign in and sit down").click()
    expect(phone.button("I forgot my password")).to_be_visible()
    sign_in(phone, bo)
    assert phone.has_turn()


def test_an_invitee_who_signs_in_at_an_open_seat_gets_the_seat_kept_for_them(ann, bo, visitors):
    table, phone = ann.open_table("hearts", ["me", "open", f"@{bo.name}", BOT]), visitors()
    phone.go(f"/tables/{table}")
    phone.button("Sit here").click()
    phone.page.get_by_text("I have played before").click()
    sign_in(phone, bo)
    expect(phone.button("Leave my seat")).to_be_visible()
    assert bo.view(table)["you"] == 2


def test_signing_in_from_a_private_tables_link_returns_to_that_table(ann, bo, visitors):
    table, phone = ann.open_table("boss", ["me", f"@{bo.name}"], visibility="private"), visitors()
    phone.go(f"/tables/{table}")
    phone.page.get_by_role("navigation", name="Site").get_by_role("link", name="Sign in").click()
    sign_in(phone, bo)
    expect(phone.button("Sit here")).to_be_visible()
    assert phone.page.url.endswith(f"#/tables/{table}")
