"""What a running bot reports."""

from dataclasses import dataclass
from typing import Protocol

from domain.audit import Report
from kifu.client.answers import Summary, View
from kifu.client.errors import ClientError


@dataclass(frozen=True)
class Failure:
    """The bot raised `error`, or else the server refused its `action` with it."""

    view: View
    error: BaseException
    raised: bool
    action: object = None


class Listener(Protocol):
    """Is told what happens, one call at a time."""

    def joined(self, view: View) -> None: ...

    def declined(self, table: Summary, why: str) -> None: ...

    def failed(self, failure: Failure) -> None: ...

    def gave_up(self, view: View) -> None:
        """The bot has failed every try at the view's decision."""

    def over(self, view: View, report: Report | None) -> None:
        """`report` is the audit of a finished game, unless `trouble` has said why there is none."""

    def trouble(self, table: str, error: ClientError) -> None: ...
