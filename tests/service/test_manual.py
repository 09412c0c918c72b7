import re
from dataclasses import fields

from benchmarks.rig.kifu import ROOT
from service.settings import Settings
from tests.support.site import Site

PAGE = (ROOT / "docs" / "operating.md").read_text(encoding="utf-8")


def test_the_operators_page_lists_every_setting():
    listed = set(re.findall(r"^\| `KIFU_(\w+)`", PAGE, re.MULTILINE))
    assert listed == {field.name.upper() for field in fields(Settings)} | {"METRICS_PORT"}


def test_the_operators_page_lists_every_metric(tmp_path):
    with Site(Settings(tmp_path)) as site:
        served = set(re.findall(r"^# HELP (kifu_\w+)(?<!_created) ", site.anyone.get("/metrics").text, re.MULTILINE))
    assert set(re.findall(r"^\| `(kifu_\w+)`", PAGE, re.MULTILINE)) == served
