"""Makes a request take effect once, however often it is sent with the same `Idempotency-Key`."""

import uuid
from collections.abc import Callable
from typing import TypeVar

from domain.refusals import Conflict, Refusal
from service.application.installation import Installation

Made = TypeVar("Made")


class Idempotency:
    """Stores what a request creates under an id derived from its key, so that the database refuses a duplicate.

    The key is never stored, and cannot be worked out from the id.
    """

    def __init__(self, installation: Installation) -> None:
        self._installation = installation

    def once(
        self,
        key: str | None,
        within: tuple[str, ...],
        *,
        find: Callable[[str], Made | None],
        create: Callable[[str], Made],
        matches: Callable[[Made], bool],
    ) -> Made:
        """Returns what `find` finds under the key's id, or else what `create` stores under it.

        `within` says whose key it is, and for what. `matches` says whether this request would have made the same.
        Limits belong in `create`, so that a retry spends none.
        """
        if key is None:
            return create(str(uuid.uuid4()))
        made_id = self._installation.derived_id(*within, key)
        try:
            made = find(made_id) or create(made_id)
        except Refusal:
            # A concurrent try of the same request may have created it first.
            if (found := find(made_id)) is None:
                raise
            made = found
        if not matches(made):
            raise key_reused()
        return made


def key_reused() -> Conflict:
    return Conflict("idempotency_key_reused", "This Idempotency-Key was already used for a different request.")
