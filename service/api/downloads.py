"""Responses that a browser saves as a file."""

from collections.abc import Iterable, Iterator

from flask import Response

from domain.scheduling import offload


def json_download(name: str, body: bytes | Iterable[bytes]) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.json"'}
    return Response(body, headers=headers, content_type="application/json")


def as_costly_reads(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Makes each chunk as a costly read of its own, so that other callers get their turns during a long download."""
    while chunk := offload(lambda: next(chunks, None), "costly"):
        yield chunk
