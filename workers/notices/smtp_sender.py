"""Hands mail to the operator's SMTP server, over TLS with a verified certificate."""

import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

import structlog

from domain.canonical import SECOND
from workers.notices.attempts import Attempt, Attempts, Outcome

_TIME_LIMIT_SECONDS = 30.0
_UNREACHABLE = Outcome("This server cannot send mail just now.", operators_fault=True)
# Headers are not folded, because a folded URL would be encoded as words, which no mail program reads as a link.
_UNFOLDED = SMTP.clone(max_line_length=998)

log = structlog.get_logger()


class NoStartTls(smtplib.SMTPException):
    """The server offers no STARTTLS, and either it is on another machine or a password would have to be sent."""


def may_send_in_clear(peer: str, *, has_password: bool) -> bool:
    """Whether mail may go without TLS to the server at this IP address."""
    return ip_address(peer).is_loopback and not has_password


@dataclass
class SmtpSender:
    url: str = field(repr=False)
    sender: Address
    attempts: Attempts = field(default_factory=Attempts)

    @cached_property
    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context()

    def compose(self, to: str, subject: str, text: str, message_id: str, now: int) -> EmailMessage:
        """Builds a plain-text message. The library refuses a line break in any header."""
        message = EmailMessage(SMTP)
        message.set_content(text, cte="7bit" if text.isascii() else "quoted-printable")
        message.policy = _UNFOLDED
        message["From"], message["To"], message["Subject"] = self.sender, Address(addr_spec=to), subject
        message["Date"] = formatdate(now / SECOND, usegmt=True)
        message["Message-ID"] = f"<{message_id}@{self.sender.domain}>"
        message["Auto-Submitted"] = "auto-generated"
        return message

    def send(self, message: EmailMessage) -> Outcome | None:
        """Returns None if this process is stopping."""
        return self.attempts.run(lambda attempt: self._try(attempt, message), _TIME_LIMIT_SECONDS, _UNREACHABLE)

    def _try(self, attempt: Attempt, message: EmailMessage) -> Outcome:
        try:
            self._exchange(attempt, message)
        except smtplib.SMTPRecipientsRefused as refused:
            ((status, _),) = refused.recipients.values()
            log.warning("mail_refused", status=status)
            return Outcome(f"The mail server refused this address, with status {status}.")
        except (OSError, ValueError) as error:
            # The server's own words can quote an address.
            log.error("mail_failed", cause=type(error).__name__, status=getattr(error, "smtp_code", None))
            return _UNREACHABLE
        return Outcome(None)

    def _exchange(self, attempt: Attempt, message: EmailMessage) -> None:
        url, greeting, seconds = urlsplit(self.url), self.sender.domain, _TIME_LIMIT_SECONDS
        client = (
            smtplib.SMTP_SSL(url.hostname or "", url.port or 465, greeting, timeout=seconds, context=self.tls)
            if url.scheme == "smtps"
            else smtplib.SMTP(url.hostname or "", url.port or 587, greeting, timeout=seconds)
        )
        with closing(client):
            attempt.uses(client.sock)
            if url.scheme == "smtp":
                self._start_tls(client, has_password=bool(url.username))
                attempt.uses(client.sock)
            if url.username:
                client.login(unquote(url.username), unquote(url.password or ""))
            client.send_message(message, self.sender.addr_spec)
            # The message is accepted, whether or not QUIT gets through.
            with suppress(OSError):
                client.putcmd("quit")

    def _start_tls(self, client: smtplib.SMTP, *, has_password: bool) -> None:
        client.ehlo_or_helo_if_needed()
        assert client.sock is not None
        if client.has_extn("starttls"):
            client.starttls(context=self.tls)
        elif not may_send_in_clear(client.sock.getpeername()[0], has_password=has_password):
            raise NoStartTls
