"""Slows a program's disk syncs, by compiling `slow_sync.c` and preloading it."""

import json
import subprocess
import sys
from pathlib import Path

DELAY_MS = 2


class SlowDisk:
    def __init__(self, folder: Path) -> None:
        self._counter, library = folder / "syncs", folder / "slow_sync.so"
        self._counter.write_bytes(bytes(8))
        defined = [f"-DDELAY_MS={DELAY_MS}", f"-DCOUNTER={json.dumps(str(self._counter), ensure_ascii=False)}"]
        source = Path(__file__).with_name("slow_sync.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-O2", *defined, "-o", library, source], check=True)
        self.prefix = ("env", f"LD_PRELOAD={library}")
        """Goes before the program's command."""

    def syncs(self) -> int:
        """Returns how many syncs have been delayed so far."""
        return int.from_bytes(self._counter.read_bytes(), sys.byteorder)
