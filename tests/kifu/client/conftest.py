import shutil

import pytest

from service.settings import Settings
from tests.kifu.client.wire import Wire
from tests.support.site import Site


@pytest.fixture
def site(sqlite_template, tmp_path):
    with Site(Settings(shutil.copytree(sqlite_template, tmp_path / "data"))) as opened:
        yield opened


@pytest.fixture
def wire(site, tmp_path):
    return Wire(site, tmp_path)
