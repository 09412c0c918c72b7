import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from benchmarks.rig.kifu import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DECLARED = [*PROJECT["dependencies"], *(line for extra in PROJECT["optional-dependencies"].values() for line in extra)]


def lines(lock):
    return (ROOT / "requirements" / lock).read_text(encoding="utf-8").splitlines()


def versions(requirements, operator):
    parsed = map(Requirement, requirements)
    return {(r.name, Version(s.version)) for r in parsed for s in r.specifier if s.operator == operator}


def test_the_lowest_lock_pins_every_dependency_at_its_floor():
    floors = versions(DECLARED, ">=")
    assert {name for name, _ in floors} == {Requirement(line).name for line in DECLARED}
    assert floors <= versions(lines("lowest.txt"), "==")


@pytest.mark.parametrize("lock", ["run.txt", "dev.txt", "lowest.txt"])
def test_a_lock_names_no_registry(lock):
    assert [line for line in lines(lock) if "://" in line] == []
