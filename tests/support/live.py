"""Talking to a real server, and running real programs."""

import subprocess
import sys

import httpx

from benchmarks.rig.kifu import ROOT, environment


def run(*command, cwd=ROOT, status=0, settings=(), **more):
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
    return run(sys.executable, ROOT / "examples" / "play.py", "--url", url, *flags).stdout


def signed_up(url, name):
    client = httpx.Client(base_url=url, timeout=60)
    client.headers["Authorization"] = f"Bearer {client.post('/v1/players', json={'name': name}).json()['token']}"
    return client
