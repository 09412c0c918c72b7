import stat
import subprocess

import httpx
import pytest

from benchmarks.rig.kifu import FROM_SOURCE
from domain.canonical import millis
from service.settings import read_settings
from tests.support.live import run, signed_up
from tests.support.programs import Kifu


def refusal(*arguments, **settings):
    (line,) = run(*FROM_SOURCE, *arguments, status=1, settings=settings).stderr.splitlines()
    return line


def test_it_prints_its_address_and_keeps_its_data_folder_private(tmp_path):
    data = tmp_path / "a folder?#%"
    data.mkdir(0o755)
    with Kifu("serve", "--data", str(data)) as kifu:
        assert httpx.get(f"{kifu.url}/healthz").json() == {"ok": True}
        modes = {stat.S_IMODE(file.stat().st_mode) for file in data.iterdir()}
        assert (stat.S_IMODE(data.stat().st_mode), modes) == (0o700, {0o600})
        assert kifu.url in kifu.greeting
        assert str(data) in kifu.process.stdout.readline()
        assert (kifu.stop(), kifu.log) == (0, "")


def test_a_port_in_use_gives_one_clear_line(kifu, tmp_path):
    assert f"Port {kifu.port} is already in use" in refusal("serve", "--port", kifu.port, data=tmp_path)


@pytest.mark.parametrize(
    ("setting", "value", "said"),
    [
        ("port", "eighty", "KIFU_PORT: Must be a whole number"),
        ("rate_limits", "maybe", "KIFU_RATE_LIMITS: Must be on or off"),
        ("database_url", "mysql://u:hunter2@db/x", "KIFU_DATABASE_URL: Must begin with postgresql://"),
        ("data", "~nobody-at-all/kifu", "a user who does not exist"),
        ("data", "/dev/null/data", "Cannot keep data in /dev/null/data"),
    ],
)
def test_a_bad_setting_gives_one_clear_line(tmp_path, setting, value, said):
    line = refusal("serve", **{"data": tmp_path, "port": 0, setting: value})
    assert said in line
    assert "hunter2" not in line


def test_a_file_that_is_no_database_gives_one_clear_line(tmp_path):
    (tmp_path / "kifu.db").write_text("not a database, though it is long enough to hold the header of one" * 10)
    assert "Cannot read the database" in refusal("serve", data=tmp_path, port=0)


def test_a_flag_wins_over_its_variable_and_a_switch_is_read_in_any_case(tmp_path):
    settings = read_settings(
        {"KIFU_PORT": "1", "KIFU_DATA": str(tmp_path), "KIFU_RATE_LIMITS": " OFF\r"}, port="2", host=None
    )
    assert (settings.port, settings.host, settings.data, settings.rate_limits) == (2, "127.0.0.1", tmp_path, False)


def test_rebuild_refuses_a_folder_with_no_data_and_works_beside_a_running_server(kifu, tmp_path):
    assert "There is no Kifu data" in refusal("rebuild", "--data", tmp_path)
    with Kifu("serve", data=tmp_path) as server, signed_up(server.url, "ann") as ann:
        table = ann.post("/v1/tables", json={"game": "boss", "seats": ["me", "open"]}).json()
        assert "from 2 events" in run(*FROM_SOURCE, "rebuild", "--data", tmp_path).stdout
        assert [listed["id"] for listed in ann.get("/v1/me/tables").json()["items"]] == [table["id"]]


def test_the_real_worker_times_out_an_absent_player_and_never_early(kifu):
    with signed_up(kifu.url, "absent") as ann:
        view = ann.post(
            "/v1/tables", json={"game": "outlaws", "clock": {"per_move": 1, "on_timeout": "forfeit"}}
        ).json()
        deadline = view["decision"]["deadline"]
        while view["status"] == "playing":
            view = ann.get(f"/v1/tables/{view['id']}", params={"after": view["n"], "wait": 30}).json()
    assert (view["result"]["reason"], millis(view["at"]) >= millis(deadline)) == ("forfeited", True)


def test_an_oversized_body_is_refused_whether_or_not_it_states_its_length(kifu):
    for framing in ([], ["-H", "Transfer-Encoding: chunked"]):
        command = ["curl", "-s", *framing, "--data-binary", "@-", f"{kifu.url}/v1/players"]
        answer = subprocess.run(command, input=b" " * 70_000 + b'{"name": "big"}', capture_output=True, timeout=60)
        assert b'"code":"too_large"' in answer.stdout
