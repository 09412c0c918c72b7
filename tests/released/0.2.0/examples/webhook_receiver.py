"""Receives Kifu's webhooks, and prints each message once if its signature and timestamp hold.

WEBHOOK_SECRET=whsec_... python examples/webhook_receiver.py --port 9000
"""

import argparse
import base64
import hmac
import os
import sys
import time
from collections import deque
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOLERANCE_SECONDS = 300
LARGEST_BODY = 20_000


def genuine(key: bytes, headers: Message, body: bytes) -> bool:
    """The signature covers the timestamp, so an old message that someone has kept cannot be played again."""
    sent_at = headers.get("webhook-timestamp", "")
    if abs(time.time() - int(sent_at)) > TOLERANCE_SECONDS:
        return False
    signed = f"{headers.get('webhook-id')}.{sent_at}.".encode() + body
    expected = b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256"))
    return any(hmac.compare_digest(expected, one.encode()) for one in headers.get("webhook-signature", "").split())


def receiver(key: bytes) -> type[BaseHTTPRequestHandler]:
    seen: deque[str] = deque(maxlen=10_000)

    class Receiver(BaseHTTPRequestHandler):
        timeout = 10

        def do_POST(self) -> None:
            try:
                length = int(self.headers.get("Content-Length", ""))
                body = self.rfile.read(length) if 0 < length <= LARGEST_BODY else b""
                accepted = genuine(key, self.headers, body)
            except (ValueError, OverflowError):
                accepted = False
            # A message can come twice, with the same id.
            if accepted and self.headers["webhook-id"] not in seen:
                seen.append(self.headers["webhook-id"])
                print(body.decode(), flush=True)
            self.send_response(204 if accepted else 401)
            self.end_headers()

    return Receiver


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=9000)
    asked = parser.parse_args()
    try:
        key = base64.b64decode(os.environ.get("WEBHOOK_SECRET", "").strip().removeprefix("whsec_"), validate=True)
    except ValueError:
        key = b""
    if not key:
        sys.exit("Set WEBHOOK_SECRET to the `secret` that POST /v1/me/webhooks gave.")
    with ThreadingHTTPServer((asked.host, asked.port), receiver(key)) as server:
        print(f"Listening on port {server.server_port}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
