"""A real `kifu` process, in a process group of its own."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from benchmarks.rig.ports import free_port

ROOT = Path(__file__).parents[2]
FROM_SOURCE = (sys.executable, "-m", "service")


def environment(settings: Mapping[str, object]) -> dict[str, str]:
    """Returns this process's environment, with `settings` in place of its own Kifu settings."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("KIFU_")}
    return inherited | {f"KIFU_{name.upper()}": str(value) for name, value in settings.items() if value is not None}


class Kifu:
    """A `kifu` process that can be killed and started again on the same port.

    Keywords are settings, as in `Kifu("serve", data=folder)`.
    """

    def __init__(
        self, *arguments: str, command: Sequence[str] = FROM_SOURCE, cwd: Path = ROOT, **settings: object
    ) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.greeting = ""
        self._command = [*command, *arguments]
        self._cwd = cwd
        self._environment = environment({"port": self.port, "rate_limits": "off", **settings})
        self._errors = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()
        self._errors.close()

    def start(self) -> None:
        self.launch()
        self.await_greeting()

    def launch(self) -> None:
        self.process = subprocess.Popen(
            self._command,
            cwd=self._cwd,
            env=self._environment,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            start_new_session=True,
        )

    def await_greeting(self) -> None:
        """Waits until the process has printed that it is ready."""
        assert self.process.stdout
        self.greeting = self.process.stdout.readline()
        if not self.greeting:
            raise RuntimeError(f"{' '.join(self._command)} did not start:\n{self.log}")

    def signal(self, number: int) -> None:
        """Sends a signal to the whole process group."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def kill(self) -> None:
        if self.process.stdout and not self.process.stdout.closed:
            self.signal(signal.SIGKILL)
            self.ended()

    def ended(self) -> int:
        # Its output closes when its last child has ended, and the port is free by then.
        self.greeting += self.process.communicate(timeout=60)[0]
        return self.process.returncode

    def stop(self) -> int:
        self.process.terminate()
        return self.ended()

    @property
    def log(self) -> str:
        self._errors.seek(0)
        return self._errors.read()


@contextmanager
def started_together(*nodes: Kifu) -> Iterator[Sequence[Kifu]]:
    with ExitStack() as stack:
        for node in nodes:
            node.launch()
            stack.push(node)
        for node in nodes:
            node.await_greeting()
        yield nodes
