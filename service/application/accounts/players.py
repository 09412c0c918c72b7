"""Stores players' accounts."""

import uuid
from collections.abc import Collection, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import sqlalchemy as sa
from msgspec import Struct

from domain.refusals import Forbidden, Malformed, NotFound, Unauthenticated
from domain.scheduling import offload
from service.application.accounts.cache import LookupCache
from service.application.accounts.callers import Bearer, Caller
from service.application.accounts.name_claims import NameClaims
from service.application.accounts.names import display_name, name_key
from service.application.accounts.passwords import Passwords
from service.application.accounts.restrictions import in_force, must_not_be
from service.application.accounts.tokens import Issued, Tokens
from service.storage.clock import Clock
from service.storage.database import Database
from service.storage.schema import players, restrictions

ACCOUNTS = sa.select(players.c.id)
_PROFILES = sa.select(*players.c["id", "name", "bot"]).where(players.c.id.in_(sa.bindparam("ids", expanding=True)))


class Player(Struct, frozen=True):
    id: str
    name: str
    password_hash: str | None
    operator: bool
    created_at: int
    bot: bool
    """Whether the account is a program's. That cannot be undone."""


class _Profile(Struct, frozen=True):
    name: str
    bot: bool


_PLAYERS = sa.select(*(players.c[field] for field in Player.__struct_fields__))
_BY_ID = _PLAYERS.where(players.c.id == sa.bindparam("key"))
_BY_NAME = _PLAYERS.where(players.c.name_key == sa.bindparam("key"))


class Players:
    def __init__(
        self, database: Database, clock: Clock, tokens: Tokens, passwords: Passwords, claims: NameClaims
    ) -> None:
        self._database = database
        self._now = clock.now
        self._tokens = tokens
        self._passwords = passwords
        self._claims = claims
        self._profiles = LookupCache(self._stored_profiles, clock.monotonic)

    def sign_up(self, name: str, password: str | None = None, bot: bool = False) -> tuple[Player, Issued]:
        with self.adding(name, password, bot) as (db, player):
            return player, self._tokens.issue_in(db, player.id)

    @contextmanager
    def adding(self, name: str, password: str | None, bot: bool = False) -> Iterator[tuple[sa.Connection, Player]]:
        """Adds a player, in a transaction that the caller can add to."""
        hashed = None if password is None else self._passwords.hashed(password)
        player = Player(str(uuid.uuid4()), display_name(name), hashed, False, self._now(), bot)
        row = {field: getattr(player, field) for field in Player.__struct_fields__}
        with self._claims.writing(name) as db:
            self._claims.must_be_free(db, name, player.id)
            db.execute(players.insert().values(**row, name_key=name_key(name)))
            self._claims.claim(db, name, player.id)
            yield db, player

    def sign_in(self, name: str, password: str) -> Player:
        player = self.named(name)
        if not self._passwords.matches(password, player.password_hash if player else None) or player is None:
            raise Unauthenticated("No player has that name and that password.")
        with self._database.reading() as db:
            must_not_be(db, self._now(), player.id, "suspended")
        return player

    def get(self, player: str) -> Player:
        if found := self._find(_BY_ID, player):
            return found
        raise Unauthenticated

    def named(self, name: str) -> Player | None:
        return self._find(_BY_NAME, name_key(name))

    def identified(self, id_or_name: str) -> Player:
        """Finds a player by id, or else by name, which may follow an `@`."""
        typed = id_or_name.strip()
        with suppress(ValueError):
            if found := self._find(_BY_ID, str(uuid.UUID(typed))):
                return found
        if found := self.named(typed) or self.named(typed.removeprefix("@")):
            return found
        raise NotFound("player")

    def names(self, ids: Collection[str]) -> dict[str, str]:
        """Returns the players' names by id, from a cache. Deleted players are left out."""
        return {player: profile.name for player, profile in self._profiles.get(ids).items()}

    def programs(self, ids: Collection[str]) -> set[str]:
        """Returns the ids of the accounts that are marked as programs', from the same cache."""
        return {player for player, profile in self._profiles.get(ids).items() if profile.bot}

    def names_version(self) -> Hashable:
        """What is made from `names` may be used for as long as this stays the same."""
        return self._profiles.version()

    def existing(self, ids: Collection[str]) -> set[str]:
        """Returns the ids of the players who are not deleted, bypassing the cache."""
        return set(self._stored_profiles(list(ids)))

    def active(self, ids: Collection[str]) -> set[str]:
        """Returns the ids of the players who are neither deleted nor suspended, bypassing the cache."""
        with self._database.reading() as db:
            suspended = in_force(db, self._now(), restrictions.c.player.in_(ids), restrictions.c.kind == "suspended")
        return self.existing(ids) - {suspension.player for suspension in suspended}

    def gave_up_name(self, player: str, name: str) -> bool:
        """Whether a name is still held for a player who has changed it or deleted their account."""
        with self._database.reading() as db:
            claimants = self._claims.claimants(db, name)
        return player in claimants or (None in claimants and not self.existing([player]))

    def is_operator(self, caller: Caller) -> bool:
        """Whether the caller may act as an operator, which a `play` token never may."""
        return (
            caller.player is not None
            and caller.scope == "account"
            and offload(partial(self.get, caller.player)).operator
        )

    def change(
        self,
        bearer: Bearer,
        name: str | None,
        password: str | None,
        current_password: str | None,
        bot: bool | None = None,
    ) -> Player:
        """Changes what is given. Replacing a password needs the current one, and revokes all other tokens."""
        if bot is False and self.get(bearer.player).bot:
            raise Malformed({"bot": ["An account that is marked as a program's stays so."]})
        changes: dict[str, object] = {"bot": True} if bot else {}
        replacing = password is not None and (stored := self.get(bearer.player).password_hash) is not None
        if replacing and not self._passwords.matches(current_password or "", stored):
            raise Forbidden("forbidden", "To replace your password, send the present one as `current_password`.")
        if password is not None:
            changes["password_hash"] = self._passwords.hashed(password)
        if name:
            if display_name(name) != self.get(bearer.player).name:
                with self._database.reading() as db:
                    must_not_be(db, self._now(), bearer.player, "muted")
            with self.renaming(bearer.player, name) as db:
                if changes:
                    db.execute(players.update().where(players.c.id == bearer.player).values(changes))
        elif changes:
            self.update(bearer.player, **changes)
        if replacing:
            self._tokens.revoke_all(bearer.player, but=bearer.token_id)
        return self.get(bearer.player)

    def update(self, player: str, **changes: object) -> None:
        with self._database.writing() as db:
            db.execute(players.update().where(players.c.id == player).values(changes))
        self._profiles.clear()

    @contextmanager
    def erasing(self, player: str) -> Iterator[sa.Connection]:
        """Erases a player and all that they wrote, in a transaction that the caller can add to."""
        with self._claims.writing() as db:
            self._claims.give_up(db, player)
            if not db.execute(players.delete().where(players.c.id == player)).rowcount:
                raise Unauthenticated
            yield db
        self._profiles.clear()
        self._tokens.bearers.clear()
        self._database.scrub()

    @contextmanager
    def renaming(self, player: str, name: str, *, by_operator: bool = False) -> Iterator[sa.Connection]:
        """Renames a player, in a transaction that the caller can add to. They cannot undo an operator's rename."""
        own = players.c.id == player
        with self._claims.writing(name) as db:
            if (current := db.scalar(sa.select(players.c.name).where(own))) is None:
                raise Unauthenticated
            self._claims.must_be_free(db, name, player, current)
            db.execute(players.update().where(own).values(name=display_name(name), name_key=name_key(name)))
            self._claims.claim(db, name, player)
            if by_operator:
                self._claims.disown_held(db, current, player)
            yield db
        self._profiles.clear()

    def _stored_profiles(self, ids: list[str]) -> dict[str, _Profile]:
        with self._database.reading() as db:
            return {player: _Profile(name, bot) for player, name, bot in db.execute(_PROFILES, {"ids": ids})}

    def _find(self, query: sa.Executable, key: str | None) -> Player | None:
        with self._database.reading() as db:
            row = db.execute(query, {"key": key}).first()
        return Player(*row) if row else None
