"""A game is named only in its own package, and its drawing imports only the documented helpers."""

import re

import pytest

from benchmarks.rig.kifu import ROOT

PACKAGES = sorted(ROOT.glob("games/kifu_*"))
SOURCE = [
    path
    for folder in ("kifu", "domain", "projections", "workers", "service", "games")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in {".py", ".js", ".css", ".html", ".svg"}
]


@pytest.mark.parametrize("package", [*PACKAGES, ROOT / "examples/liars-dice/liars_dice"], ids=lambda path: path.name)
def test_no_source_outside_a_games_package_names_it(package):
    name = package.name.removeprefix("kifu_").replace("s_", "'?s[-_ ]?")
    # Also as part of an identifier, such as `kifu_NAME` or `NameRules`.
    pattern = re.compile(rf"(?<![a-zA-Z])(?i:{name})(?![a-z])|{name.capitalize()}(?![a-z])")
    naming = {path for path in SOURCE if pattern.search(path.read_text(encoding="utf-8"))}
    assert pattern.search((package / "__init__.py").read_text(encoding="utf-8"))
    assert sorted(str(path.relative_to(ROOT)) for path in naming if not path.is_relative_to(package)) == []


def test_drawings_import_only_the_documented_modules_of_the_shell():
    scripts = [path for package in PACKAGES for path in package.glob("web/*.js")]
    imported = {name for path in scripts for name in re.findall(r'"(\.\./[^"]*)"', path.read_text(encoding="utf-8"))}
    assert imported
    assert imported <= {f"../../shell/{module}.js" for module in ("dom", "marks", "words", "types")}
