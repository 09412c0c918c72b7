"""The folders of the data that releases wrote, oldest first."""

from pathlib import Path

import pytest
from packaging.version import Version

from service.storage.sqlite import FILE_NAME

RELEASES = sorted((file.parent for file in Path(__file__).parent.glob(f"*/{FILE_NAME}")), key=lambda r: Version(r.name))
FIRST, *LATER = RELEASES

after_the_first = pytest.mark.parametrize("release", LATER, ids=lambda release: release.name)
