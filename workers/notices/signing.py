"""Secrets and signatures, in the symmetric scheme of Standard Webhooks 1.0."""

import base64
import secrets
from datetime import UTC, datetime

from standardwebhooks import Webhook

from domain.canonical import SECOND


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def signed_headers(secret: str, message_id: str, now: int, payload: bytes) -> dict[str, str]:
    seconds = now // SECOND
    signature = Webhook(secret).sign(message_id, datetime.fromtimestamp(seconds, UTC), payload.decode())
    return {"webhook-id": message_id, "webhook-timestamp": str(seconds), "webhook-signature": signature}
