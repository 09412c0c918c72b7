"""Helpers that call a real server and run real programs."""

import subprocess

import httpx

from benchmarks.rig.kifu import ROOT, environment
from benchmarks.rig.seeds import seeds
from tests.support.programs import seeded_script, skip_if_quick


def run(*command, cwd=ROOT, status=0, settings=(), **more):
    skip_if_quick()
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment(dict(settings)),
        capture_output=True,
        text=True,
        timeout=600,
        **more,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def example_game(url, *flags):
    return run(*seeded_script(ROOT / "examples" / "play.py"), "--url", url, *flags).stdout


def signed_up(url, name):
    token = httpx.post(f"{url}/v1/players", json={"name": name}, timeout=60, trust_env=False).json()["token"]
    return httpx.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=60, trust_env=False)


def unique_name(name):
    """Adds a repeatable suffix to a player's name, for a server that several tests share."""
    return f"{name} {seeds().next(name).hex()[:6]}"
