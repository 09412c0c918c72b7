"""Turning a request's token, query and body into checked values."""

import json
from typing import Any

import msgspec
from flask import Request
from marshmallow import Schema, ValidationError
from werkzeug.exceptions import RequestEntityTooLarge

from domain.forms import by_path
from domain.refusals import Malformed, Unauthenticated
from service.accounts.tokens import Bearer, Tokens
from service.nesting import DEEPEST, too_deep

LARGEST_BODY = 64 * 1024


def read_bearer(request: Request, tokens: Tokens) -> Bearer | None:
    header = request.environ.get("HTTP_AUTHORIZATION")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthenticated("The header must read `Authorization: Bearer TOKEN`.")
    if bearer := tokens.bearer(token.strip()):
        return bearer
    raise Unauthenticated


def read_query(request: Request, schema: Schema) -> dict[str, Any]:
    if not request.query_string and not schema.fields:
        return {}
    if repeated := [name for name, values in request.args.lists() if len(values) > 1]:
        raise Malformed({name: ["Must be given once."] for name in repeated})
    return _loaded(schema, request.args.to_dict())


def read_body(request: Request, schema: Schema) -> dict[str, Any]:
    # One over, since werkzeug cuts a chunked body off at the limit without saying so.
    request.max_content_length = LARGEST_BODY + 1
    sent = request.get_data()
    if len(sent) > LARGEST_BODY:
        raise RequestEntityTooLarge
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
