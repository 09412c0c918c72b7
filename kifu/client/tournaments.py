"""Organising, entering, reading and verifying tournaments."""

import json
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, cast

from domain.audit import Audited, NoRecord, audited
from domain.audit.bot_moves import WhichBots
from domain.audit.json_values import fields_of
from domain.audit.tournament import TournamentReport, audit_tournament
from kifu.client.answers import NewClock, PaceClock, Record, Status, TournamentSummary, TournamentView, Visibility
from kifu.client.connection import segment
from kifu.client.errors import ClientError, TournamentNotVerified
from kifu.client.records import Records
from kifu.client.session import Named, new_retry_key


class Tournaments(Records):
    def open_tournament(
        self,
        name: str,
        game: str,
        *,
        format: Literal["league", "swiss"] | None = None,
        seats: int | None = None,
        rounds: int | None = None,
        options: Mapping[str, object] | None = None,
        clock: NewClock | PaceClock | None = None,
        visibility: Visibility | None = None,
        rated: bool | None = None,
        retry_key: str | None = None,
    ) -> TournamentView:
        """Opens a tournament, which this player organises and has not yet entered."""
        terms = {"options": options, "clock": clock, "visibility": visibility, "rated": rated}
        body = {"name": name, "game": game, "format": format, "seats": seats, "rounds": rounds, **terms}
        key = retry_key or new_retry_key()
        return cast(TournamentView, self._connection.send("POST", "/tournaments", body, repeatable=True, retry_key=key))

    def tournament(self, tournament: Named) -> TournamentView:
        return cast(TournamentView, self._connection.get(_path(tournament)))

    def public_tournaments(
        self, *, status: Status | None = None, game: str | None = None
    ) -> Iterator[TournamentSummary]:
        return self._connection.items("/tournaments", status=status, game=game)

    def tournaments(self, *, status: Status | None = None, game: str | None = None) -> Iterator[TournamentSummary]:
        """Lists those that this player organises or has entered."""
        return self._connection.items("/me/tournaments", status=status, game=game)

    def enter_tournament(self, tournament: Named) -> TournamentView:
        return self._change("POST", f"{_path(tournament)}/players")

    def withdraw_from_tournament(self, tournament: Named) -> None:
        """After the start this is final, and makes walkovers of this player's seats at waiting tables."""
        self._connection.send("DELETE", f"{_path(tournament)}/players/me", repeatable=True, done_if=["not_found"])

    def remove_from_tournament(self, tournament: Named, player: Named) -> TournamentView:
        """Removes a player, by id, from a tournament that this player organises and has not started."""
        return self._change("DELETE", f"{_path(tournament)}/players/{segment(player)}")

    def start_tournament(self, tournament: Named) -> TournamentView:
        return self._change("POST", f"{_path(tournament)}/start")

    def cancel_tournament(self, tournament: Named) -> TournamentView:
        return self._change("DELETE", _path(tournament))

    def tournament_record(self, tournament: Named) -> dict[str, Any]:
        """Returns a finished tournament's every record, with its signed rounds and standings."""
        record = self._connection.get(f"{_path(tournament)}/record")
        if fields_of(record).get("tournament") != segment(tournament):
            raise ClientError(f"The server sent something else than the record of tournament {segment(tournament)}.")
        return cast(dict[str, Any], record)

    def save_tournament_record(self, tournament: Named, path: str | Path) -> None:
        """Writes the file that `kifu verify` checks."""
        Path(path).write_text(json.dumps(self.tournament_record(tournament)), encoding="ascii")

    def verify_tournament(
        self, tournament: Named, *, bots: WhichBots = "quick", mine: Collection[str] = ()
    ) -> TournamentReport:
        """Checks the standings here, and each table as `verify` does, or raises `TournamentNotVerified`."""
        record, pinned = self.tournament_record(tournament), self.pinned_keys()
        elsewhere = [key.strip().lower() for key in mine]

        def audit(one: object) -> Audited:
            table, own = str(fields_of(one).get("table")), self._own_keys(cast(Record, fields_of(one)))
            keys, joins = [*own, *elsewhere] if own else [], self._sent_joins(table)
            return audited(one, self.receipts(table), pinned, mine=keys, joins=joins, bots=bots)

        try:
            report = audit_tournament(record, audit, pinned)
        except NoRecord as why:
            raise ClientError(f"Tournament {segment(tournament)} cannot be verified here. {why}") from None
        if not report.ok:
            raise TournamentNotVerified(report)
        return report

    def _change(self, method: str, path: str) -> TournamentView:
        return cast(TournamentView, self._connection.send(method, path, repeatable=True))


def _path(tournament: Named) -> str:
    return f"/tournaments/{segment(tournament)}"
