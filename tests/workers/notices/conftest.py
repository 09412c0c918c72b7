import pytest

from tests.support.mail_server import MailServer
from tests.support.push_receiver import PushReceiver
from tests.support.receiver import Receiver
from tests.support.site import Site


@pytest.fixture
def receiver():
    with Receiver() as listening:
        yield listening


@pytest.fixture
def phone():
    with PushReceiver() as listening:
        yield listening


@pytest.fixture
def mail():
    with MailServer() as listening:
        yield listening


@pytest.fixture
def site(settings, request):
    """A site that may call the loopback address, and that sends mail if the test has a mail server."""
    by_mail = request.getfixturevalue("mail").settings if "mail" in request.fixturenames else {}
    with Site(settings, webhook_addresses="any", **by_mail) as opened:
        yield opened
