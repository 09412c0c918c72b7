"""The `kifu` command."""

import pkgutil
from importlib import import_module

import click

from service.cli import commands


class LazyCommands(click.Group):
    """Imports only the command that is run, so that `verify` and `replay` load no server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"{commands.__name__}.{name}"), name)
        return command


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="kifu-server")
def main() -> None:
    """A server for turn-based games with hidden information, and the tools to check its results."""
