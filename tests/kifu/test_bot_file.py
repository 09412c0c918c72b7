import sys

import pytest

from kifu.bot_file import BotFileError, load

VIEW = {"n": 3}
FEED = [{"n": 1}]


def saved(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    return path


def no_feed():
    raise AssertionError("The feed was fetched for a bot that does not take it.")


@pytest.mark.parametrize("parameters", ["view", "position", "view, depth=3", "view, **others"])
def test_the_feed_is_not_fetched_for_a_bot_that_does_not_take_it(tmp_path, parameters):
    bot = load(saved(tmp_path / "bot.py", f"def choose({parameters}): return {parameters.split(',')[0]}"))
    assert bot(VIEW, no_feed) == VIEW


@pytest.mark.parametrize(
    ("parameters", "name"),
    [("view, feed", "feed"), ("view, feed=None", "feed"), ("view, *, feed", "feed"), ("view, history", "history")],
)
def test_a_bot_that_takes_the_feed_gets_it(tmp_path, parameters, name):
    bot = load(saved(tmp_path / "bot.py", f"def choose({parameters}): return view, {name}"))
    assert bot(VIEW, lambda: FEED) == (VIEW, FEED)


def test_a_bots_module_goes_when_the_bot_does(tmp_path):
    bot = load(saved(tmp_path / "bot.py", "def choose(view): return __name__"))
    name = bot(VIEW, no_feed)
    assert name in sys.modules
    del bot
    assert name not in sys.modules


def test_a_file_as_notepad_saves_it_loads(tmp_path):
    source = "\ufeffdef choose(view):\r\n    return 'é'\r\n"
    assert load(saved(tmp_path / "my bots" / "first try.py", source))(VIEW, no_feed) == "é"


def test_a_file_is_a_module_and_not_the_main_program(tmp_path):
    source = """
from __future__ import annotations
import dataclasses, pickle

@dataclasses.dataclass
class Memory:
    moves: int = 0

memory = Memory()

def choose(view):
    memory.moves += 1
    return pickle.loads(pickle.dumps(memory)).moves, __file__

if __name__ == "__main__":
    raise SystemExit
"""
    path = saved(tmp_path / "bot.py", source)
    bot = load(path)
    assert [bot(VIEW, no_feed), bot(VIEW, no_feed)] == [(1, str(path)), (2, str(path))]


def test_bots_in_two_folders_each_import_their_own_modules(tmp_path):
    source = "import early\ndef choose(view):\n    import parts.late\n    return early.NAME, parts.late.NAME"
    bots = {}
    for name in ("old", "new"):
        saved(tmp_path / name / "early.py", f"NAME = {name!r}")
        saved(tmp_path / name / "parts" / "late.py", f"NAME = {name!r}")
        bots[name] = load(saved(tmp_path / name / "bot.py", source))
    for name in ("old", "new", "old", "new"):
        assert bots[name](VIEW, no_feed) == (name, name)


def test_a_file_named_like_a_standard_module_does_not_replace_it(tmp_path):
    path = saved(tmp_path / "colorsys.py", "import colorsys\ndef choose(view): return colorsys.rgb_to_hsv(0, 0, 0)")
    assert load(path)(VIEW, no_feed) == (0, 0, 0)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ndef choose(view) return 1", ", line 2: SyntaxError: expected ':'"),
        ("def pick(view): ...", " has no function named choose."),
        ("choose = 3", " has no function named choose."),
        ("def choose(): ...", " has choose(). It must be"),
        ("def choose(view, feed, rng): ...", " has choose(view, feed, rng). It must be"),
        ("async def choose(view): ...", ": choose cannot be async."),
        ("\nimport no_such_module", ", line 2: ModuleNotFoundError: No module named 'no_such_module'"),
        ("raise SystemExit('two\\nlines')", ", line 1: SystemExit: two lines"),
        ("def choose(view): ...".encode("utf-16"), " is saved as UTF-16"),
        ("name = 'é'".encode("latin-1"), "'utf-8' codec can't decode"),
        (b"\x7fELF\0\0", "null bytes"),
    ],
)
def test_a_file_that_is_no_bot_is_refused_in_one_line(tmp_path, source, message):
    path = saved(tmp_path / "bot.py", source)
    with pytest.raises(BotFileError) as refused:
        load(path)
    [line] = str(refused.value).splitlines()
    assert line.startswith(str(path))
    assert message in line


@pytest.mark.parametrize(("name", "reason"), [("absent.py", "No such file or directory"), ("", "Is a directory")])
def test_a_path_that_cannot_be_read_is_refused(tmp_path, name, reason):
    with pytest.raises(BotFileError, match=f"cannot be read: {reason}"):
        load(tmp_path / name)
