"""Reads the audit page, and serves it forged records."""

import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from domain.receipts import SigningKey

CHECKS = ["commitment", "seed", "chain", "seal", "key", "receipts", "signatures"]


def own_checks(player):
    return player.page.get_by_role("region", name="Checked in this browser")


def verdict(player):
    return player.page.locator(".verdict")


def open_audit(player, table):
    """Loads the audit afresh, and returns each check that fails in the browser, with the entry that it blames."""
    player.page.goto("about:blank")
    player.go(f"/tables/{table}/audit")
    expect(own_checks(player).locator(".tag")).to_have_count(len(CHECKS))
    rows = own_checks(player).locator("li:has(.tag.bad)").all()
    return {
        row.get_attribute("data-check"): int((re.findall(r"See entry (\d+)", row.inner_text()) or [0])[0])
        for row in rows
    }


def claims(player, kind):
    return verdict(player).locator(f".{kind} li").evaluate_all("rows => rows.map(row => row.dataset.claim)")


def serve(player, answers):
    """Answers the requests for these paths with this JSON, in place of the server."""
    player.page.unroute_all()
    for path, body in answers.items():
        player.page.route(f"**/v1{path}", lambda route, _, body=body: route.fulfill(json=body))


def serve_forged(player, table, record):
    """Serves a record, and a view that agrees with it."""
    view = player.view(table) | {"receipt": record["seal"], "commitment": record["entries"][0]["commitment"]}
    serve(player, {f"/tables/{table}/record": record, f"/tables/{table}": view})


def signing_key(server_data):
    with closing(sqlite3.connect(next(server_data.glob("*.db")))) as database:
        (secret,) = database.execute("SELECT secret FROM signing_keys ORDER BY serial DESC").fetchone()
    return SigningKey(bytes.fromhex(secret))
