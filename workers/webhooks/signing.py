"""Secrets and signatures, in the symmetric scheme of Standard Webhooks 1.0."""

import base64
import hmac
import secrets

from domain.canonical import SECOND

_PREFIX = "whsec_"


def new_secret() -> str:
    return _PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def signed_headers(secret: str, message_id: str, now: int, payload: bytes) -> dict[str, str]:
    key, seconds = base64.b64decode(secret.removeprefix(_PREFIX)), now // SECOND
    signature = hmac.digest(key, f"{message_id}.{seconds}.".encode() + payload, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": "v1," + base64.b64encode(signature).decode(),
    }
