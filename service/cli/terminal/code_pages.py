"""Restores a record whose UTF-8 was read in a Windows code page, as PowerShell does with `curl > game.json`.

Release 0.1.0 served records as UTF-8, and a player's seed is the only hashed text that may be outside ASCII.
"""

from collections.abc import Sequence

from domain.audit.hashes import check_hashes
from domain.audit.json_values import bytes_of, fields_of
from domain.audit.report import Findings

_CONSOLE_PAGES = (437, 850, 852, 855, 857, 858, 860, 861, 862, 863, 864, 865, 866, 869, 720, 737, 775)
_SYSTEM_PAGES = (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 1258, 874, 932, 936, 949, 950)
_ENCODINGS = (*(f"cp{page}" for page in _CONSOLE_PAGES + _SYSTEM_PAGES), "latin-1")
_LONGEST_GARBLED = 1024


def restored(record: object) -> tuple[object, str] | None:
    """Returns the record as it was served, and the code page. Only a repair that makes every hash hold is taken."""
    fields = fields_of(record)
    entries, names, server_seed = fields.get("entries"), fields.get("names"), bytes_of(fields.get("server_seed"), 32)
    if not isinstance(entries, list) or server_seed is None:
        return None
    seeds = {n: seed for n, entry in enumerate(entries) if not (seed := _seed_of(entry)).isascii()}
    if not seeds or _hashes_hold(server_seed, entries):
        return None
    tried = [seeds]
    for encoding in _ENCODINGS:
        mended = {n: _read_again(seed, encoding) for n, seed in seeds.items()}
        if mended in tried:
            continue
        tried.append(mended)
        candidate = [entry | {"seed": mended[n]} if n in mended else entry for n, entry in enumerate(entries)]
        if _hashes_hold(server_seed, candidate):
            if isinstance(names, list):
                names = [_read_again(name, encoding) if isinstance(name, str) else name for name in names]
            return {**fields, "entries": candidate, "names": names}, encoding
    return None


def may_be_garbled(record: object, n: int | None) -> bool:
    """Whether entry `n` has a seed that a code page may have damaged beyond repair."""
    entries = fields_of(record).get("entries")
    seed = _seed_of(entries[n - 1]) if isinstance(entries, list) and n and n <= len(entries) else ""
    return "?" in seed or not seed.isascii()


def is_altered(record: object) -> bool:
    """Whether the entries are not those that the record's own hashes cover."""
    entries, server_seed = fields_of(record).get("entries"), bytes_of(fields_of(record).get("server_seed"), 32)
    return isinstance(entries, list) and server_seed is not None and not _hashes_hold(server_seed, entries)


def _seed_of(entry: object) -> str:
    seed = fields_of(entry).get("seed")
    return seed if isinstance(seed, str) else ""


def _read_again(garbled: str, encoding: str) -> str:
    if len(garbled) > _LONGEST_GARBLED:
        return garbled
    try:
        # Windows reads a byte that its code page lacks as the control character of the same number.
        return b"".join(c.encode(encoding, "ignore") or c.encode("latin-1") for c in garbled).decode()
    except UnicodeError:
        return garbled


def _hashes_hold(server_seed: bytes, entries: Sequence[object]) -> bool:
    findings = Findings()
    check_hashes(server_seed, entries, findings)
    findings.succeed("chain", "")
    return findings.hold(["chain"])
