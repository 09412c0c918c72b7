"""Turns an exception or an endless call in a game into one line that points at the game's own code."""

import signal
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_KIFU = Path(__file__).parents[1]
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_LIBRARIES = {"rich", "msgspec", "marshmallow"}


class Stalled(BaseException):
    """A call did not return. It is no `Exception`, so that a game's own `except` does not catch it."""


def described(error: BaseException) -> str:
    """The exception, and the last line of the game's code that was running."""
    message = " ".join(str(error).split())
    what = message if isinstance(error, Stalled) else f"{type(error).__name__}: {message}".removesuffix(": ")
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_games(frame.filename)]
    if not frames:
        return f"{what} (while using a value that the game gave)"
    return f"{what} (in {frames[-1].name}, {frames[-1].filename}, line {frames[-1].lineno})"


def _is_games(filename: str) -> bool:
    path = Path(filename)
    standard = path.is_relative_to(_STANDARD_LIBRARY) and "site-packages" not in path.parts
    return not (standard or filename.startswith("<") or path.is_relative_to(_KIFU) or _LIBRARIES & set(path.parts))


@contextmanager
def watched(progress: Callable[[], int], seconds: float) -> Iterator[None]:
    """Raises `Stalled` in the block if `progress` stands still for `seconds` of CPU time.

    It needs a signal, so it does nothing on Windows or outside the main thread.
    """
    if not hasattr(signal, "SIGVTALRM") or threading.current_thread() is not threading.main_thread():
        yield
        return
    last = progress()

    def compare(*_: object) -> None:
        nonlocal last
        if last == progress():
            raise Stalled(f"A call had not returned after {seconds:g} seconds")
        last = progress()

    handler = signal.signal(signal.SIGVTALRM, compare)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
