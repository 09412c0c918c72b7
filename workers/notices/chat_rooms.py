"""The bodies that the incoming webhooks of Slack and Discord take: one line, in which a name is only text."""

import html
import re
from collections.abc import Callable
from urllib.parse import parse_qsl, urlencode, urlsplit

Line = Callable[[Callable[[str], str]], str]
"""Makes the line, given the function with which to escape each name in it."""

_ZERO_WIDTH_SPACE = "\u200b"
_SUPPRESS_EMBEDS = 1 << 2


def slack_message(line: Line) -> dict[str, object]:
    text = line(lambda name: html.escape(_unlinked(name), quote=False))
    return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


def discord_message(line: Line) -> dict[str, object]:
    content = line(lambda name: re.sub(r"[\\*_~`|>#<\[\]()+-]", r"\\\g<0>", _unlinked(name)))
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def discord_url(address: str) -> str:
    """Adds `wait=true`, without which Discord reports success even for a message that it fails to save."""
    url = urlsplit(address)
    query = dict(parse_qsl(url.query, keep_blank_values=True)) | {"wait": "true"}
    return url._replace(query=urlencode(query)).geturl()


def _unlinked(name: str) -> str:
    """Breaks up what would become a mention, a channel, an emoji or a link, also in services that use these formats."""
    return re.sub(r"[@#:.<]", rf"\g<0>{_ZERO_WIDTH_SPACE}", name)
