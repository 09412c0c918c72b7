"""The codes that are mailed to prove an address or to reset a password. Each is a keyed hash, and none is stored."""

import hmac
import re
import unicodedata
import uuid
from dataclasses import dataclass

from service.application.accounts.players import Player
from service.application.installation import Installation

_DIGITS = 8
_RESET_CODE = re.compile(r"([0-9a-f]{32})\.(\d{1,15})\.[0-9a-f]{32}", re.ASCII)


@dataclass(frozen=True)
class MailCodes:
    installation: Installation

    def confirmation(self, request_id: str) -> str:
        return f"{self._hash('confirmation', request_id).int % 10**_DIGITS:0{_DIGITS}}"

    def confirms(self, typed: str, request_id: str) -> bool:
        """Digits may be in any script, and grouped by spaces or dashes."""
        digits = "".join(str(unicodedata.decimal(character)) for character in typed if character.isdecimal())
        return hmac.compare_digest(digits, self.confirmation(request_id))

    def reset(self, channel_id: str, player: Player, expires_at: int) -> str:
        """Returns a code that holds until it expires, the password changes, or the address is removed."""
        proof = self._hash("reset", channel_id, player.password_hash or "", str(expires_at))
        return f"{uuid.UUID(channel_id).hex}.{expires_at}.{proof.hex}"

    def _hash(self, *cause: str) -> uuid.UUID:
        return uuid.UUID(self.installation.derived_id(*cause))


def read_reset_code(code: str) -> tuple[str, int] | None:
    """Returns the channel and the expiry that a code claims, which nothing has checked yet."""
    parts = _RESET_CODE.fullmatch(code)
    return (str(uuid.UUID(parts[1])), int(parts[2])) if parts else None
