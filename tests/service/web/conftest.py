import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.rig.servers import program
from tests.service.web.visitor import PATIENCE, Visitor
from tests.support.operations import kifu
from tests.support.programs import Kifu, need

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


# By package, because Playwright's event loop would be in the way of any later test that runs one of its own.
@pytest.fixture(scope="package")
def browser():
    need("chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=OFFLINE)


@pytest.fixture(scope="package")
def server_data(tmp_path_factory):
    return tmp_path_factory.mktemp("web")


@pytest.fixture(scope="package")
def server(browser, server_data):
    with Kifu("serve", data=server_data) as running:
        yield running


@pytest.fixture
def visitors(browser, server):
    """A function that makes a `Visitor`. A script error or a breach of the CSP fails the test."""
    made = []

    def visitor(name=None, **settings):
        made.append(Visitor(browser, server.url, name, **settings))
        return made[-1]

    yield visitor
    for each in made:
        each.close()
    assert [error for each in made for error in each.errors] == []


@pytest.fixture
def operators(visitors, server_data):
    """A function that makes a `Visitor` who is an operator."""

    def operator(name, **settings):
        visitor = visitors(name, **settings)
        assert kifu("admin", "operator", visitor.name, "--data", server_data).returncode == 0
        return visitor

    return operator


@pytest.fixture
def ann(visitors):
    return visitors("Ann")


@pytest.fixture
def bo(visitors):
    return visitors("Bo")
