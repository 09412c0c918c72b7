"""Names, in any script. Two that differ only in case, width, spacing or Unicode form are the same name."""

import unicodedata

import precis_i18n

LONGEST_NAME = 40

# RFC 8266. It refuses control and invisible characters, which could make two names look alike.
_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")


def shown(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed).split())


def name_key(name: str) -> str | None:
    """What names are compared by, or None if this can be nobody's name."""
    if len(shown(name)) > LONGEST_NAME:
        return None
    try:
        # Variation selectors only choose how an emoji is drawn, and the RFC has no place for them.
        plain = _NICKNAME.enforce(shown(name).replace("\ufe0f", "").replace("\ufe0e", ""))
    except UnicodeEncodeError:
        return None
    return unicodedata.normalize("NFKC", plain.casefold())
