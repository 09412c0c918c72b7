"""The account page's notices, mail and time off, and the service worker."""

import json
import struct
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from tests.service.web.axe import assert_accessible
from tests.service.web.visitor import PHONE
from tests.support.mail_server import MailServer
from tests.support.programs import Kifu
from tests.support.push_receiver import PushReceiver
from tests.support.receiver import Receiver, status
from tests.support.site import eventually

# A browser would ask its maker's push service, so this gives the subscription of one on the loopback address.
_LOCAL_PUSH_SERVICE = """(subscription) => {
  const made = { ...subscription, unsubscribe: async () => localStorage.removeItem("tests.push") };
  PushManager.prototype.getSubscription = async () => (localStorage.getItem("tests.push") ? made : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.setItem("tests.push", applicationServerKey);
    return made;
  };
}"""
_NOTICES = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map((n) => [n.title, n.tag])"


@pytest.fixture(scope="module")
def mail():
    with MailServer() as listening:
        yield listening


@pytest.fixture(scope="module")
def server(browser, mail, tmp_path_factory):
    settings = {"smtp_url": mail.url, "mail_from": "kifu@kifu.example", "webhook_addresses": "any"}
    with Kifu("serve", data=tmp_path_factory.mktemp("notices"), **settings) as kifu:
        yield kifu


def latest_mail(mail, address, subject):
    return eventually(lambda: [sent for sent in mail.to(address) if subject in sent.subject])[-1]


def test_the_client_can_be_installed(visitors, server):
    page = visitors().page
    page.goto(server.url)
    assert page.evaluate("async () => (await navigator.serviceWorker.ready).scope") == f"{server.url}/"
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"]) == ([], "standalone")
    for icon in manifest["icons"]:
        image = httpx.get(server.url + icon["src"], trust_env=False).content
        assert "{}x{}".format(*struct.unpack(">II", image[16:24])) == icon["sizes"]


def test_a_push_is_set_up_tested_and_displayed_and_signing_out_ends_it(visitors, server):
    ann = visitors("Ann", permissions=["notifications"])
    with PushReceiver() as phone:
        ann.context.add_init_script(f"({_LOCAL_PUSH_SERVICE})({json.dumps(phone.subscription)})")
        devtools, registrations = ann.context.new_cdp_session(ann.page), []
        devtools.on("ServiceWorker.workerRegistrationUpdated", lambda told: registrations.extend(told["registrations"]))
        devtools.send("ServiceWorker.enable")
        ann.go("/account")
        ann.button("Notify me on this device").click()
        ann.button("Send a test to this device").click()
        expect(ann.notice).to_contain_text("on its way")
        (message,) = eventually(lambda: phone.messages)
    assert ann.page.evaluate("localStorage.getItem('tests.push')") == ann.api("GET", "/notices")["push_key"]

    table = ann.api("POST", "/tables", game="outlaws")["id"]
    pushed = {"registrationId": registrations[0]["registrationId"], "data": json.dumps(message | {"table": table})}
    devtools.send("ServiceWorker.deliverPushMessage", {"origin": server.url, **pushed})
    assert eventually(lambda: ann.page.evaluate(_NOTICES)) == [["A test from Kifu", table]]
    ann.context.service_workers[0].evaluate("""async () => {
      const [notification] = await registration.getNotifications();
      // Only a real touch may focus a window, or extend an event.
      const waitUntil = (promise) => promise.catch(() => {});
      dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil }));
    }""")
    expect(ann.page).to_have_url(f"{server.url}/#/tables/{table}")

    ann.go("/account")
    ann.button("Sign out").click()
    ann.page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(ann.page.get_by_label("Choose a name")).to_be_visible()
    assert ann.page.evaluate("localStorage.getItem('tests.push')") is None


def test_a_view_is_reported_as_shown_on_opening_and_later_only_once_the_player_stirs(ann):
    table = ann.api("POST", "/tables", game="outlaws")["id"]
    reports = []
    ann.page.route("**/shown", lambda route: (reports.append(route.request.post_data_json), route.continue_()))
    ann.go("/account")
    draw = """async ([id, n]) => {
      window.shown ??= (await import("/static/shell/shown.js")).reportShownViews(new AbortController().signal);
      shown({ id, n, you: 0, status: "playing", decision: { id: n } });
      await fetch("/healthz");
    }"""
    with ann.page.expect_response("**/shown"):
        ann.page.evaluate(draw, [table, 1])
    ann.page.evaluate(draw, [table, 2])
    ann.page.evaluate(draw, [table, 3])
    with ann.page.expect_response("**/shown") as answer:
        ann.page.keyboard.press("Shift")
    assert (reports, answer.value.status) == ([{"n": 1}, {"n": 3}], 204)


def test_an_address_is_proved_tested_and_unsubscribed_and_resets_the_password(visitors, mail):
    ann, address = visitors("Ann", viewport=PHONE), "ann@players.example"
    ann.go("/account")
    for typed in ("ann", address):
        ann.page.get_by_label("E-mail address").fill(typed)
        ann.button("Send a code").click()
        expect(
            ann.page.get_by_text("such as ann@example.org" if typed == "ann" else "A code is on its")
        ).to_be_visible()
    ann.page.get_by_label("Code", exact=True).fill(latest_mail(mail, address, "code").code)
    ann.button("Confirm").click()
    ann.button("Send a test by e-mail").click()
    expect(ann.notice).to_contain_text("on its way")
    assert_accessible(ann.page)

    elsewhere = visitors()
    elsewhere.page.goto(latest_mail(mail, address, "test").message["List-Unsubscribe"].strip("<>"))
    expect(elsewhere.button("Unsubscribe")).to_be_visible()
    assert ann.api("GET", "/me/email")["enabled"]
    elsewhere.button("Unsubscribe").click()
    expect(elsewhere.page.get_by_text("no more e-mail")).to_be_visible()
    assert not ann.api("GET", "/me/email")["enabled"]

    elsewhere.go("/account")
    elsewhere.button("I forgot my password").click()
    elsewhere.page.get_by_label("E-mail address").fill(address.upper())
    elsewhere.button("Send me a link").click()
    expect(elsewhere.page.get_by_text("a link is on its way")).to_be_visible()
    elsewhere.go(f"/account?reset={latest_mail(mail, address, 'Reset').code}")
    elsewhere.page.get_by_label("New password").fill("battery staple")
    elsewhere.button("Set it and sign in").click()
    expect(elsewhere.notice).to_contain_text(f"signed in as {ann.name}")
    assert ann.http.get("/me").status_code == 401


def test_a_chat_room_is_added_and_a_test_that_fails_says_why(ann):
    with Receiver() as room:
        room.answer = status(403)
        ann.go("/account")
        ann.page.get_by_text("Add a chat room").click()
        ann.page.get_by_label("Webhook address").fill(room.url)
        ann.page.get_by_label("It belongs to").select_option("discord")
        ann.button("Add it").click()
        ann.button("Send a test to Discord").click()
        expect(ann.notice).to_contain_text("on its way")
        eventually(lambda: ann.api("GET", "/me/webhooks")["items"][0]["last_failure"])
        ann.page.reload()
        expect(ann.page.get_by_text("It answered 403.")).to_be_visible()
    assert "This is a test" in room.received[0].json["content"]
    ann.button("Remove").click()
    expect(ann.button("Remove")).to_have_count(0)
    assert ann.api("GET", "/me/webhooks")["items"] == []


def test_time_off_says_where_the_clock_stops_and_where_it_does_not(visitors):
    ann = visitors("Ann", timezone_id="Asia/Tokyo")
    for days in (14, 2, 0):
        ann.api("POST", "/tables", game="outlaws", clock={"per_move": 259200, "vacation": days})
    back = datetime.now(UTC).date() + timedelta(8)
    ann.go("/account")
    expect(ann.page.get_by_text("14 days left")).to_be_visible()
    ann.page.get_by_label("My first day back").fill(back.isoformat())
    ann.button("Take time off").click()
    for words in ("Your clock is stopped.", "Your days here run out", "Your clock is running"):
        expect(ann.page.get_by_text(words)).to_have_count(1)
    assert ann.api("GET", "/me/vacation")["until"] == f"{back - timedelta(1)}T15:00:00.000Z"
    ann.button("I am back").click()
    expect(ann.button("Take time off")).to_be_visible()
    assert ann.api("GET", "/me/vacation")["until"] is None
