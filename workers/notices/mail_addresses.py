"""Reads mail addresses. One that passes is plain ASCII that cannot add a header, a recipient or an SMTP command."""

import re
import unicodedata
from email.headerregistry import Address
from email.utils import getaddresses

import idna

LONGEST_ADDRESS = 254

# "=?" would begin an encoded word, which a mail program may decode into something else.
_LOCAL_PART = re.compile(r"(?!.*=\?)(?=.{1,64}\Z)[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*", re.ASCII)


def mail_address(typed: str) -> str:
    """Returns an address in lower case, with its domain in ASCII. Raises `ValueError` with the cause."""
    local, at, domain = unicodedata.normalize("NFKC", typed).strip("\ufeff \t\r\n").lower().rpartition("@")
    if not local.isascii():
        raise ValueError("Must have only ASCII letters, digits and signs before the @.")
    if not at or not _LOCAL_PART.fullmatch(local):
        raise ValueError("Must be one address, such as ann@example.org.")
    try:
        address = f"{local}@{idna.encode(domain.removesuffix('.'), uts46=True).decode()}"
    except UnicodeError:
        raise ValueError("Must have a valid domain after the @.") from None
    if address.endswith("."):
        raise ValueError("Must have a valid domain after the @.")
    if len(address) > LONGEST_ADDRESS:
        raise ValueError(f"Must be {LONGEST_ADDRESS} characters at most.")
    return address


def sender_address(typed: str) -> Address:
    """Reads `kifu@example.org` or `Name <kifu@example.org>`. Raises `ValueError` with the cause."""
    found = getaddresses([typed])
    if len(found) != 1 or not typed.isprintable():
        raise ValueError("Must be one address, such as kifu@example.org.")
    ((name, address),) = found
    return Address(name or "Kifu", addr_spec=mail_address(address))


def mailbox_of(address: str) -> str:
    """Returns the address without a `+tag`, and without the dots that some providers ignore. Limits count by it."""
    local, _, domain = address.rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"
