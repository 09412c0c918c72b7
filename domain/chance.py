"""The commitment to a table's server seed. `docs/record-format.md` defines it."""

import hashlib

from kifu import Chance as Chance  # Temporary: the old path.


def commitment(server_seed: bytes) -> str:
    return hashlib.sha256(server_seed).hexdigest()
