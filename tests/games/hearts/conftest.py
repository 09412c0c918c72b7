"""The browser fixtures, for `test_web.py`."""

from tests.service.web.conftest import ann, bo, browser, server, server_data, visitors

__all__ = ["ann", "bo", "browser", "server", "server_data", "visitors"]
