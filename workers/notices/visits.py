"""Records what a player has been shown, and their visits. A connection that is merely open counts as neither."""

from collections.abc import Collection, Set
from contextlib import suppress

import sqlalchemy as sa

from domain.store.repository import TableRepository
from domain.store.unreadable import UnreadableTable
from domain.table.aggregate import Table
from domain.table.entries import AnyEntry, Assigned, Joined, Moved, Opened, Plan, Resigned
from projections.read_models.follower import Batch
from workers.notices.notices import DELAYS
from workers.notices.schema import channels, deliveries

_HELD_BACK_ONCE_SHOWN = ("table.declined", "table.turn", "table.ended")


def for_people(player: str) -> sa.Select[str]:
    """Selects the player's channels that a person reads. A program's webhook is told whatever its owner has seen."""
    return sa.select(channels.c.id).where(channels.c.player == player, channels.c.enabled, channels.c.kind != "signed")


def record_shown(db: sa.Connection, player: str, table: Table, n: int, now: int) -> None:
    """Records a visit, and drops the notices that say no more than the player's view after entry `n` did."""
    own = list(db.scalars(for_people(player).order_by(channels.c.id).with_for_update(key_share=True)))
    # A start's delivery has the number of the player's own join, so its `n` does not say whether the view showed it.
    events = (*_HELD_BACK_ONCE_SHOWN, "table.started") if 0 < table.started_in <= n else _HELD_BACK_ONCE_SHOWN
    told = deliveries.c.table_id == table.id, deliveries.c.event.in_(events), deliveries.c.n <= n
    db.execute(deliveries.delete().where(deliveries.c.channel.in_(own), *told))
    record_visits(db, [player], now)


def record_visits(db: sa.Connection, players: Collection[str], now: int) -> None:
    """Lets mail go to these players again, and releases the deliveries that waited for a visit."""
    if players:
        visit = channels.update().where(channels.c.player.in_(players), channels.c.kind == "email")
        visited = list(db.scalars(visit.values(visits=channels.c.visits + 1, unanswered=None).returning(channels.c.id)))
        held = deliveries.update().where(deliveries.c.channel.in_(visited), deliveries.c.held)
        db.execute(held.values(held=False, at=now + DELAYS["email"]))


def visitors(repository: TableRepository, batch: Batch, among: Set[str]) -> set[str]:
    """Returns those of `among` who did something of their own at a table in this batch."""
    first = dict(sorted(batch.positions.keys(), reverse=True))
    found: set[str | None] = set()
    for _, player, table in batch.departures:
        with suppress(UnreadableTable):
            if player in among and not _ends_with_assignment(repository, table):
                found.add(player)
    for _, table in batch.tables:
        if table.members & among:
            with suppress(UnreadableTable):
                found |= {_actor(table, entry) for entry in repository.entries(table.id, first[table.id] - 1, table.n)}
    return {player for player in among if player in found}


def _ends_with_assignment(repository: TableRepository, table: Table) -> bool:
    return any(isinstance(entry, Assigned) for entry in repository.entries(table.id, table.n - 1, table.n))


def _actor(table: Table, entry: AnyEntry) -> str | None:
    match entry:
        case Opened(creator=player, tournament=None) | Joined(player=player):
            return player
        case Moved(seat=seat, plan=Plan(seen=seen)) if seen >= entry.decision:
            # The plan was set while this decision was open, so setting it made the move.
            return table.seats[seat].player
        case Moved(seat=seat, by="player") | Resigned(seats=(seat,)):
            return table.seats[seat].player
        case _:
            return None
