"""`kifu rebuild`: remakes the read models."""

import click

from service.cli.offline import opened
from service.cli.terminal.progress import progress_bar
from service.settings import data_option


@click.command(short_help="Remake the lists and ratings from the stored events.")
@data_option
def rebuild(data: str | None) -> None:
    """Remake the read models from the stored events. The service may be running.

    The read models are the lists of tables, tournaments and disputes, the ratings, and the work that is due.
    """
    with opened(data) as service, progress_bar() as progress:
        follower = service.read_models.follower
        follower.reset()
        position, end = 0, follower.log_end()
        bar = progress.add_task("Rebuilding", total=end)
        while position < end:
            position = follower.step(end)
            progress.update(bar, completed=position)
    click.echo(f"Rebuilt the read models from {end:,} events.")
