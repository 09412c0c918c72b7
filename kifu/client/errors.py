"""The exceptions that the client raises."""

from domain.audit import Report
from domain.audit.tournament import TournamentReport
from kifu.client.answers import Problem


class ClientError(Exception):
    """The base of them all. The message is for the user, and never holds a token."""


class Refused(ClientError):
    """The server turned a request down. `code` is stable, and `problem` is its whole answer.

    With a `status` under 500, nothing was stored.
    """

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
        self.status, self.code, self.detail = problem["status"], problem["code"], problem["detail"]

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"


def local_refusal(status: int, code: str, detail: str) -> Refused:
    """Makes the refusal that the server would give, for a request that is not worth sending."""
    return Refused({"status": status, "code": code, "title": "Not sent", "detail": detail})


class NoAnswer(ClientError):
    """The server did not answer in time. The request may or may not have been carried out."""


class BadReceipt(ClientError):
    """The server's receipt is false, or is for something else than was sent. It has been kept as evidence."""


class UnknownServerKey(ClientError):
    """A table is signed by a key other than those that are pinned for its server."""

    def __init__(self, message: str, key: str) -> None:
        super().__init__(message, key)
        self.key = key

    def __str__(self) -> str:
        return str(self.args[0])


class NotVerified(ClientError):
    """A record failed a check. `report` has every check."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        faults = (f"{fault.name}, at entry {fault.n}: {fault.detail}" for fault in self.report.faults)
        return f"The record of table {self.report.table} FAILED. {' '.join(faults)}"


class TournamentNotVerified(ClientError):
    """A tournament's record failed a check. `report` has every check."""

    def __init__(self, report: TournamentReport) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        first = next(fault for check in self.report.checks for fault in check.faults)
        return f"Tournament {self.report.tournament} failed its audit. {first}"
