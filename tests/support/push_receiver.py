"""A push service and one browser behind it, on the loopback address.

It decrypts and checks signatures from RFC 8291 and RFC 8292 alone, without the libraries that the server uses.
"""

import base64
import json
import os

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.receiver import Receiver, status
from tests.support.site import ok


class PushReceiver(Receiver):
    """The server needs `webhook_addresses="any"` to reach it."""

    def __init__(self):
        super().__init__()
        self.answer, self._key, self._auth = status(201), ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _encoded(self._point), "auth": _encoded(self._auth)}
        self.subscription = {"endpoint": self.url, "expirationTime": None, "keys": keys}

    def subscribe(self, player):
        return ok(player.put("/v1/me/push", self.subscription))

    @property
    def messages(self):
        """Each message, decrypted: its `id`, `type`, `table`, `title`, `body` and `url`."""
        return [json.loads(self._decrypted(received.body)) for received in self.received]

    @property
    def events(self):
        return [message["type"].removeprefix("table.") for message in self.messages]

    @property
    def ids(self):
        return [message["id"] for message in self.messages]

    def _decrypted(self, body):
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")


def signed_claims(received, server_key):
    """Returns the claims of a request, and raises unless the server's key has signed them."""
    scheme, _, given = received.headers["Authorization"].partition(" ")
    parts = dict(part.strip().split("=", 1) for part in given.split(","))
    assert (scheme, parts["k"]) == ("vapid", server_key)
    signed, _, signature = parts["t"].rpartition(".")
    r, s = (int.from_bytes(_decoded(signature)[start : start + 32]) for start in (0, 32))
    _public_key(_decoded(server_key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    return json.loads(_decoded(signed.partition(".")[2]))


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text):
    return base64.urlsafe_b64decode(text + "==")
