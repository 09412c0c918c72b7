"""Queues and sends the mail that someone asks for: the code that proves an address, and a password reset.

A worker sends them, so that no request waits for the mail server, and so that a request for a reset does the same work
whether or not anybody has the address.
"""

import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.message import EmailMessage
from typing import Any

import sqlalchemy as sa

from domain.canonical import SECOND
from domain.refusals import Unauthenticated
from projections.sql import Sql
from service.application.accounts.callers import Bearer
from service.application.accounts.players import Players
from service.application.notices.channels import Channels
from service.application.notices.mail_codes import MailCodes
from workers.notices.attempts import Outcome
from workers.notices.schema import channels
from workers.notices.sending import CLAIM, MAIL
from workers.notices.smtp_sender import SmtpSender
from workers.tasks import FOUND_AT_ONCE, Arguments, Task

VALID_FOR = 3600 * SECOND

# A row with a player awaits that player's code. One without asks for a reset, and is deleted once it is sent.
account_mails = sa.table(
    "account_mails",
    *(sa.column(name, sa.Text) for name in ("id", "token", "player", "address", "last_failure")),
    *(sa.column(name, sa.BigInteger) for name in ("send_at", "tries", "guesses", "expires_at")),
)

_CONFIRMATION = """\
Your code is {code}

Enter it on your account page at {site}/#/account within an hour, to get mail about your games at this address.

If you did not ask for this, do nothing and give the code to nobody. Without it, no such mail is sent.
"""
_RESET = """\
Someone asked to reset a password at {site}. To choose a new one, open the link within an hour.

{links}

If it was not you, do nothing. The password stays as it is.
"""


def queue_mail(db: sa.Connection, address: str, now: int, asker: Bearer | None = None) -> None:
    """Queues a code for `asker`, or a password reset if there is none. Revoking the asker's token voids the code."""
    whose = {"player": asker.player, "token": asker.token_id} if asker else {}
    row = {"id": str(uuid.uuid4()), "address": address, "send_at": now, "expires_at": now + VALID_FOR}
    db.execute(account_mails.insert().values(**row, **whose, tries=0, guesses=0))


@dataclass(frozen=True)
class AccountMailTasks:
    sql: Sql
    now: Callable[[], int]
    channels: Channels
    players: Players
    codes: MailCodes
    sender: SmtpSender
    site: str

    def all(self) -> list[Task]:
        return [Task("account_mail", MAIL, self._send, self._due)]

    def _due(self) -> list[Arguments]:
        now = self.now()
        query = sa.select(account_mails.c.id, account_mails.c.tries)
        query = query.where((account_mails.c.send_at <= now) | (account_mails.c.expires_at <= now))
        with self.sql.reading() as db:
            return [tuple(row) for row in db.execute(query.order_by(account_mails.c.expires_at).limit(FOUND_AT_ONCE))]

    def _send(self, mail_id: str, tries: int) -> None:
        """Claims a row by counting a try, which also sets the time of the next in case this one fails."""
        own, now = account_mails.c.id == mail_id, self.now()
        claim = account_mails.update().where(own, account_mails.c.tries == tries)
        claim = claim.values(tries=tries + 1, send_at=now + CLAIM * (tries + 1))
        with self.sql.writing() as db:
            db.execute(account_mails.delete().where(own, account_mails.c.expires_at <= now))
            asked = db.execute(claim.returning(account_mails)).first()
        if asked is None:
            return
        message = self._confirmation(asked, now) if asked.player else self._reset(asked, now)
        if (outcome := self.sender.send(message) if message else Outcome(None)) is None:
            return
        with self.sql.writing() as db:
            if outcome.failure:
                db.execute(account_mails.update().where(own).values(last_failure=outcome.failure))
            elif asked.player:
                db.execute(account_mails.update().where(own).values(send_at=None, last_failure=None))
            else:
                db.execute(account_mails.delete().where(own))

    def _confirmation(self, asked: Any, now: int) -> EmailMessage:
        # It holds no name, or anyone could have their own words mailed to a stranger.
        text = _CONFIRMATION.format(code=self.codes.confirmation(asked.id), site=self.site)
        return self.sender.compose(asked.address, "Your code for Kifu", text, asked.id, now)

    def _reset(self, asked: Any, now: int) -> EmailMessage | None:
        if not (links := "\n\n".join(self._reset_links(asked))):
            return None
        text = _RESET.format(site=self.site, links=links)
        return self.sender.compose(asked.address, "Reset your Kifu password", text, asked.id, now)

    def _reset_links(self, asked: Any) -> Iterator[str]:
        """Yields a link for each account that has proved the address."""
        for channel in self.channels.find(channels.c.kind == "email", channels.c.address == asked.address):
            with suppress(Unauthenticated):
                player = self.players.get(channel.player)
                code = self.codes.reset(channel.id, player, asked.expires_at)
                yield f"For {player.name}:\n{self.site}/#/account?reset={code}"
