"""`kifu backup`: copies a SQLite installation."""

from pathlib import Path

import click

from service.settings import CannotStart, data_option, folder_named, read_settings


@click.command(short_help="Copy a SQLite installation into a new folder.")
@click.argument("folder", type=Path)
@data_option
def backup(folder: Path, data: str | None) -> None:
    """Copy a SQLite installation, signing keys included, into a new FOLDER. The service may be running.

    To restore it, copy FOLDER and run `kifu serve --data COPY`. Its unfinished games are then marked as restored.
    """
    from service.storage.backup import back_up

    settings, folder = read_settings(data=data), folder_named(str(folder))
    if settings.database_url:
        raise CannotStart("KIFU_DATABASE_URL is set. Back PostgreSQL up with pg_dump: the signing keys are in it too.")
    events = back_up(settings.data, folder)
    click.echo(f"Backed up {events:,} events into {folder}. It holds every secret: keep it private.")
