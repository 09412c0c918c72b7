import sys

import pytest

import kifu
from tests.support.live import run

SERVER = {"flask", "werkzeug", "celery", "sqlalchemy", "uvloop", "service", "workers", "projections"}


def loaded_by(code):
    return set(run(sys.executable, "-c", f"import sys; {code}; print(*sys.modules)").stdout.split())


def test_importing_kifu_loads_no_client():
    assert loaded_by("from kifu import *") & {"httpx", "domain", "kifu.client", "cryptography", *SERVER} == set()


def test_the_client_loads_no_server():
    loaded = loaded_by("import kifu; kifu.Client('http://127.0.0.1:8000'); import kifu.client.runner")
    assert ("httpx" in loaded, loaded & SERVER) == (True, set())


def test_another_name_is_still_an_error():
    with pytest.raises(AttributeError, match="Server"):
        _ = kifu.Server
