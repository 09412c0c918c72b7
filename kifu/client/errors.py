"""The exceptions that the client raises."""

from domain.audit import Report
from kifu.client.answers import Problem


class ClientError(Exception):
    """The base of them all. The message is for the user, and never holds a token."""


class Refused(ClientError):
    """The server turned a request down, and stored nothing. `code` is stable, and `problem` is its whole answer."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
        self.status, self.code, self.detail = problem["status"], problem["code"], problem["detail"]

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"


def foreseen(status: int, code: str, detail: str) -> Refused:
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
