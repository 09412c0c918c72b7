import pytest

from tests.support.receiver import Receiver
from tests.support.site import Site


@pytest.fixture
def receiver():
    with Receiver() as listening:
        yield listening


@pytest.fixture
def site(settings):
    """A site whose webhooks may call the loopback address."""
    with Site(settings, webhook_addresses="any") as opened:
        yield opened
