"""A player's mail address: proving it, switching its notices off and on, and resetting a password with it."""

import hmac
import secrets
from collections.abc import Callable
from dataclasses import dataclass

import sqlalchemy as sa
from msgspec import Struct

from domain.refusals import Conflict, Malformed, NotFound
from service.application import limits
from service.application.accounts.callers import Bearer
from service.application.accounts.owning import writing_for_player
from service.application.accounts.passwords import Passwords
from service.application.accounts.players import Player, Players
from service.application.accounts.tokens import Issued, Tokens
from service.application.limits import Limits
from service.application.notices.account_mails import account_mails, queue_mail
from service.application.notices.channels import Channel, Channels, NewChannel
from service.application.notices.mail_codes import MailCodes, read_reset_code
from service.storage.database import Database
from service.storage.schema import players, tokens
from workers.notices.mail_addresses import mailbox_of
from workers.notices.schema import channels


class Pending(Struct, frozen=True):
    """An address that was sent a code, and is not yet proved."""

    address: str
    expires_at: int
    last_failure: str | None


class Addresses(Struct, frozen=True):
    proved: Channel | None
    pending: Pending | None


@dataclass(frozen=True)
class EmailService:
    database: Database
    now: Callable[[], int]
    channels: Channels
    players: Players
    tokens: Tokens
    passwords: Passwords
    codes: MailCodes
    limits: Limits
    available: bool

    def get(self, player: str) -> Addresses:
        query = sa.select(*account_mails.c["address", "expires_at", "last_failure"]).where(self._awaits_code(player))
        with self.database.reading() as db:
            pending = db.execute(query).first()
        return Addresses(next(iter(self.channels.find(_own(player))), None), Pending(*pending) if pending else None)

    def ask(self, caller: Bearer, address: str) -> Addresses:
        """Mails a code. An address that is already proved stays in use until the new one is."""
        self._must_be_available()
        self.limits.spend(limits.MAIL_CODES, caller.player)
        self.limits.spend(limits.MAIL_CODES_TO_ONE, self._recipient(address))
        with writing_for_player(self.database) as db:
            db.execute(sa.select(players.c.id).where(players.c.id == caller.player).with_for_update(key_share=True))
            db.execute(account_mails.delete().where(account_mails.c.player == caller.player))
            queue_mail(db, address, self.now(), caller)
        return self.get(caller.player)

    def confirm(self, player: str, code: str) -> Addresses:
        # The guess is counted before it is checked, so guesses that are sent together get no further.
        guess = account_mails.update().where(self._awaits_code(player)).values(guesses=account_mails.c.guesses + 1)
        with self.database.writing() as db:
            asked = db.execute(guess.returning(account_mails)).first()
        if asked is None:
            raise _no_code()
        if not self.codes.confirms(code, asked.id):
            left = limits.GUESSES_AT_A_CODE - asked.guesses
            advice = f"Tries left: {left}." if left else "Ask for a new one."
            raise Malformed({"code": [f"That is not the code that was mailed. {advice}"]})
        with self.channels.adding(player, NewChannel("email", asked.address, secrets.token_hex(16))) as (db, _):
            if not db.execute(account_mails.delete().where(account_mails.c.id == asked.id)).rowcount:
                raise _no_code()
            db.execute(channels.delete().where(_own(player)))
        return self.get(player)

    def switch(self, player: str, *, on: bool) -> Addresses:
        self.channels.switch(self._proved(player), on=on)
        return self.get(player)

    def send_test(self, player: str) -> None:
        self._must_be_available()
        self.channels.send_test(self._proved(player))

    def remove(self, player: str) -> None:
        with self.database.writing() as db:
            db.execute(account_mails.delete().where(account_mails.c.player == player))
            db.execute(channels.delete().where(_own(player)))
        self.database.scrub()

    def unsubscribe(self, token: str) -> None:
        """Switches off the address whose mail held this token. The address still resets the password."""
        channel_id, _, secret = token.lower().partition(".")
        found = (
            token.isascii()
            and token.isprintable()
            and self.channels.find(channels.c.kind == "email", channels.c.id == channel_id, channels.c.secret == secret)
        )
        if not found:
            raise NotFound("subscription")
        self.channels.switch(found[0], on=False)

    def ask_for_reset(self, address: str, caller_address: str) -> None:
        """Queues a reset. Nothing here depends on whether anybody has the address."""
        self._must_be_available()
        self.limits.spend(limits.RESETS, caller_address)
        self.limits.spend(limits.RESETS_TO_ONE, self._recipient(address))
        with self.database.writing() as db:
            queue_mail(db, address, self.now())

    def reset(self, code: str, password: str, label: str, caller_address: str) -> tuple[Player, Issued]:
        """Sets a new password, revokes every token, and issues a new one."""
        self.limits.spend(limits.PASSWORD_TRIES, caller_address)
        player = self._owner_of("".join(code.split()).lower())
        unchanged = players.c.id == player.id, players.c.password_hash.is_not_distinct_from(player.password_hash)
        change = players.update().where(*unchanged).values(password_hash=self.passwords.hashed(password))
        with self.database.writing() as db:
            if not db.execute(change).rowcount:
                raise _bad_reset()
            db.execute(tokens.delete().where(tokens.c.player == player.id))
            issued = self.tokens.issue_in(db, player.id, label)
        self.tokens.bearers.clear()
        return player, issued

    def _owner_of(self, code: str) -> Player:
        channel_id, expires_at = read_reset_code(code) or ("", 0)
        if expires_at > self.now():
            for channel in self.channels.find(channels.c.kind == "email", channels.c.id == channel_id):
                player = self.players.get(channel.player)
                if hmac.compare_digest(code, self.codes.reset(channel_id, player, expires_at)):
                    return player
        raise _bad_reset()

    def _proved(self, player: str) -> Channel:
        if proved := self.get(player).proved:
            return proved
        raise NotFound("address")

    def _awaits_code(self, player: str) -> sa.ColumnElement[bool]:
        usable = (account_mails.c.expires_at > self.now()) & (account_mails.c.guesses < limits.GUESSES_AT_A_CODE)
        return (account_mails.c.player == player) & usable

    def _recipient(self, address: str) -> str:
        """Returns the key by which mail to an address is counted. It is a hash, because counts can be in Redis."""
        return self.codes.installation.derived_id("recipient", mailbox_of(address))

    def _must_be_available(self) -> None:
        if not self.available:
            detail = "This server sends no mail. Its operator can set KIFU_SMTP_URL and KIFU_MAIL_FROM."
            raise Conflict("mail_unavailable", detail)


def _own(player: str) -> sa.ColumnElement[bool]:
    return (channels.c.player == player) & (channels.c.kind == "email")


def _no_code() -> Malformed:
    return Malformed(
        {"code": ["No code is waiting: it has expired, was used, or was tried too often. Ask for a new one."]}
    )


def _bad_reset() -> Malformed:
    return Malformed({"code": ["This link has expired or was already used. Ask for a new one."]})
