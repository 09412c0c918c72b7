"""The private folder."""

import os
import signal
import stat
import subprocess
import sys

import pytest

from kifu.client import ClientError
from kifu.client.store import Store
from tests.support.live import run
from tests.support.site import together

WRITER = """
import sys
from pathlib import Path
from kifu.client.store import Store

store, name = Store(Path(sys.argv[1])), sys.argv[2]
print(store.signing_secret("ann").hex(), flush=True)
for n in range(int(sys.argv[3])):
    store.add_receipt("ann", "table", {"by": name, "n": n})
    print(n, flush=True)
"""


def modes(folder):
    return [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())]


@pytest.mark.parametrize("made_before", [False, True])
def test_only_its_owner_can_read_it_whatever_the_umask(tmp_path, made_before):
    before, folder = os.umask(0), tmp_path / "private"
    try:
        if made_before:
            folder.mkdir()
        Store(folder).signing_secret("ann")
        Store(folder).write_secret("token", "secret")
    finally:
        os.umask(before)
    assert modes(folder) == [0o700, 0o600, 0o600]


def test_a_shared_folder_of_other_files_is_refused_and_left_as_it_is(tmp_path):
    (tmp_path / "notes").touch(0o644)
    tmp_path.chmod(0o755)
    with pytest.raises(ClientError, match="Name a new folder"):
        Store(tmp_path).prepare()
    assert (modes(tmp_path)[0], len(modes(tmp_path))) == (0o755, 2)


def test_a_damaged_file_is_named_and_not_replaced(tmp_path):
    (tmp_path / "client.db").write_text("This is no database. " * 10)
    with pytest.raises(ClientError, match="cannot be used: file is not a database"):
        Store(tmp_path).signing_secret("ann")
    assert (tmp_path / "client.db").read_text().startswith("This is no")


def test_processes_that_start_together_get_one_key_and_lose_no_receipt(tmp_path):
    folder = tmp_path / "private"
    done = together(*[lambda name=name: run(sys.executable, "-c", WRITER, folder, name, 40) for name in "abc"])
    assert {each.stdout.split()[0] for each in done} == {Store(folder).signing_secret("ann").hex()}
    assert len(Store(folder).receipts("ann", "table")) == 120


def test_a_process_that_is_killed_while_it_writes_loses_nothing_that_it_had_stored(tmp_path):
    command = [sys.executable, "-c", WRITER, tmp_path, "a", "1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
        printed = [writer.stdout.readline() for _ in range(30)]
        writer.send_signal(signal.SIGKILL)
        secret, *stored = printed + writer.stdout.readlines()
    store = Store(tmp_path)
    assert store.signing_secret("ann").hex() == secret.strip()
    assert [receipt["n"] for receipt in store.receipts("ann", "table")][: len(stored)] == list(map(int, stored))
