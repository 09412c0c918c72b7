"""Names the harmless causes of a broken chain, so that damage done in saving a file is not blamed on its server."""

from domain.audit import Report
from domain.audit.hashes import check_hashes
from domain.audit.json_values import bytes_of, fields_of
from domain.audit.report import Findings

_DOWNLOAD_AGAIN = "Download it again with `curl -o`, or give the table's address."


def likely_damage(record: object, report: Report) -> str | None:
    """Returns a hint, if the entries are not those that the record's own hashes cover."""
    faults = {check.name: check.n for check in report.faults}
    entries, server_seed = fields_of(record).get("entries"), bytes_of(fields_of(record).get("server_seed"), 32)
    if "chain" not in faults or "commitment" in faults or not isinstance(entries, list) or server_seed is None:
        return None
    findings = Findings()
    check_hashes(server_seed, entries, findings)
    findings.succeed("chain", "")
    if findings.hold(["chain"]):
        return None
    n = faults["chain"]
    # Release 0.1.0 served records as UTF-8, and a player's seed is the only hashed text that may be outside ASCII.
    seed = fields_of(entries[n - 1]).get("seed") if n and n <= len(entries) else None
    if isinstance(seed, str) and ("?" in seed or not seed.isascii()):
        return f"A Windows code page may have garbled this entry's seed when the file was saved. {_DOWNLOAD_AGAIN}"
    return f"A tool that respells times or numbers can cause this, if the file passed through one. {_DOWNLOAD_AGAIN}"
