"""Blocks, reports and operators' acts."""

from typing import Literal, TypedDict

from kifu.client.answers.tables import ChatLine


class Block(TypedDict):
    player: str
    name: str
    at: str


class FiledReport(TypedDict):
    id: str


class ReportedLine(ChatLine):
    removed: bool


class PlayerReport(TypedDict):
    id: str
    at: str
    status: Literal["open", "closed"]
    player: str
    name: str
    reported_name: str
    reporter: str
    reporter_name: str
    reason: str | None
    table: str | None
    line: int | None
    lines: list[ReportedLine]
    tournament: str | None
    own_game: bool


class RestrictedPlayer(TypedDict):
    player: str
    name: str
    kind: Literal["muted", "suspended"]
    reason: str
    at: str
    until: str | None


class LoggedAct(TypedDict):
    n: int
    at: str
    act: str
    operator: str | None
    operator_name: str | None
    console_user: str | None
    player: str | None
    name: str | None
    table: str | None
    line: int | None
    tournament: str | None
    until: str | None
    reason: str | None
    detail: str | None
