"""Loads a bot from a Python file that defines `choose(view)` or `choose(view, feed)`."""

import codecs
import inspect
import sys
import threading
import traceback
import weakref
from collections.abc import Callable
from itertools import count, dropwhile
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

FetchFeed = Callable[[], list[dict[str, Any]]]
FileBot = Callable[[dict[str, Any], FetchFeed], Any]
"""Takes the API's view and a function that fetches the seat's feed, and gives an action."""

_SIGNATURES = "`def choose(view)` or `def choose(view, feed)`"
_numbers = count()


class BotFileError(Exception):
    """A file cannot be loaded as a bot. The message is one line that names the file and the cause."""


def load(path: Path) -> FileBot:
    """Runs the file once, and gives its `choose`. The feed is fetched only for a `choose` that takes it.

    The file may import the modules in its folder. An installed module of the same name comes first, so that a
    `random.py` or a `token.py` in that folder breaks nothing.
    """
    code, folder = _compiled(path), path.resolve().parent
    _FOLDERS.switch_to(folder)
    module = _executed(path, code)
    choose = getattr(module, "choose", None)
    if not callable(choose):
        raise BotFileError(f"{path} has no function named choose. It needs {_SIGNATURES}.")
    call = _caller(path, choose)

    def bot(view: dict[str, Any], fetch_feed: FetchFeed) -> Any:
        _FOLDERS.switch_to(folder)
        return call(view, fetch_feed)

    # A file is loaded once for each game, so a long run would otherwise keep a module for each.
    weakref.finalize(bot, sys.modules.pop, module.__name__, None)
    return bot


def traceback_of(error: BaseException, caller: str) -> str:
    """Formats an exception from the bot's own first frame on. `caller` is the file or folder that called it."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = dropwhile(lambda frame: frame.filename.startswith((caller, __file__)), report.stack)
    return "".join(report.format()).rstrip()


def _compiled(path: Path) -> CodeType:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BotFileError(f"{path} cannot be read: {error.strerror}.") from error
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BotFileError(f"{path} is saved as UTF-16, which Python does not read. Save it as UTF-8.")
    try:
        return compile(source, path.resolve(), "exec", dont_inherit=True)
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise BotFileError(f"{path}{line}: {type(error).__name__}: {error.msg}") from error
    except ValueError as error:
        raise BotFileError(f"{path} is not Python source: {error}.") from error


def _executed(path: Path, code: CodeType) -> ModuleType:
    module = ModuleType(f"kifu_bot_file_{next(_numbers)}")
    module.__file__ = code.co_filename
    # `dataclasses` and `pickle` look a class's module up by name.
    sys.modules[module.__name__] = module
    try:
        exec(code, vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[module.__name__]
        frames = traceback.extract_tb(error.__traceback__)
        line = [frame.lineno for frame in frames if frame.filename == code.co_filename][-1]
        raise BotFileError(f"{path}, line {line}: {type(error).__name__}: {' '.join(str(error).split())}") from error
    return module


def _caller(path: Path, choose: Callable[..., Any]) -> FileBot:
    if inspect.iscoroutinefunction(choose):
        raise BotFileError(f"{path}: choose cannot be async. It must be {_SIGNATURES}.")
    signature = inspect.signature(choose)
    if "feed" in signature.parameters and _accepts(signature, "view", feed="feed"):
        return lambda view, fetch_feed: choose(view, feed=fetch_feed())
    if _accepts(signature, "view"):
        return lambda view, fetch_feed: choose(view)
    if _accepts(signature, "view", "feed"):
        return lambda view, fetch_feed: choose(view, fetch_feed())
    raise BotFileError(f"{path} has choose{signature}. It must be {_SIGNATURES}.")


def _accepts(signature: inspect.Signature, *args: str, **kwargs: str) -> bool:
    try:
        signature.bind(*args, **kwargs)
    except TypeError:
        return False
    return True


class _Folders:
    """Makes one bot's folder importable at a time, so that `old/cards.py` and `new/cards.py` stay two modules."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._current: Path | None = None
        self._set_aside: dict[Path, dict[str, ModuleType]] = {}
        self._loaded_before: set[str] = set()
        self._was_on_path = False

    def switch_to(self, folder: Path) -> None:
        with self._lock:
            if folder == self._current:
                return
            if self._current and not self._was_on_path:
                self._leave(self._current)
            self._current, self._loaded_before = folder, set(sys.modules)
            self._was_on_path = str(folder) in sys.path
            if not self._was_on_path:
                sys.path.append(str(folder))
                sys.modules.update(self._set_aside.pop(folder, {}))

    def _leave(self, folder: Path) -> None:
        new = sys.modules.keys() - self._loaded_before
        own = [name for name in new if _is_in(folder, sys.modules.get(name.partition(".")[0]))]
        self._set_aside[folder] = {name: sys.modules.pop(name) for name in own}
        sys.path[:] = [entry for entry in sys.path if entry != str(folder)]


def _is_in(folder: Path, module: ModuleType | None) -> bool:
    spec = getattr(module, "__spec__", None)
    places = (spec.submodule_search_locations or [spec.origin]) if spec else []
    return any(place and Path(place).parent == folder for place in places)


_FOLDERS = _Folders()
