"""Hashes and checks passwords with Argon2id."""

import unicodedata
from threading import BoundedSemaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from domain.scheduling import must_be_off_the_loop

# Each hash takes 64 MB while it runs.
_AT_ONCE = 2


class Passwords:
    def __init__(self, hasher: PasswordHasher | None = None) -> None:
        self._hasher = hasher or PasswordHasher()
        self._semaphore = BoundedSemaphore(_AT_ONCE)

    def hashed(self, password: str) -> str:
        must_be_off_the_loop()
        with self._semaphore:
            return self._hasher.hash(_normal(password))

    def matches(self, password: str, stored: str | None) -> bool:
        must_be_off_the_loop()
        if stored is None:
            # Hash anyway, so that the time taken does not reveal who has a password.
            self.hashed(password)
            return False
        try:
            with self._semaphore:
                return self._hasher.verify(stored, _normal(password))
        except VerifyMismatchError:
            return False


def _normal(password: str) -> str:
    """Normalises a password, because one keyboard types é as one character and another as two."""
    return unicodedata.normalize("NFKC", password)
