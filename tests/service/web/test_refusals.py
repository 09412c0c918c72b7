import pytest
from playwright.sync_api import expect

from tests.service.web.axe import assert_accessible
from tests.service.web.scenes import BOT


def test_a_refusal_is_tied_to_its_field_until_it_is_mended_and_an_at_sign_is_accepted(ann, bo):
    ann.go("/new/boss")
    ann.page.get_by_label("Seat 1", exact=True).select_option("invited")
    name = ann.page.get_by_label("Name for seat 1")
    name.fill("nobody at all")
    ann.button("Open the table").click()
    expect(name).to_have_accessible_description("Nobody here has that name. Check the spelling.")
    expect(name).to_have_attribute("aria-invalid", "true")
    expect(name).to_be_focused()
    assert_accessible(ann.page)
    name.fill(f" @{bo.name}")
    ann.button("Open the table").click()
    expect(ann.page.locator(".waiting-room")).to_contain_text(bo.name)


def test_a_wrong_current_password_is_refused_beside_that_field(ann):
    ann.api("PATCH", "/me", password="correct horse")
    ann.go("/account")
    ann.page.get_by_label("Current password").fill("wrong horse")
    ann.page.get_by_label("New password").fill("battery staple")
    ann.button("Change password").click()
    expect(ann.page.get_by_label("Current password")).to_have_accessible_description(
        "That is not your current password."
    )


@pytest.mark.parametrize("name", ["Bo", "@Bo"])
def test_signing_in_with_an_at_sign_works_whether_or_not_it_is_part_of_the_name(visitors, name):
    bo, phone = visitors(name), visitors()
    bo.api("PATCH", "/me", password="correct horse")
    phone.go("/account")
    phone.page.get_by_label("Name", exact=True).fill(f"@{bo.name.removeprefix('@')}")
    phone.page.get_by_label("Password", exact=True).fill("correct horse")
    phone.button("Sign in").click()
    expect(phone.page.get_by_role("link", name=bo.name)).to_be_visible()
    assert bo.api("GET", "/me/tokens")["items"][-1]["label"].startswith("Chrome on ")


def test_the_servers_real_refusals_are_reworded(visitors):
    ann = visitors("Ann", timezone_id="Asia/Tokyo", locale="en-GB")
    table = ann.open_table("hearts")
    refused = [
        ann.http.post(f"/tables/{table}/chat", json={"text": "x" * 501}),
        ann.http.post(f"/tables/{table}/chat", json={}),
        ann.http.post("/tables", json={"game": "hearts", "clock": {"per_move": 1.5}}),
        ann.http.post("/tables", json={"game": "hearts", "seats": ["me", "me", BOT, BOT]}),
        ann.http.post("/tables", json={"game": "hearts", "clock": {"increment": 5}}),
        ann.http.patch("/me", json={"password": "short", "name": "\u200b"}),
    ]
    late = {"status": 409, "code": "decision_closed", "detail": "Your time ran out at 2026-03-01T20:00:00.000Z."}
    said = ann.page.evaluate(
        """async (problems) => {
          const { Refusal } = await import("/static/shell/api.js");
          return problems.map((problem) => new Refusal(problem).message);
        }""",
        [*(response.json() for response in refused), late],
    )
    assert said == [
        "Write something, in 500 characters at most.",
        "Fill this in.",
        "Use a whole number.",
        "That player already has a seat at this table.",
        "This goes with bank.",
        "Name: A name has 1 to 40 characters, all of them visible. Password: Use 8 to 256 characters.",
        "Your time ran out at 2 Mar 2026, 05:00.",
    ]
