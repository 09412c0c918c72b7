"""Posts one notice to a channel that is reached over HTTP, in the form that its kind takes."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from domain.canonical import DAY, SECOND, millis, stamp
from workers.notices.attempts import Outcome
from workers.notices.chat_rooms import discord_message, discord_url, slack_message
from workers.notices.http_sender import HttpSender
from workers.notices.notices import Notice, Turn
from workers.notices.push import PushKey, Subscription, encrypted
from workers.notices.signing import signed_headers
from workers.notices.wording import Wording

# What push services, Slack and Discord answer for an address that was deleted.
_DELETED = (404, 410)
_PUSH_KEPT_FOR = 14 * DAY


@dataclass(frozen=True)
class Posts:
    sender: HttpSender
    wording: Wording
    push_key: PushKey
    has_public_url: bool

    def send(self, channel: Any, notice: Notice, now: int) -> Outcome | None:
        match channel.kind:
            case "signed":
                return self._signed(channel, notice, now)
            case "push":
                return self._push(channel, notice, now)
            case _:
                return self._chat_line(channel, notice, now)

    def _signed(self, channel: Any, notice: Notice, now: int) -> Outcome | None:
        about = {"player": channel.player} if notice.event == "test" else msgspec.to_builtins(notice.about)
        link = {"url": self.wording.link(notice)} if self.has_public_url else {}
        body = msgspec.json.encode({"type": notice.event, "timestamp": stamp(notice.at), "data": about | link})
        headers = signed_headers(channel.secret, notice.message_id(channel.id), now, body)
        return self.sender.post(channel.address, headers, body)

    def _chat_line(self, channel: Any, notice: Notice, now: int) -> Outcome | None:
        def line(escape: Callable[[str], str]) -> str:
            # Several players can share a room, so the line says whose it is.
            player = escape(self.wording.name_of(channel.player))
            return f"For {player}: {self.wording.sentences(notice, now, escape)} {self.wording.link(notice)}"

        if channel.kind == "slack":
            url, message = channel.address, slack_message(line)
        else:
            url, message = discord_url(channel.address), discord_message(line)
        return self.sender.post(url, {}, msgspec.json.encode(message), _DELETED)

    def _push(self, channel: Any, notice: Notice, now: int) -> Outcome | None:
        subscription, about = msgspec.json.decode(channel.secret, type=Subscription), notice.about
        message = {
            "id": notice.message_id(channel.id),
            "type": notice.event,
            "table": None if notice.event == "test" else about.table,
            "title": self.wording.headline(notice),
            "body": self.wording.sentences(notice, now),
            "url": self.wording.link(notice),
        }
        worth_keeping = millis(about.deadline) - now if isinstance(about, Turn) else _PUSH_KEPT_FOR
        headers = {
            **self.push_key.signed_headers(channel.address, subscription.contact, now),
            "Content-Type": "application/octet-stream",
            "Content-Encoding": "aes128gcm",
            "TTL": str(max(0, min(worth_keeping, _PUSH_KEPT_FOR)) // SECOND),
            "Urgency": "high" if isinstance(about, Turn) else "normal",
            # A device that was offline gets only each table's latest message. The push service learns no table's id.
            "Topic": hashlib.sha256(f"{channel.id} {about.table}".encode()).hexdigest()[:32],
        }
        return self.sender.post(
            channel.address, headers, encrypted(msgspec.json.encode(message), subscription), _DELETED
        )
