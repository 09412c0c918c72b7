"""Reads and validates a request's token, headers, query and body."""

import json
from collections.abc import Iterable
from typing import Any

import msgspec
from flask import Request
from marshmallow import Schema, ValidationError

from domain.nesting import DEEPEST, too_deep
from domain.refusals import Malformed, Unauthenticated
from kifu.forms import by_path
from service.application.accounts.callers import ANONYMOUS, Caller
from service.application.accounts.tokens import Tokens

LONGEST_RETRY_KEY = 255


def read_caller(request: Request, tokens: Tokens) -> Caller:
    header = request.environ.get("HTTP_AUTHORIZATION")
    if header is None:
        return ANONYMOUS
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthenticated("The header must read `Authorization: Bearer TOKEN`.")
    if bearer := tokens.bearer(token.strip()):
        return bearer
    raise Unauthenticated


def check_headers(request: Request, names: Iterable[str]) -> None:
    """Refuses any of these headers that is not ASCII, is too long, or is empty and must not be."""
    for name in names:
        if (value := request.headers.get(name)) is None:
            continue
        if not value.isascii():
            raise Malformed({name: ["Must be ASCII."]})
        # An empty key would protect no retry, and an empty address would count as the proxy's own.
        # Lines with the same name come joined by commas.
        if name in ("Idempotency-Key", "X-Forwarded-For") and not value.strip(", \t"):
            raise Malformed({name: ["Must not be empty."]})
        if name == "Idempotency-Key" and len(value) > LONGEST_RETRY_KEY:
            raise Malformed({name: [f"Must be {LONGEST_RETRY_KEY} characters at most."]})


def read_query(request: Request, schema: Schema) -> dict[str, Any]:
    if not request.query_string and not schema.fields:
        return {}
    if repeated := [name for name, values in request.args.lists() if len(values) > 1]:
        raise Malformed({name: ["Must be given once."] for name in repeated})
    return _loaded(schema, request.args.to_dict())


def read_body(request: Request, schema: Schema) -> dict[str, Any]:
    """Decodes and validates the body. It never blocks: the server has collected it whole, within its limit."""
    sent = request.environ["wsgi.input"].read()
    try:
        text = sent.decode(json.detect_encoding(sent))
        if too_deep(text):
            raise Malformed({"body": [f"Must not nest deeper than {DEEPEST}."]})
        typed = msgspec.json.decode(text) if text.strip() else {}
    except ValueError as error:
        raise Malformed({"body": [f"Must be JSON, in UTF-8 ({error})."]}) from None
    if not isinstance(typed, dict):
        raise Malformed({"body": ["Must be a JSON object."]})
    return _loaded(schema, typed)


def _loaded(schema: Schema, typed: dict[str, Any]) -> dict[str, Any]:
    try:
        loaded: dict[str, Any] = schema.load(typed)
    except ValidationError as error:
        raise Malformed(by_path(error.messages)) from None
    return loaded
