import subprocess
from contextlib import contextmanager

from click.testing import CliRunner

from benchmarks.rig.kifu import FROM_SOURCE, ROOT, environment
from kifu import Client
from service.cli import main
from tests.support.live import unique_name
from tests.support.programs import skip_if_quick

FIRST_LEGAL = 'def choose(view):\n    return view["decision"]["legal"][0]\n'


class Account:
    """A bot's account, and the commands that are run as it."""

    def __init__(self, url, folder):
        self.folder, self.name = folder, unique_name("bot")
        self.settings = {"url": url, "client_data": folder / "private"}
        self.signed_up = self.invoke("new-bot", self.name)
        self.settings["token"] = self.signed_up.stdout.strip()
        self.client = Client(url, self.settings["token"], folder=folder / "private")

    def invoke(self, *arguments, **settings):
        variables = {f"KIFU_{name.upper()}": str(value) for name, value in (self.settings | settings).items()}
        return CliRunner().invoke(main, list(map(str, arguments)), env=variables, catch_exceptions=False)

    def file(self, code):
        (self.folder / "bot.py").write_text(code)
        return self.folder / "bot.py"

    @contextmanager
    def running(self, code, *flags):
        """Runs `kifu bot`, with both of its streams in `printed`."""
        skip_if_quick()
        command = [*FROM_SOURCE, "bot", self.file(code), *map(str, flags)]
        with (
            (self.folder / "printed").open("w") as out,
            subprocess.Popen(command, cwd=ROOT, env=environment(self.settings), stdout=out, stderr=out) as process,
        ):
            try:
                yield process
            finally:
                process.kill()

    def run(self, code, *flags):
        with self.running(code, *flags) as process:
            return process.wait(120)

    @property
    def printed(self):
        return (self.folder / "printed").read_text()

    def statuses(self):
        return sorted(table["status"] for table in self.client.tables())
