"""A player's key, which signs as `docs/record-format.md` says, with none of the server's code."""

import hashlib

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

_GROUP_ORDER = 2**252 + 27742317777372353535851937790883648493
_IDENTITY = "01" + "00" * 31

ANY_MESSAGE = {"key": _IDENTITY, "signature": _IDENTITY + "00" * 32}
"""A key of small order. OpenSSL accepts this as its signature of any message, and libsodium does not."""


class PlayerKey:
    def __init__(self, name):
        self.secret = hashlib.sha256(f"key of {name}".encode()).digest()
        self._private = Ed25519PrivateKey.from_private_bytes(self.secret)
        self.public = self._private.public_key().public_bytes_raw().hex()

    def sign(self, seen, seat, **deed):
        """Returns a request's `signed`. `seen` has the `table`, `n` and `hash` of a view's receipt."""
        signature = self._private.sign(message(seen, seat, deed))
        return {"seen": seen["n"], "key": self.public, "signature": signature.hex()}


def message(seen, seat, deed):
    return b"kifu-player/1:" + rfc8785.dumps({"table": seen["table"], "seat": seat, "seen": seen["hash"], "does": deed})


def head_of(table):
    return {"table": table.id, "n": table.n, "hash": table.hash}


def unreduced(signature):
    """Returns the signature with the group's order added to its second half, which a lax verifier accepts."""
    scalar = int.from_bytes(bytes.fromhex(signature[64:]), "little") + _GROUP_ORDER
    return signature[:64] + scalar.to_bytes(32, "little").hex()
