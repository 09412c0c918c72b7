"""Sends mail: one message for all that waits, and the next after a visit or when something cannot wait.

A channel's `unanswered` says what the player has been mailed since their last visit: a `request` (a turn, an
invitation or a seat to fill), only `news` (a start or an ending), or nothing. News holds back further news, and a
request holds back both. `visits` counts visits, so that a round can tell if one came while it ran. `mailed` counts the
messages of the day that began at `mailed_since`.
"""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.message import EmailMessage
from typing import Any

import sqlalchemy as sa

from domain.canonical import DAY
from domain.store.unreadable import UnreadableTable
from domain.table.seating import expires_at
from projections.read_models.listings import members
from workers.notices.notices import EVENTS, NEVER, Notice, warning_for
from workers.notices.rounds import MOST_IN_A_ROUND, CurrentNotices, Round
from workers.notices.schema import deliveries
from workers.notices.smtp_sender import SmtpSender
from workers.notices.wording import Wording

_REQUESTS = ("table.deadline_near", "table.turn", "table.invitation", "table.declined")
_NEVER_HELD_BACK = ("table.deadline_near", "table.ruled", "table.walkover", "test")
_BY_IMPORTANCE = list(dict.fromkeys([*_REQUESTS, *reversed(EVENTS), "test"]))
# No reminder is sent earlier than this before its time.
_LOOK_AHEAD = DAY // 3

Item = tuple[Any, Notice]
"""A delivery's row, and its notice."""


@dataclass(frozen=True)
class DigestRounds:
    current: CurrentNotices
    sender: SmtpSender
    wording: Wording
    mails_a_day: int | None
    """The limit on an account's messages. Those that cannot wait have as many again, so others never crowd them out."""

    def __call__(self, channel: Any, waiting: Sequence[Any]) -> Round:
        done, now = Round(), self.current.tables.now()
        due = list(self.current.due(channel, waiting, done))
        urgent = any(_urgent_at(notice) <= now for _, notice in due)
        day_began, mailed = (
            (channel.mailed_since, channel.mailed) if 0 <= now - channel.mailed_since < DAY else (now, 0)
        )
        if not urgent and all(_is_held_back(notice, channel.unanswered) for _, notice in due):
            done.held = {delivery.id: _urgent_at(notice) for delivery, notice in due}
        elif self.mails_a_day is not None and mailed >= self.mails_a_day * (2 if urgent else 1):
            done.postponed += [(delivery, day_began + DAY) for delivery, _ in due]
        else:
            items = [*due, *self._others(channel, {delivery.id for delivery, _ in due}, now)]
            told = [notice for _, notice in items]
            if done.record([delivery for delivery, _ in items], self.sender.send(self._message(channel, told, now))):
                done.changes = {"mailed_since": day_began, "mailed": mailed + 1}
                done.unanswered = _unanswered_after(told, channel.unanswered)
        return done

    def _others(self, channel: Any, taken: set[str], now: int) -> Iterator[Item]:
        """Yields what else can go in a message that is going anyway."""
        soon = deliveries.c.held | (deliveries.c.at <= now + _LOOK_AHEAD)
        query = deliveries.select().where(deliveries.c.channel == channel.id, deliveries.c.id.not_in(taken), soon)
        with self.current.sql.reading() as db:
            rows = db.execute(query.order_by(deliveries.c.at).limit(MOST_IN_A_ROUND)).all()
        for row in rows:
            with suppress(UnreadableTable):
                if (notice := self.current.of(channel, row)) and notice.earliest <= now:
                    yield row, notice

    def _message(self, channel: Any, told: Sequence[Notice], now: int) -> EmailMessage:
        wording, listed = self.wording, _one_for_each_table(told)
        paragraphs = [f"{wording.sentences(notice, now)}\n{wording.link(notice)}" for notice in listed]
        if earlier := self._games_waiting(channel.player, besides=[notice.about.table for notice in listed]):
            games = "1 other game also waits" if earlier == 1 else f"{earlier} other games also wait"
            paragraphs.append(f"{games} for your move.\n{wording.site}/")
        unsubscribe = f"{wording.site}/unsubscribe/{channel.id}.{channel.secret}"
        paragraphs.append(f"-- \nYou asked Kifu for this mail. To stop it:\n{unsubscribe}\n")
        subject = wording.headline(listed[0]) + (f", and {len(listed) - 1} more" if len(listed) > 1 else "")
        # Mail programs drop a message whose id they have had, so only a message with the same notices has the same id.
        message_id = uuid.uuid5(uuid.UUID(channel.id), " ".join(sorted(n.message_id(channel.id) for n in told)))
        message = self.sender.compose(channel.address, subject, "\n\n".join(paragraphs), message_id.hex, now)
        message["List-Unsubscribe"] = f"<{unsubscribe}>"
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        return message

    def _games_waiting(self, player: str, besides: Sequence[str]) -> int:
        waiting = members.c.player == player, members.c.deadline.is_not(None), members.c.table_id.not_in(besides)
        with self.current.sql.reading() as db:
            return db.execute(sa.select(sa.func.count()).select_from(members).where(*waiting)).scalar_one()


def _urgent_at(notice: Notice) -> int:
    """Returns the time from which a notice goes even without a visit. A turn's is left to its reminder."""
    if notice.event in ("table.invitation", "table.declined") and (table := notice.table):
        return table.sit_by - warning_for(table.clock.time_to_sit) if table.sit_by else expires_at(table) - DAY
    return notice.at if notice.event in _NEVER_HELD_BACK else NEVER


def _is_held_back(notice: Notice, unanswered: str | None) -> bool:
    return unanswered == "request" or (unanswered == "news" and notice.event not in _REQUESTS)


def _unanswered_after(told: Sequence[Notice], before: str | None) -> str | None:
    if any(notice.event in _REQUESTS for notice in told):
        return "request"
    return before or ("news" if any(notice.event != "test" for notice in told) else None)


def _one_for_each_table(told: Sequence[Notice]) -> list[Notice]:
    """Keeps each running table's most important notice, since a reminder tells of a turn, and a turn of a start."""
    chosen: dict[object, Notice] = {}
    for notice in sorted(told, key=lambda notice: (_BY_IMPORTANCE.index(notice.event), notice.at)):
        tells_of_no_other = notice.event in ("table.ruled", "table.declined")
        chosen.setdefault((notice.about.table, tells_of_no_other and (notice.n, notice.history)), notice)
    return list(chosen.values())
