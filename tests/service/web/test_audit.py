import copy
import json
import re

import msgspec
import pytest
from playwright.sync_api import expect

from domain.receipts import Join, Move, SigningKey
from domain.table.entries import commitment
from tests.domain.audit.forger import first, resealed
from tests.service.web.auditing import (
    CHECKS,
    claims,
    open_audit,
    own_checks,
    serve,
    serve_forged,
    signing_key,
    verdict,
)
from tests.service.web.scenes import BOT, pass_three, resigned_game, sit_down
from tests.support.operations import kifu

STRANGER = SigningKey(b"s" * 32)


@pytest.fixture
def server_key(server, server_data):
    return signing_key(server_data)


@pytest.fixture
def played(ann):
    """A finished table, at which Ann's browser joined, moved and resigned."""
    table = sit_down(ann)
    with ann.page.expect_response(lambda response: response.url.endswith("/moves") and response.ok):
        pass_three(ann)
    ann.button("Resign").click()
    ann.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(ann.page.locator(".checked")).to_contain_text("Proven: the server's key, the deal and your moves.")
    return table


def test_an_honest_game_is_proven_and_the_printed_command_passes(ann, played):
    assert open_audit(ann, played) == {}
    expect(own_checks(ann).locator(".tag")).to_have_text(["✓ Yes"] * len(CHECKS))
    expect(ann.page.get_by_role("region", name="Checked by the server").locator(".tag")).to_have_text(["✓ Yes"] * 8)
    assert (claims(ann, "proven"), claims(ann, "trusted")) == (["key", "deal", "seat-0"], ["rules", "bots", "times"])
    files = {}
    for button in "Download the record", "Download my receipts":
        with ann.page.expect_download() as saved:
            ann.button(button).click()
        files[saved.value.suggested_filename] = saved.value.path()
    _, *words = ann.page.locator(".command").inner_text().split()
    assert words[2::2] == ["--receipt", "--key", "--mine"]

    record = ann.api("GET", f"/tables/{played}/record")
    for by, said in {"player": "signed by your key on this device", "bot": "got the same move"}.items():
        ann.go(f"/tables/{played}/replay?at={first(record, by=by)['n']}")
        expect(ann.stage).to_have_attribute("data-n", str(first(record, by=by)["n"]))
        ann.button("Explain").click()
        expect(ann.page.get_by_role("dialog")).to_contain_text(said)

    verified = kifu(*(files.get(word, word) for word in words), "--json")
    assert verified.returncode == 0, verified.stderr
    proof = json.loads(verified.stdout)["proof"]
    assert proof["key"] == "named"
    assert [proof["deal"]["proven"], proof["seats"][0]["proven"], proof["bots"]["proven"]] == [True] * 3


def test_each_forgery_by_the_operator_fails_at_its_entry(ann, played, server_key):
    honest = ann.api("GET", f"/tables/{played}/record")
    move, resignation = first(honest, by="player")["n"], first(honest, type="resigned")["n"]

    def faults_after(n, server_seed=honest["server_seed"], without=None, **fields):
        record = copy.deepcopy(honest) | {"server_seed": server_seed}
        record["entries"][n - 1] |= fields
        record["entries"][n - 1].pop(without, None)
        serve_forged(ann, played, resealed(record, server_key))
        return open_audit(ann, played)

    reopened = faults_after(1, "00" * 32, commitment=commitment(bytes(32)))
    assert reopened == {"commitment": 1, "receipts": 1, "signatures": 2}
    assert faults_after(2, seed="the operator's") == {"seed": 2, "receipts": 2, "signatures": 2}
    other_move = {"type": "pass", "cards": []}
    assert faults_after(move, action=other_move) == {"receipts": move, "signatures": move}
    assert faults_after(move, without="signed", by="timeout") == {"receipts": move, "signatures": resignation}
    assert claims(ann, "proven") == []
    expect(verdict(ann)).to_contain_text("This record has a fault")


def test_a_join_put_before_mine_and_a_resignation_in_my_name_lose_their_claims(ann, bo):
    table = ann.open_table("hearts", ["open"] * 3 + [BOT])
    ann.page.route(
        "**/seats", lambda route: (bo.api("POST", f"/tables/{table}/seats", seat=0), route.fallback()), times=1
    )
    ann.button("Sit here").first.click()
    expect(ann.notice).not_to_be_empty()
    expect(ann.button("Sit here")).to_have_count(2)
    accomplice = bo.api("POST", "/players", name=f"{bo.name}2")["token"]

    def join_first(route):
        headers = {"Authorization": f"Bearer {accomplice}"}
        bo.http.post(f"/tables/{table}/seats", json={"seat": 2, "seed": "chosen"}, headers=headers).raise_for_status()
        route.fallback()

    ann.page.route("**/seats", join_first, times=1)
    ann.button("Sit here").first.click()
    assert ann.has_turn()
    for player in ann, bo:
        player.api("POST", f"/tables/{table}/resign")
    bo.http.post(f"/tables/{table}/resign", headers={"Authorization": f"Bearer {accomplice}"})
    assert open_audit(ann, table) == {}
    assert (claims(ann, "proven"), claims(ann, "doubts")) == (["key"], ["joins", "seat-1"])
    expect(verdict(ann)).to_contain_text("another device, an unsigned client or the operator")
    expect(ann.page.locator(".command")).not_to_contain_text("--mine")


def test_a_device_with_no_receipts_catches_a_changed_record_and_changed_keys(ann):
    table = resigned_game(ann)
    path, honest = f"/tables/{table}/record", ann.api("GET", f"/tables/{table}/record")
    last, listed = len(honest["entries"]), ann.api("GET", "/keys")
    assert open_audit(ann, table) == {}
    assert claims(ann, "proven") == []

    forged = copy.deepcopy(honest)
    forged["entries"][0] |= {"key": STRANGER.public}
    forged = resealed(forged, STRANGER)
    ruling = {"n": 1, "at": "", "verdict": "void", "result": None, "hash": "00" * 32, "signature": "00" * 64}
    for record, faults in [
        (forged, {"seal": last, "key": 1}),
        (honest | {"table": "another"}, {"chain": 1}),
        (honest | {"seal": honest["seal"] | {"signature": "00" * 64}}, {"seal": last}),
        (honest | {"entries": honest["entries"][:-1]}, {"chain": last - 1, "seal": last - 1}),
        (honest | {"rulings": [ruling]}, {"seal": last}),
        (honest | {"entries": [None]}, dict.fromkeys(CHECKS, 0)),
    ]:
        serve(ann, {path: record})
        assert open_audit(ann, table) == faults

    serve_forged(ann, table, forged)
    ann.page.route("**/v1/keys", lambda route: route.fulfill(json=listed | {"items": [{"key": STRANGER.public}]}))
    assert open_audit(ann, table) == {"key": 1}
    expect(verdict(ann)).to_contain_text("no longer lists a signing key that this browser remembers")
    expect(ann.page.locator(".command")).to_contain_text(f"--key {honest['seal']['key']}")
    expect(ann.page.locator(".command")).not_to_contain_text(STRANGER.public)

    serve(ann, {"/keys": listed | {"items": [*listed["items"], {"key": STRANGER.public}]}})
    assert open_audit(ann, table) == {}
    expect(own_checks(ann)).to_contain_text("has made a new key")


def test_a_busy_server_is_asked_again_and_a_failed_download_is_no_fault(ann):
    table = resigned_game(ann)

    def refuse(status):
        problem = {"status": status, "code": "refused", "detail": "Not now."}
        return lambda route: route.fulfill(status=status, json=problem, headers={"Retry-After": "1"})

    ann.page.route("**/record", refuse(429), times=1)
    ann.page.route("**/v1/tables/*/audit", refuse(503), times=1)
    assert open_audit(ann, table) == {}
    expect(verdict(ann)).to_contain_text("Only the server checked this")
    ann.page.route("**/record", refuse(500))
    assert open_audit(ann, table) == {}
    expect(verdict(ann)).to_contain_text("could not be downloaded")
    expect(ann.button("Download the record")).to_be_disabled()


@pytest.mark.parametrize("request_to", ["seats", "moves"])
def test_a_receipt_for_something_else_stops_play(ann, server_key, request_to):
    def falsify(route):
        answer = route.fetch().json()
        field = "joined" if request_to == "seats" else "receipt"
        true = answer[field]
        other = (
            {"join": Join(0, "chosen")}
            if request_to == "seats"
            else {"move": Move(0, 3, {"type": "pass", "cards": []})}
        )
        false = server_key.receipt(true["table"], true["n"], true["hash"], **other)
        route.fulfill(json=answer | {field: msgspec.to_builtins(false)})

    ann.page.route(f"**/{request_to}", falsify)
    table = sit_down(ann)
    if request_to == "moves":
        pass_three(ann)
    alarm = ann.page.get_by_role("dialog", name="Stop: the server's receipt is wrong")
    expect(alarm).to_contain_text("another seat or seed" if request_to == "seats" else "another move")
    ann.api("POST", f"/tables/{table}/resign")
    assert "receipts" in open_audit(ann, table)


def test_a_move_that_is_not_listed_is_signed_in_its_stored_form(ann):
    table = ann.open_table("outlaws", ["me", BOT])
    assert ann.has_turn()
    for place in 0, 1:
        ann.stage.locator(f'[data-key="near-saloon:{place}"]').click()
    statuses = []
    ann.page.on("response", lambda response: response.url.endswith("/moves") and statuses.append(response.status))
    with ann.page.expect_response(lambda response: response.url.endswith("/moves") and response.ok) as moved:
        ann.button("Ready").click()
    assert statuses == [400, 200]
    entries = ann.api("GET", f"/tables/{table}/entries")["items"]
    assert entries[moved.value.json()["receipt"]["n"] - 1]["signed"]["seen"] >= 3
    expect(ann.page.get_by_role("dialog")).to_have_count(0)


def test_a_server_cannot_have_another_street_signed_as_the_stored_form(ann):
    ann.open_table("outlaws", ["me", BOT])
    assert ann.has_turn()
    sent = []

    def refuse(route):
        action = route.request.post_data_json["action"]
        sent.append(action)
        other = json.dumps(action | {"street": action["street"][::-1]})
        errors = {"signed": [f"A signed action must be in its stored form, which is {other}."]}
        route.fulfill(status=400, json={"code": "bad_signature", "detail": "Not so.", "errors": errors})

    ann.page.route("**/moves", refuse)
    ann.button("Ready").click()
    expect(ann.page.get_by_text(re.compile("Not so|stored form"))).to_be_visible()
    assert len(sent) == 1


def test_two_tabs_make_one_key_for_each_account_and_it_cannot_be_exported(ann):
    ann.go("/account")
    found = ann.page.evaluate("""async () => {
      const tabs = await Promise.all([1, 2].map((tab) => import(`/static/shell/signing.js?tab=${tab}`)));
      const keyOf = async ({ sign }) => (await sign({ id: "t", n: 1, receipt: { hash: "" } }, 0, {})).key;
      const keys = await Promise.all(tabs.map(keyOf));
      localStorage["kifu.player"] = JSON.stringify({ id: "another" });
      keys.push(await keyOf(tabs[0]));
      const { objectStore, promised } = await import("/static/shell/database.js");
      const stored = await promised((await objectStore("kifu-keys", "keys")("readonly")).getAll());
      return { keys, extractable: stored.map(({ privateKey }) => privateKey.extractable) };
    }""")
    assert found["keys"][0] == found["keys"][1] != found["keys"][2]
    assert found["extractable"] == [False, False]


def test_a_seed_in_any_script_hashes_as_the_server_hashed_it(ann):
    table = ann.api("POST", "/tables", game="hearts", seats=["open", BOT, BOT, BOT])["id"]
    ann.api("POST", f"/tables/{table}/seats", seed='棋譜 "\\/" é 🂱')
    ann.api("POST", f"/tables/{table}/resign")
    ann.go(f"/tables/{table}/audit")
    expect(own_checks(ann).locator("[data-check=chain] .tag")).to_have_text("✓ Yes")


def test_a_page_that_is_no_secure_context_plays_unsigned_and_says_so(ann):
    ann.context.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
    table = sit_down(ann)
    with ann.page.expect_response("**/moves") as moved:
        pass_three(ann)
    assert moved.value.ok
    ann.api("POST", f"/tables/{table}/resign")
    assert open_audit(ann, table) == {}
    assert ann.api("GET", f"/tables/{table}/audit")["signed"][0]["keys"] == {}
    expect(own_checks(ann).locator(".tag")).to_have_text(["Not checked"] * len(CHECKS))
    expect(verdict(ann)).to_contain_text("Moves made here are not signed")


def test_disputes_carry_receipts_and_a_dismissal_leaves_the_ruling_in_force(ann, played, operators):
    judge = operators("Judge")
    # Other tests share this server.
    for left in judge.api("GET", "/disputes?status=open")["items"]:
        judge.api("POST", f"/disputes/{left['id']}/ruling", verdict="dismissed", reason="Another test's")
    ann.go(f"/tables/{played}/replay?at=3")
    ann.page.get_by_role("link", name="Dispute this").click()
    ann.page.get_by_label("What went wrong?").fill("<i>Not my card</i>")
    ann.button("File the dispute").click()
    expect(ann.page.locator(".dispute")).to_contain_text("disputes entry 3")
    ann.go(f"/tables/{played}")
    expect(ann.page.locator(".disputed")).to_contain_text("Waiting for a ruling on 1 dispute")

    judge.go("/")
    judge.page.get_by_role("link", name="Disputes").click()
    expect(judge.page.locator("blockquote")).to_have_text("<i>Not my card</i>")
    judge.button("Rule").click()
    dialog = judge.page.get_by_role("dialog")
    expect(dialog).to_contain_text(re.compile(r"✓ \d receipts came with this dispute"))
    dialog.get_by_label("Verdict").select_option("replaced")
    for seat, rank in zip(ann.view(played)["seats"], "4321", strict=True):
        dialog.get_by_label(f"Rank of {seat['name']}").fill(rank)
    expect(dialog.locator(".replaces")).to_be_empty()
    dialog.get_by_label("Reason").fill("<b>Agreed</b>")
    judge.button("Record the ruling").click()
    expect(judge.page.get_by_text("There are none.")).to_be_visible()
    expect(ann.page.locator(".result .ruling")).to_contain_text("the result is replaced<b>Agreed</b>1st Basic bot 3")
    expect(ann.page.locator(".result .standings")).to_have_count(2)

    ann.api("POST", f"/tables/{played}/disputes", reason="Again")
    judge.page.reload()
    judge.button("Rule").click()
    expect(dialog.locator(".in-force")).to_contain_text("the result is replaced")
    expect(dialog.get_by_label("Verdict")).to_have_value("dismissed")
    dialog.get_by_label("Verdict").select_option("stands")
    expect(dialog.locator(".replaces")).to_contain_text("would replace the ruling in force")
    dialog.get_by_label("Verdict").select_option("dismissed")
    dialog.get_by_label("Reason").fill("Answered")
    judge.button("Record the ruling").click()
    expect(judge.page.get_by_text("There are none.")).to_be_visible()

    assert open_audit(ann, played) == {}
    expect(own_checks(ann)).to_contain_text("its 2 rulings")
    expect(ann.page.locator(".dispute").last).to_contain_text(re.compile("dismissed.*in force.*result is replaced"))
    ann.go("/")
    expect(ann.page.locator(".outcome")).to_contain_text("By a ruling: Basic bot 3")
