from playwright.sync_api import expect

from tests.support.live import unique_name


def lose_first_answer(visitor, path):
    """Lets the first POST to `path` reach the server, and drops its response. Returns each attempt's key."""
    keys = []

    def relay(route):
        if route.request.method != "POST":
            return route.continue_()
        keys.append(route.request.headers["idempotency-key"])
        response = route.fetch()
        return route.abort() if len(keys) == 1 else route.fulfill(response=response)

    visitor.page.route(f"**/v1{path}", relay)
    return keys


def test_a_token_is_made_for_play_unless_more_is_chosen(ann, visitors):
    ann.go("/account")
    tokens = []
    for label, scope in [("my bot", None), ("my script", "account")]:
        ann.page.get_by_label("What it is for").fill(label)
        if scope:
            ann.page.get_by_label("What it can do").select_option(scope)
        ann.button("Make a token").click()
        tokens.append(ann.page.get_by_role("dialog").get_by_label("Token").input_value())
        ann.page.keyboard.press("Escape")
        expect(ann.page.get_by_text(label, exact=True)).to_be_visible()
    assert [token["scope"] for token in ann.api("GET", "/me/tokens")["items"]] == ["account", "play", "account"]
    expect(ann.page.get_by_text("Play only, since")).to_have_count(1)

    bot = visitors()
    bot.go("/account")
    bot.page.get_by_text("I have a token instead").click()
    bot.page.get_by_label("Token").fill(tokens[0])
    bot.button("Use it").click()
    expect(bot.page.get_by_role("heading", name="My tables")).to_be_visible()
    bot.go("/account")
    expect(bot.page.get_by_text("can only play")).to_be_visible()
    bot.button("Sign out").click()
    expect(bot.page.get_by_label("Choose a name")).to_be_visible()


def test_a_sign_up_whose_answer_is_lost_still_signs_in(visitors):
    newcomer = visitors()
    keys = lose_first_answer(newcomer, "/players")
    newcomer.go("/account")
    newcomer.page.get_by_label("Choose a name").fill(unique_name("Cy"))
    newcomer.button("Start").click()
    expect(newcomer.page.get_by_role("heading", name="My tables")).to_be_visible()
    assert keys == [keys[0]] * 2
    assert keys[0] not in newcomer.page.evaluate("JSON.stringify(localStorage)")


def test_a_chat_line_and_a_dispute_whose_answers_are_lost_count_once(ann, bo):
    table = ann.open_table("boss", ["me", "open"])
    bo.api("POST", f"/tables/{table}/seats")
    keys = [lose_first_answer(ann, f"/tables/{table}/{part}") for part in ("chat", "disputes")]
    ann.page.reload()
    ann.page.get_by_label("Message").fill("Good luck")
    ann.button("Send").click()
    expect(ann.page.get_by_label("Message")).to_have_value("")
    bo.api("POST", f"/tables/{table}/resign")
    ann.go(f"/tables/{table}/audit")
    ann.page.get_by_label("What went wrong?").fill("It ended early.")
    ann.button("File the dispute").click()
    expect(ann.notice).to_contain_text("Your dispute is filed")
    assert [len(tries) for tries in keys] == [2, 2]
    assert [len(ann.api("GET", f"/tables/{table}/{part}")["items"]) for part in ("chat", "disputes")] == [1, 1]


def test_marking_a_programs_account_warns_first(ann):
    ann.go("/account")
    for answer, marked in [("Not now", False), ("Mark it for good", True)]:
        ann.button("Mark this account as a program's").click()
        expect(ann.page.get_by_role("dialog")).to_contain_text("cannot be undone")
        ann.button(answer).click()
        expect(ann.page.get_by_text("which others see beside its name")).to_have_count(int(marked))
        assert ann.api("GET", "/me")["bot"] is marked


def test_devices_have_names_and_refusals_and_an_empty_export_are_plain_sentences(ann, visitors):
    ann.api("PATCH", "/me", password="correct horse")
    phone = visitors(user_agent="Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0")
    phone.go("/account")
    phone.page.get_by_label("Name", exact=True).fill(ann.name)
    phone.page.get_by_label("Password").fill("correct horse")
    phone.button("Sign in").click()
    expect(phone.page.get_by_role("heading", name="My tables")).to_be_visible()
    phone.go("/account")
    expect(phone.page.get_by_text("The device where you signed up")).to_be_visible()
    ann.go("/account")
    expect(ann.page.get_by_text("Firefox on Android")).to_be_visible()
    ann.button("Download my records").click()
    expect(ann.notice).to_contain_text("no records yet")
    for label in ("Current password", "New password"):
        ann.page.get_by_label(label).fill("not the one")
    ann.button("Change password").click()
    expect(ann.page.get_by_label("Current password")).to_have_accessible_description(
        "That is not your current password."
    )
