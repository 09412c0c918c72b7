"""Web Push: encrypts a message for one browser (RFC 8291), and signs the request to its push service (RFC 8292)."""

import base64
import re
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from msgspec import Struct
from py_vapid import Vapid02

from domain.canonical import SECOND

# Push services refuse a signature that lasts more than a day.
_SIGNED_FOR_SECONDS = 12 * 3600


class Subscription(Struct, frozen=True):
    """A browser's public key and authentication secret, and the site that its push service is told to contact."""

    p256dh: bytes
    auth: bytes
    contact: str


def new_private_key() -> str:
    return f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:064x}"


def is_public_key(point: bytes) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return len(point) == 65


def contact_among(*urls: str | None) -> str:
    """Returns the first of these sites that has a domain name, in the form that push services take."""
    hosts = (re.match(r"https?://((?:[a-z\d-]{1,63}\.){1,8}[a-z][a-z\d-]{0,62})(?:[:/]|\Z)", url or "") for url in urls)
    return f"https://{next((host[1] for host in hosts if host), 'localhost')}"


@dataclass(frozen=True)
class PushKey:
    """The server's key. A push service takes messages for a subscription only from the key that it was made with."""

    private_hex: str = field(repr=False)

    @cached_property
    def _private(self) -> ec.EllipticCurvePrivateKey:
        return ec.derive_private_key(int(self.private_hex, 16), ec.SECP256R1())

    @property
    def public(self) -> str:
        point = self._private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return base64.urlsafe_b64encode(point).decode().rstrip("=")

    def signed_headers(self, endpoint: str, contact: str, now: int) -> dict[str, str]:
        url = urlsplit(endpoint)
        claims = {"aud": f"{url.scheme}://{url.netloc}", "sub": contact, "exp": now // SECOND + _SIGNED_FOR_SECONDS}
        return dict(Vapid02(self._private).sign(claims))


def encrypted(message: bytes, subscription: Subscription) -> bytes:
    single_use = ec.generate_private_key(ec.SECP256R1())
    return bytes(
        http_ece.encrypt(
            message, private_key=single_use, dh=subscription.p256dh, auth_secret=subscription.auth, version="aes128gcm"
        )
    )
