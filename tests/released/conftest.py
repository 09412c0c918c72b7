"""Opens a copy of each release's data. The keys and tokens in those folders were made for these tests."""

import json
import shutil
from dataclasses import replace

import pytest

from domain.canonical import stamp
from service.process.transfer import transfer
from service.settings import Settings
from service.storage.sqlite import FILE_NAME
from tests.released.folders import RELEASES
from tests.released.write import notice_settings
from tests.support.clock import TestClock
from tests.support.mail_server import MailServer
from tests.support.receiver import Receiver
from tests.support.site import Caller, Site
from workers.notices.schema import channels


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture
def known(release):
    return json.loads((release / "known.json").read_text())


@pytest.fixture
def mail():
    with MailServer() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def site(request, release, known, mail, tmp_path):
    """The release's data as it is, or after `kifu transfer`, at the time when it was written."""
    shutil.copy(release / FILE_NAME, tmp_path)
    settings = Settings(tmp_path, **notice_settings(mail))
    if request.param == "postgres":
        settings = replace(settings, database_url=request.getfixturevalue("postgres").new_database())
        transfer(settings)
    with Site(settings, TestClock(stamp(known["now"]))) as opened:
        opened.players = {player["name"]: Caller(opened, **player) for player in known["players"]}
        yield opened


@pytest.fixture
def receiver(site):
    """Gets the site's webhooks and pushes, each at the path of its kind. Any test that calls `site.work` needs it."""
    with Receiver() as running:
        with site.service.database.writing() as db:
            here = f"{running.url}/" + channels.c.kind
            db.execute(channels.update().where(channels.c.kind != "email").values(address=here))
        yield running
