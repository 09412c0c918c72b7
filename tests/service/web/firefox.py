"""Debian's Firefox, driven over WebDriver BiDi. Playwright needs commands that Firefox ESR does not have."""

import json
import socket
import time
from contextlib import contextmanager, suppress
from itertools import count

from websockets.sync.client import connect

from benchmarks.rig.servers import Server, program
from tests.service.web.visitor import PATIENCE

KEYS = {"Enter": "\ue007", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}

# Remote control switches off updates and telemetry. Without name lookups or a proxy, nothing else gets out either: a
# test's server is reached by its address.
_OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}
_LOG_CSP_BREACHES = """() => addEventListener(
  "securitypolicyviolation", (event) => console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`)
)"""


class ElementGoneError(Exception):
    """The page replaced an element after it was found."""


class _Firefox(Server):
    def command(self):
        preferences = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _OFFLINE.items())
        (self.folder / "user.js").write_text("".join(preferences))
        flags = ["--headless", "--no-remote", "--profile", str(self.folder), f"--remote-debugging-port={self.port}"]
        return ["env", f"HOME={self.folder}", program("firefox-esr"), *flags]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@contextmanager
def firefox_tab():
    """Starts Firefox with a new profile, and yields its tab."""
    with _Firefox() as firefox, connect(f"ws://127.0.0.1:{firefox.port}/session", proxy=None, max_size=None) as link:
        yield Tab(link)


class Tab:
    """A tab of Firefox. `errors` has its script errors and breaches of the CSP."""

    def __init__(self, link):
        self.errors = []
        self._link, self._ids = link, count()
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.send("script.addPreloadScript", functionDeclaration=_LOG_CSP_BREACHES)
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self._link.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._link.recv(timeout=PATIENCE / 1000)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        if message.get("error") in ("no such node", "no such element"):
            raise ElementGoneError
        assert message["type"] == "success", message
        return message["result"]

    def go(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def call(self, function, *elements):
        """Calls a JavaScript function on elements, and returns the string, number or boolean that it gives."""
        arguments = [{"sharedId": element["sharedId"]} for element in elements]
        target = {"context": self.context}
        outcome = self.send(
            "script.callFunction", functionDeclaration=function, arguments=arguments, target=target, awaitPromise=True
        )
        assert outcome["type"] == "success", outcome
        return outcome["result"].get("value")

    def all(self, name, inside=""):
        """Finds the elements with that label, or what the XPath `inside` selects in them.

        Firefox can search by computed role and name, but takes seconds each time.
        """
        labelled = (
            f'//*[@aria-label="{name}"] | //button[.="{name}"] | //label[span="{name}"]/*[self::input or self::select]'
        )
        locator = {"type": "xpath", "value": f"({labelled}){inside}"}
        return self.send("browsingContext.locateNodes", context=self.context, locator=locator)["nodes"]

    def find(self, name):
        return self.until(lambda: self.all(name))[0]

    def text(self, element=None):
        return self.call("(element = document.body) => element.innerText", *filter(None, [element]))

    def until(self, attempt):
        """Repeats `attempt` until it returns something true, and returns that."""
        give_up = time.monotonic() + PATIENCE / 1000
        while time.monotonic() < give_up:
            with suppress(ElementGoneError):
                if outcome := attempt():
                    return outcome
            time.sleep(0.05)
        raise AssertionError(f"Gave up waiting. Errors: {self.errors}. The page says:\n{self.text()}")

    def click(self, name):
        def attempt():
            element = self.find(name)
            self.call("(element) => element.scrollIntoView({block: 'center'})", element)
            origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
            move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
            self._perform("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])
            return True

        self.until(attempt)

    def press(self, *keys, on=None):
        """Presses keys, each a character or one of `KEYS`, after focusing the element `on`."""
        if on and not self.call("(element) => (element.focus(), element === document.activeElement)", on):
            raise ElementGoneError
        strokes = [{"type": way, "value": KEYS.get(key, key)} for key in keys for way in ("keyDown", "keyUp")]
        self._perform("key", strokes)

    def _perform(self, device, actions):
        self.send(
            "input.performActions", context=self.context, actions=[{"type": device, "id": device, "actions": actions}]
        )
