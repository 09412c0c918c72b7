"""The code in docs/adding-a-game.md is the example's own."""

import re

from benchmarks.rig.kifu import ROOT

EXAMPLE = ROOT / "examples" / "liars-dice"


def test_the_tutorials_code_blocks_make_up_exactly_the_examples_files():
    page = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    blocks = {}
    for name, code in re.findall(r"^```(?:python|toml) ?(.*)\n((?s:.*?))^```$", page, re.MULTILINE):
        blocks.setdefault(name, []).append(code)
    files = [EXAMPLE / "pyproject.toml", *EXAMPLE.glob("liars_dice/*.py")]
    assert {name: "\n\n".join(parts) for name, parts in blocks.items()} == {
        path.relative_to(EXAMPLE).as_posix(): path.read_text(encoding="utf-8") for path in files
    }
