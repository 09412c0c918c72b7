"""Kifu installed outside the checkout. Its dependencies come from the environment that runs the tests."""

import json
import shutil
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest

from benchmarks.rig.kifu import ROOT, Kifu
from tests.support.live import example_game, run


@pytest.fixture
def repository(tmp_path):
    """A git repository of the working tree, as it stands."""
    copy = tmp_path / "repository"
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard").stdout.splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *command, cwd=copy)
    return copy


def wheel_built_from_the_sdist(repository):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=repository)
    return next((repository / "dist").glob("*.whl"))


def git_url(repository):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel_built_from_the_sdist, git_url])
def test_an_installed_kifu_hosts_the_example_clients_game_and_its_record_verifies(tmp_path, repository, source):
    home = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", home)
    # A path in a .pth file adds the libraries, and not the checkout that their own .pth files point to.
    (next(home.glob("lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    install = ["install", "--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed", source(repository)]
    run(home / "bin" / "python", "-m", "pip", *install, cwd=tmp_path)
    imported = run(home / "bin" / "python", "-c", "import service; print(service.__file__)", cwd=tmp_path).stdout
    assert Path(imported.strip()).is_relative_to(home)

    command, record = home / "bin" / "kifu", tmp_path / "record.json"
    with Kifu("serve", command=[str(command)], cwd=tmp_path, data=tmp_path / "data") as kifu:
        assert "rank 1" in example_game(kifu.url, "--options", json.dumps({"start_score": 1}), "--record", record)
        assert httpx.get(f"{kifu.url}/openapi.yaml").text == (ROOT / "openapi.yaml").read_text(encoding="utf-8")
        assert "<script" in httpx.get(kifu.url).text
    assert "VERIFIED" in run(command, "verify", record, cwd=tmp_path).stdout
