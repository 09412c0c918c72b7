"""Blocking and reporting players, and an operator's acts. A `player` is an id or a name."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, cast
from urllib.parse import quote

from kifu.client.answers import Block, FiledReport, LoggedAct, PlayerReport, RestrictedPlayer
from kifu.client.connection import segment, time_text
from kifu.client.session import Named, Session


class Moderation(Session):
    def block(self, player: str) -> Block:
        return cast(Block, self._connection.send("PUT", _block_path(player), repeatable=True))

    def unblock(self, player: str) -> None:
        self._connection.send("DELETE", _block_path(player), repeatable=True)

    def blocks(self) -> Iterator[Block]:
        return self._connection.items("/me/blocks")

    def report_name(self, player: str, reason: str | None = None) -> FiledReport:
        body = {"player": player, "reason": reason}
        return cast(FiledReport, self._connection.send("POST", "/reports", body, repeatable=True))

    def report_tournament(self, tournament: Named, reason: str | None = None) -> FiledReport:
        body = {"tournament": segment(tournament), "reason": reason}
        return cast(FiledReport, self._connection.send("POST", "/reports", body, repeatable=True))

    def report_line(self, table: Named, line: int, reason: str | None = None) -> FiledReport:
        body = {"table": segment(table), "line": line, "reason": reason}
        return cast(FiledReport, self._connection.send("POST", "/reports", body, repeatable=True))

    def reports(self, *, status: Literal["open", "closed"] | None = None) -> Iterator[PlayerReport]:
        """Lists the reports, oldest first. This and every call below are for an operator."""
        return self._connection.items("/reports", status=status)

    def close_report(self, report: Named, reason: str) -> None:
        self._connection.send("POST", f"/reports/{segment(report)}/close", {"reason": reason}, repeatable=True)

    def remove_line(self, table: Named, line: int, reason: str) -> None:
        self._act("remove-line", table=segment(table), line=line, reason=reason)

    def mute(self, player: str, reason: str, *, until: datetime | str | None = None) -> None:
        self._act("mute", player=player, reason=reason, until=time_text(until))

    def unmute(self, player: str, reason: str) -> None:
        self._act("unmute", player=player, reason=reason)

    def suspend(self, player: str, reason: str, *, until: datetime | str | None = None) -> None:
        self._act("suspend", player=player, reason=reason, until=time_text(until))

    def unsuspend(self, player: str, reason: str) -> None:
        self._act("unsuspend", player=player, reason=reason)

    def rename(self, player: str, name: str, reason: str) -> None:
        self._act("rename", player=player, name=name, reason=reason)

    def rename_tournament(self, tournament: Named, name: str, reason: str) -> None:
        self._act("rename-tournament", tournament=segment(tournament), name=name, reason=reason)

    def void(self, table: Named, reason: str) -> None:
        self._act("void", table=segment(table), reason=reason)

    def restrictions(self) -> Iterator[RestrictedPlayer]:
        """Lists the mutes and suspensions in force."""
        return self._connection.items("/moderation/restrictions")

    def moderation_log(self, *, player: str | None = None) -> Iterator[LoggedAct]:
        """Lists what operators did, newest first."""
        return self._connection.items("/moderation/log", player=player)

    def _act(self, act: str, **body: object) -> None:
        self._connection.send("POST", f"/moderation/{act}", body, repeatable=False)


def _block_path(player: str) -> str:
    # Dots are escaped too, or the name `..` would address something else.
    return "/me/blocks/" + quote(player, safe="").replace(".", "%2E")
