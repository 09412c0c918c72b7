"""Records which names are in use, and which are held for a while after being given up.

A claim is a keyed hash of a name's skeleton, so the name cannot be read from it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from domain.canonical import DAY
from domain.refusals import Conflict, Malformed
from projections.sql import Sql
from service.application.accounts.names import NAME_RULE, display_name, is_blank, is_reserved, name_key, skeletons
from service.application.installation import Installation
from service.storage.schema import name_claims, players

HELD_DAYS = 30

_IN_USE = name_claims.c.expires_at.is_(None)


class NameClaims:
    def __init__(self, sql: Sql, now: Callable[[], int], installation: Installation) -> None:
        self._sql = sql
        self._now = now
        self._installation = installation

    def prepare(self) -> None:
        """Claims the name of each player who has no claim yet. Existing names are allowed even if they look alike."""
        unclaimed = ~sa.exists().where(name_claims.c.player == players.c.id)
        with self._sql.reading() as db:
            found = db.execute(sa.select(players.c.id, players.c.name).where(unclaimed)).all()
        if rows := [{"hash": hashed, "player": player} for player, name in found for hashed in self._hashes(name)]:
            with self._sql.writing() as db:
                db.execute(name_claims.insert(), rows)

    @contextmanager
    def writing(self, name: str = "") -> Iterator[sa.Connection]:
        """Opens a transaction that excludes every other change of a name. The methods below need one."""
        if name:
            # The first call loads Unicode's table. Do that before taking the write lock, which moves need too.
            is_reserved(name)
        with self._sql.writing() as db:
            self._installation.lock(db)
            yield db

    def must_be_free(self, db: sa.Connection, name: str, player: str, current: str | None = None) -> None:
        """Refuses a name that is invalid or reserved, or that looks like another player's.

        A change of letter case is refused only for a likeness that the player's `current` name does not have.
        """
        same_name = current if current and name_key(current) == name_key(name) else None
        if name_key(name) is None or (is_blank(name) and not same_name):
            raise Malformed({"name": [NAME_RULE]})
        if is_reserved(name) and not (same_name and is_reserved(same_name)):
            raise Conflict(
                "name_taken", f"{display_name(name)} is too like a name that Kifu itself shows. Choose another."
            )
        tolerated = self.claimants(db, same_name) if same_name else set()
        if self.claimants(db, name) - tolerated - {player}:
            raise Conflict(
                "name_taken",
                f"{display_name(name)}, or a name that looks like it, is taken or was given up in the last"
                f" {HELD_DAYS} days. Choose another name.",
            )

    def claim(self, db: sa.Connection, name: str, player: str) -> None:
        """Claims a name for a player, and gives up their previous one."""
        hashes = self._hashes(name)
        db.execute(name_claims.delete().where(name_claims.c.player == player, name_claims.c.hash.in_(hashes)))
        self.give_up(db, player)
        db.execute(name_claims.insert(), [{"hash": hashed, "player": player} for hashed in hashes])

    def give_up(self, db: sa.Connection, player: str) -> None:
        """Makes the claim on a player's name expire in `HELD_DAYS` days."""
        expires_at = self._now() + HELD_DAYS * DAY
        db.execute(name_claims.update().where(name_claims.c.player == player, _IN_USE).values(expires_at=expires_at))

    def disown_held(self, db: sa.Connection, name: str, player: str) -> None:
        """Makes the hold on a name that a player has given up nobody's, so that they cannot take it back either."""
        held = name_claims.c.player == player, ~_IN_USE, name_claims.c.hash.in_(self._hashes(name))
        db.execute(name_claims.update().where(*held).values(player=None))

    def claimants(self, db: sa.Connection, name: str) -> set[str | None]:
        """Returns the players who use or hold a name that looks like this one. None stands for deleted accounts."""
        unexpired = _IN_USE | (name_claims.c.expires_at > self._now())
        query = sa.select(name_claims.c.player).where(name_claims.c.hash.in_(self._hashes(name)), unexpired)
        return set(db.scalars(query.union(sa.select(players.c.id).where(players.c.name_key == name_key(name)))))

    def _hashes(self, name: str) -> list[str]:
        return [self._installation.derived_id("name", form) for form in skeletons(name)]
