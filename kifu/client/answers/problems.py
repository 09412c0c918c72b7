"""The body of a refusal."""

from typing import NotRequired, TypedDict

from kifu.client.answers.tables import By


class Problem(TypedDict):
    status: int
    code: str
    title: str
    detail: str
    errors: NotRequired[dict[str, list[str]] | None]
    n: NotRequired[int | None]
    by: NotRequired[By | None]
