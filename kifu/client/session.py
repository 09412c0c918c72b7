"""What every area of the client uses: the connection, the player's key, and the checking of receipts."""

import re
import secrets
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self, TypeAlias

import httpx

from domain.audit.json_values import exact, fields_of, shown
from domain.audit.report import Fault
from domain.audit.signatures import verified_receipt
from domain.receipts import SigningKey
from domain.table.signing import Deed, signed_message
from kifu.client.answers import GameOffered, Me, PublicKey, Receipt, Signed, View
from kifu.client.connection import Connection, segment
from kifu.client.errors import BadReceipt, ClientError, UnknownServerKey
from kifu.client.store import Store, default_folder

Named: TypeAlias = str | Mapping[str, Any]
"""An id, or any answer that has it as `id`, such as a view or a summary."""


class Session:
    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        folder: str | Path | None = None,
        server_keys: Iterable[str] = (),
        patience: float = 60,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        """`server_keys` are pinned before any request. `patience` is the seconds for which a request is retried."""
        self.store = Store(default_folder() if folder is None else Path(folder))
        self._connection = Connection(url, token, patience, transport)
        self._player: str | None = None
        self._keys: dict[str, SigningKey] = {}
        self._pinned: list[str] = []
        for key in [server_keys] if isinstance(server_keys, str) else server_keys:
            self.trust(key)

    def __repr__(self) -> str:
        return f"<kifu.Client of {self.url}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    @property
    def url(self) -> str:
        return self._connection.url

    @property
    def token(self) -> str | None:
        return self._connection.token

    @property
    def patience(self) -> float:
        return self._connection.patience

    @patience.setter
    def patience(self, seconds: float) -> None:
        self._connection.patience = seconds

    @property
    def player(self) -> str:
        """The id of the token's player."""
        return self._player or self.me()["id"]

    @property
    def key(self) -> str:
        """The public key that this player signs with here, as `kifu verify --mine` takes it."""
        return self._signing_key().public

    def me(self) -> Me:
        me: Me = self._connection.get("/me")
        self._player = me["id"]
        return me

    def games(self) -> Iterator[GameOffered]:
        return self._connection.items("/games")

    def server_keys(self) -> Iterator[PublicKey]:
        """Lists the keys that the server says are its own. `pinned_keys` are those that this client trusts."""
        return self._connection.items("/keys")

    def pinned_keys(self) -> list[str]:
        """Returns the trusted keys of this address. If it has none yet, those that it lists now are pinned."""
        if not self.store.pinned(self.url):
            self.store.pin(self.url, [listed["key"] for listed in self.server_keys()])
        self._pinned = self.store.pinned(self.url)
        return self._pinned.copy()

    def trust(self, key: str) -> None:
        """Pins another key for this address, as after its operator has replaced the server's."""
        if not _is_key(key := key.strip().lower()):
            raise ClientError("A server's key is 64 hex digits, as it lists them at /v1/keys.")
        self.store.pin(self.url, [key])

    def view(
        self,
        table: Named,
        *,
        after: int | None = None,
        wait: float | None = None,
        at: int | None = None,
        seat: int | str | None = None,
    ) -> View:
        """Reads a table: now, once it is past entry `after` or `wait` seconds are up, or as it was `at` an entry."""
        table = segment(table)
        view = self._connection.get(f"/tables/{table}", after=after, wait=wait, at=at, seat=seat)
        return self._checked(view, table)

    def receipts(self, table: Named) -> list[Receipt]:
        """Returns the receipts that are kept for a table, in the order that they came."""
        return self.store.receipts(self._owner(), segment(table))

    def _owner(self) -> str:
        return self.player if self.token else "spectator"

    def _use_token(self, token: str, player: str) -> None:
        self._connection.token, self._player = token, player

    def _signing_key(self) -> SigningKey:
        if (player := self.player) not in self._keys:
            self._keys[player] = SigningKey(self.store.signing_secret(player))
        return self._keys[player]

    def _signed(self, view: View, seat: int, deed: Deed) -> Signed:
        key, message = self._signing_key(), signed_message(view["id"], seat, view["receipt"]["hash"], deed)
        return {"seen": view["n"], "key": key.public, "signature": key.signature(message)}

    def _checked(self, view: View, table: str | None = None) -> View:
        """Returns a view whose receipt is good. `table` is the one that was asked for."""
        table = table or segment(view)
        self._check(table, view.get("receipt"), table=view["id"], n=view["n"])
        return view

    def _keep(self, table_id: str, receipt: object, /, **expected: object) -> None:
        self._check(table_id, receipt, **expected)
        self.store.add_receipt(self._owner(), table_id, receipt)

    def _check(self, table_id: str, receipt: object, /, **expected: object) -> None:
        """Raises unless a pinned key signed the receipt, for this table and with the `expected` fields."""
        fields = fields_of(receipt)
        key = fields.get("key")
        if fault := _fault_in(receipt, {"table": table_id, "key": key}, expected):
            self.store.add_receipt(self._owner(), table_id, receipt)
            raise BadReceipt(
                f"The server gave a bad receipt for table {table_id}. {fault} It is kept in {self.store.folder}."
            )
        if key not in self._pinned and key not in self.pinned_keys():
            raise UnknownServerKey(
                f"Table {table_id} is signed by the key {key}, which is not one that {self.url} had before."
                " Its key was replaced, or it was set up afresh, or someone else answers in its place."
                " If its operator confirms the key, trust it: client.trust(KEY), or kifu bot --server-key KEY.",
                str(key),
            )


def new_retry_key() -> str:
    return secrets.token_hex(16)


_is_key = re.compile("[0-9a-f]{64}").fullmatch


def _fault_in(receipt: object, opened: Mapping[str, object], expected: Mapping[str, object]) -> str | None:
    try:
        verified_receipt("receipts", "receipt", receipt, opened)
    except Fault as fault:
        return fault.detail
    for field, value in expected.items():
        if exact(found := fields_of(receipt).get(field)) != exact(value):
            return f"Its {field} is {shown(found)}, and should be {shown(value)}."
    return None
