"""The client's private folder: its signing keys, the servers' pinned keys, its joins, receipts and unfinished work.

They are in one SQLite file, so that processes can share them and a crash leaves no write half done.
"""

import json
import os
import secrets
import sqlite3
import stat
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, TypedDict

import platformdirs

from kifu.client.answers import Receipt, Signed
from kifu.client.errors import ClientError

FOLDER_VARIABLE = "KIFU_CLIENT_DATA"
_DATABASE = "client.db"
_LOCK_SECONDS = 60
_SCHEMA = """
CREATE TABLE IF NOT EXISTS signing_keys (player TEXT PRIMARY KEY, secret TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS server_keys (url TEXT, key TEXT, PRIMARY KEY (url, key));
CREATE TABLE IF NOT EXISTS receipts (player TEXT, table_id TEXT, receipt TEXT, UNIQUE (player, table_id, receipt));
CREATE TABLE IF NOT EXISTS joins (
    player TEXT, table_id TEXT, seed TEXT, body TEXT NOT NULL, state TEXT NOT NULL, n INTEGER,
    UNIQUE (player, table_id, seed)
);
CREATE TABLE IF NOT EXISTS series (player TEXT, terms TEXT, id TEXT NOT NULL, PRIMARY KEY (player, terms));
CREATE TABLE IF NOT EXISTS followed (player TEXT, table_id TEXT, creator TEXT NOT NULL, PRIMARY KEY (player, table_id));
"""

JoinState = Literal["sent", "answered", "refused"]


class JoinRequest(TypedDict):
    seat: int
    seed: str
    signed: Signed


def default_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE, "").strip() or platformdirs.user_data_dir("kifu-client"))


class Store:
    """The folder is made when it is first used."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().absolute()
        self._lock = threading.Lock()
        self._prepared = False

    def prepare(self) -> None:
        """Makes the folder now, or raises if it cannot be used."""
        with self._transaction():
            pass

    def signing_secret(self, player: str) -> bytes:
        with self._transaction() as db:
            db.execute("INSERT OR IGNORE INTO signing_keys VALUES (?, ?)", (player, secrets.token_hex(32)))
            return bytes.fromhex(
                db.execute("SELECT secret FROM signing_keys WHERE player = ?", (player,)).fetchone()[0]
            )

    def pinned(self, url: str) -> list[str]:
        with self._transaction() as db:
            return [key for (key,) in db.execute("SELECT key FROM server_keys WHERE url = ? ORDER BY rowid", (url,))]

    def pin(self, url: str, keys: Iterable[str]) -> None:
        with self._transaction() as db:
            db.executemany("INSERT OR IGNORE INTO server_keys VALUES (?, ?)", [(url, key) for key in keys])

    def add_receipt(self, player: str, table: str, receipt: object) -> None:
        with self._transaction() as db:
            row = player, table, json.dumps(receipt, sort_keys=True)
            db.execute("INSERT OR IGNORE INTO receipts VALUES (?, ?, ?)", row)

    def receipts(self, player: str, table: str) -> list[Receipt]:
        return self._json_column("receipt", "receipts", player, table)

    def joins(self, player: str, table: str) -> list[JoinRequest]:
        return self._json_column("body", "joins", player, table)

    def join_to_send(
        self, player: str, table: str, seen: int, new: Callable[[], JoinRequest | None]
    ) -> tuple[JoinRequest | None, bool]:
        """Returns the join to send on a view of entry `seen`, and whether it was made before. A new one is stored.

        An earlier join is sent again if it has had no answer, or if another process got its answer after that view.
        """
        with self._transaction() as db:
            earlier = db.execute(
                "SELECT body FROM joins WHERE player = ? AND table_id = ? AND (state = 'sent' OR n > ?)",
                (player, table, seen),
            ).fetchone()
            if earlier:
                return json.loads(earlier[0]), True
            if join := new():
                row = player, table, join["seed"], json.dumps(join)
                db.execute("INSERT INTO joins VALUES (?, ?, ?, ?, 'sent', NULL)", row)
            return join, False

    def settle_join(self, player: str, table: str, seed: str, state: JoinState, n: int | None = None) -> None:
        """`n` is the entry that holds the join."""
        with self._transaction() as db:
            db.execute(
                "UPDATE joins SET state = ?, n = ? WHERE player = ? AND table_id = ? AND seed = ?",
                (state, n, player, table, seed),
            )

    def series_id(self, player: str, terms: str) -> str:
        """Returns the id of the player's unfinished series of games on these terms, which is begun if there is none."""
        with self._transaction() as db:
            db.execute("INSERT OR IGNORE INTO series VALUES (?, ?, ?)", (player, terms, secrets.token_hex(16)))
            found = db.execute("SELECT id FROM series WHERE player = ? AND terms = ?", (player, terms))
            return str(found.fetchone()[0])

    def end_series(self, series_id: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM series WHERE id = ?", (series_id,))

    def followed(self, player: str) -> dict[str, str]:
        """Returns the creator of each table that the player's bot has followed, and whose end it has not reported."""
        with self._transaction() as db:
            return dict(db.execute("SELECT table_id, creator FROM followed WHERE player = ?", (player,)))

    def follow(self, player: str, table: str, creator: str) -> None:
        with self._transaction() as db:
            db.execute("INSERT OR IGNORE INTO followed VALUES (?, ?, ?)", (player, table, creator))

    def unfollow(self, player: str, table: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM followed WHERE player = ? AND table_id = ?", (player, table))

    def write_secret(self, name: str, text: str) -> Path:
        """Writes a new file that only its owner can read."""
        with self._transaction():
            path = self.folder / name
            path.touch(0o600, exist_ok=False)
            path.write_text(text, encoding="utf-8")
        return path

    def _json_column(self, column: str, rows: str, player: str, table: str) -> list[Any]:
        query = f"SELECT {column} FROM {rows} WHERE player = ? AND table_id = ? ORDER BY rowid"
        with self._transaction() as db:
            return [json.loads(text) for (text,) in db.execute(query, (player, table))]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                if not self._prepared:
                    self._make_private()
                with closing(
                    sqlite3.connect(self.folder / _DATABASE, timeout=_LOCK_SECONDS, isolation_level=None)
                ) as db:
                    db.executescript("BEGIN IMMEDIATE;" + ("" if self._prepared else _SCHEMA))
                    yield db
                    db.commit()
                self._prepared = True
        except (OSError, sqlite3.Error) as error:
            why = getattr(error, "strerror", None) or error
            raise ClientError(f"The client's folder {self.folder} cannot be used: {why}.") from error

    def _make_private(self) -> None:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        database = self.folder / _DATABASE
        if stat.S_IMODE(self.folder.stat().st_mode) & 0o077:
            # A folder of other files is not ours to close to their readers.
            if not database.exists() and any(self.folder.iterdir()):
                raise ClientError(f"{self.folder} has other files, and other users can open it. Name a new folder.")
            self.folder.chmod(0o700)
        # Not by opening it: closing a file drops the locks that SQLite holds on it for this process's other clients.
        sqlite3.connect(database).close()
        database.chmod(0o600)
