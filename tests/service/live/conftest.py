import pytest

from benchmarks.rig.kifu import Kifu


@pytest.fixture(scope="package")
def kifu(tmp_path_factory):
    """One real `kifu serve`, for tests that leave it running."""
    with Kifu("serve", data=tmp_path_factory.mktemp("data"), think_ms=20) as server:
        yield server
