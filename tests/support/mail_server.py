"""A real SMTP server on the loopback address, which keeps what it is sent."""

import asyncio
import re
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from threading import Thread

from aiosmtpd.smtp import SMTP, AuthResult

from tests.support.site import ok

SITE = "https://kifu.example"


@dataclass(frozen=True)
class Mail:
    recipients: list
    message: EmailMessage
    raw: bytes
    encrypted: bool

    @property
    def subject(self):
        return self.message["Subject"]

    @property
    def text(self):
        return self.message.get_content().replace("\r\n", "\n")

    @property
    def tables(self):
        """The id of each table that it links to."""
        return re.findall(r"/#/tables/([\w-]+)", self.text)

    @property
    def code(self):
        """The code that proves an address or resets a password."""
        return re.search(r"(?:code is |reset=)(\S+)", self.text)[1]


class MailServer:
    """`tls` is a server's SSL context, for STARTTLS or, with `implicit`, from the first byte."""

    def __init__(self, tls=None, *, implicit=False):
        self.received, self.logins, self.refusal = [], [], None
        self._loop = asyncio.new_event_loop()
        # It would take a password in clear, so that a test can see that none is sent.
        options = {"hostname": "localhost", "authenticator": self._log_in, "auth_require_tls": False}
        starting = self._loop.create_server(
            lambda: SMTP(self, tls_context=None if implicit else tls, loop=self._loop, **options),
            "127.0.0.1",
            0,
            ssl=tls if implicit else None,
        )
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = asyncio.run_coroutine_threadsafe(starting, self._loop).result()
        self.url = f"{'smtps' if implicit else 'smtp'}://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self.settings = {"smtp_url": self.url, "mail_from": "kifu@kifu.example", "public_url": SITE}
        """What to pass to `Site` or `Kifu`."""

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def to(self, address):
        return [mail for mail in self.received if mail.recipients == [address]]

    def subscribe(self, player, address=None):
        """Proves an address for a player of a `Site`, forgets the mail with the code, and returns the address."""
        address = address or f"{player.name}@players.example"
        ok(player.put("/v1/me/email", {"address": address}))
        player.site.work()
        self.received.remove(with_code := next(m for m in self.to(address) if "code is" in m.text))
        ok(player.post("/v1/me/email/confirm", {"code": with_code.code}))
        return address

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        encrypted = server.transport.get_extra_info("ssl_object") is not None
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.received.append(Mail(envelope.rcpt_tos, message, envelope.content, encrypted))
        return "250 OK"

    def _log_in(self, server, session, envelope, mechanism, credentials):
        self.logins.append((credentials.login.decode(), credentials.password.decode()))
        return AuthResult(success=True)

    async def _close(self):
        self._server.close()
        sessions = asyncio.all_tasks() - {asyncio.current_task()}
        for session in sessions:
            session.cancel()
        await asyncio.gather(*sessions, return_exceptions=True)
