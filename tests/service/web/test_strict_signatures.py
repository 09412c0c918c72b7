"""The browser accepts a signature exactly when the server does."""

import hashlib
import json
from pathlib import Path

from nacl import bindings

from domain.table.entries import Signed
from domain.table.signing import verifies

VECTORS = json.loads((Path(__file__).parents[2] / "domain" / "vectors.json").read_text())
PRIME = 2**255 - 19
ORDER_8 = 2707385501144840649318225287225658788936804267575313519463743609750303402022
SMALL_ORDER_YS = [0, 1, PRIME - 1, ORDER_8, PRIME - ORDER_8, PRIME, PRIME + 1]
IDENTITY = (1).to_bytes(32, "little")


def with_small_keys():
    """Each holds by RFC 8032 if the key's order divides the message's hash, which is so for one message in eight."""
    one = (1).to_bytes(32, "little")
    signature = bindings.crypto_scalarmult_ed25519_base_noclamp(one) + one
    keys = [(y | sign << 255).to_bytes(32, "little") for y in SMALL_ORDER_YS for sign in (0, 1)]
    return [[key.hex(), signature.hex(), f"message {n}"] for key in keys for n in range(40)]


def with_small_r():
    """Holds by RFC 8032, under an ordinary key."""
    secret = (7).to_bytes(32, "little")
    key = bindings.crypto_scalarmult_ed25519_base_noclamp(secret)
    challenge = bindings.crypto_core_ed25519_scalar_reduce(hashlib.sha512(IDENTITY + key + b"message").digest())
    return [key.hex(), (IDENTITY + bindings.crypto_core_ed25519_scalar_mul(challenge, secret)).hex(), "message"]


def test_small_order_points_are_refused_and_good_signatures_are_not(ann):
    published = [*VECTORS["player_signatures"], *VECTORS["refused_signatures"]]
    cases = [[each["signed"]["key"], each["signed"]["signature"], each["message"]] for each in published]
    cases += [*with_small_keys(), with_small_r()]
    ann.go("/account")
    in_browser = ann.page.evaluate(
        """async (cases) => {
          const { verifies } = await import("/static/audit/hashing.js");
          const utf8 = new TextEncoder();
          return Promise.all(cases.map(([key, signature, text]) => verifies(key, signature, utf8.encode(text))));
        }""",
        cases,
    )
    assert in_browser == [verifies(Signed(1, key, signature), text.encode()) for key, signature, text in cases]
    assert sum(in_browser) == len(VECTORS["player_signatures"])
