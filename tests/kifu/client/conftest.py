import shutil

import pytest

from service.settings import Settings
from tests.kifu.client.wire import Wire
from tests.support.mail_server import MailServer
from tests.support.site import Site


@pytest.fixture
def mail():
    with MailServer() as server:
        yield server


@pytest.fixture
def site(sqlite_template, tmp_path, request):
    """A site that sends notices to the loopback address if the test has a mail server."""
    notices = {}
    if "mail" in request.fixturenames:
        notices = request.getfixturevalue("mail").settings | {"webhook_addresses": "any"}
    with Site(Settings(shutil.copytree(sqlite_template, tmp_path / "data")), **notices) as opened:
        yield opened


@pytest.fixture
def wire(site, tmp_path):
    return Wire(site, tmp_path)
