"""A test user with a browser, and an API client for setting tests up."""

import json

import httpx
from playwright.sync_api import expect

from benchmarks.rig.seeds import seeds
from tests.support.live import unique_name

PATIENCE = 20_000
DESKTOP = {"width": 1280, "height": 860}
PHONE = {"width": 390, "height": 800}
SMALL_PHONE = {"width": 390, "height": 720}
LAPTOP = {"width": 1280, "height": 800}

# The client takes a player's seed and its idempotency keys from this function. The number of calls is in localStorage,
# so that no value is repeated after a reload or in another tab.
_SEEDED_RANDOM_VALUES = """(seed) => {
  crypto.getRandomValues = (array) => {
    const calls = Number(localStorage.getItem("tests.random-calls")) + 1;
    localStorage.setItem("tests.random-calls", calls);
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map((_, at) => seed[at % seed.length] ^ (calls >> (8 * (at % 4)))));
    return array;
  };
}"""


class Visitor:
    """A user, signed in if given a name. `settings` are Playwright's.

    The name gets a suffix, because tests share a server.
    """

    def __init__(self, browser, url, name, pace="instant", **settings):
        self.url = url
        self.errors = []
        self.http = httpx.Client(base_url=f"{url}/v1", timeout=30, trust_env=False)
        remembered = {"kifu.pace": pace}
        if name:
            player = self.api("POST", "/players", name=unique_name(name))
            self.id, self.name, self.token = player["id"], player["name"], player["token"]
            self.http.headers["Authorization"] = f"Bearer {self.token}"
            remembered["kifu.player"] = player
        stored = [{"name": key, "value": json.dumps(value)} for key, value in remembered.items()]
        self.context = browser.new_context(
            **{"viewport": DESKTOP, "reduced_motion": "reduce", **settings},
            storage_state={"origins": [{"origin": url, "localStorage": stored}]},
        )
        self.context.add_init_script(f"({_SEEDED_RANDOM_VALUES})({list(seeds().next('browser'))})")
        self.context.set_default_timeout(PATIENCE)
        self.context.on("console", self._record_error)
        self.context.on("weberror", lambda thrown: self.errors.append(thrown.error.stack or thrown.error.message))
        self.page = self.context.new_page()

    def _record_error(self, message):
        # Chromium logs each 4xx or 5xx response of the API as an error, though the page handles them.
        refusal = message.text.startswith("Failed to load resource") and "/v1/" in message.location["url"]
        if message.type == "error" and not refusal:
            self.errors.append(f"{message.text} at {message.location['url']}")

    def close(self):
        self.context.close()
        self.http.close()

    def api(self, method, path, **body):
        answer = self.http.request(method, path, json=body if method != "GET" else None)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def go(self, address):
        self.page.goto(f"{self.url}/#{address}")

    def open_table(self, game, seats=None, **terms):
        """Opens a table through the API, goes to its page, and returns its id."""
        table = self.api("POST", "/tables", game=game, **({"seats": seats} if seats else {}), **terms)["id"]
        self.go(f"/tables/{table}")
        return table

    def join(self, table):
        self.api("POST", f"/tables/{table}/seats")
        self.go(f"/tables/{table}")

    def view(self, table, query=""):
        return self.api("GET", f"/tables/{table}?{query}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def has_turn(self):
        """Waits until the page offers a move (True) or shows the result (False)."""
        expect(self.page.locator(".stage.my-turn, .result").first).to_be_visible()
        return not self.page.locator(".result").count()

    @property
    def stage(self):
        return self.page.locator(".stage")

    @property
    def notice(self):
        return self.page.locator("#notice")
