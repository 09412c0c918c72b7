"""`kifu transfer`: moves an installation from SQLite to PostgreSQL."""

import click

from service.settings import CannotStart, data_option, read_settings


@click.command(short_help="Move a stopped SQLite installation into PostgreSQL.")
@data_option
def transfer(data: str | None) -> None:
    """Move a stopped SQLite installation into the empty PostgreSQL database that KIFU_DATABASE_URL names."""
    from service.process import transfer as moving

    settings = read_settings(data=data)
    if not settings.database_url:
        raise CannotStart("Set KIFU_DATABASE_URL to the PostgreSQL database that is to take the data.")
    rows, place = moving.transfer(settings)
    click.echo(f"Moved {rows['stored_events']:,} events and {rows['players']:,} players into {place}.")
