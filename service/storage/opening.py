"""Opens the database that the settings name, and migrates it to this release's schema."""

import os
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from service.settings import CannotStart, Settings
from service.storage.database import Database, first_line
from service.storage.sqlite import SqliteDatabase

_MIGRATIONS = Path(__file__).parent / "migrations"
MOVED_NOTE = "moved-to-postgresql"


def open_database(settings: Settings) -> Database:
    if not settings.database_url:
        must_not_have_moved(settings.data)
        return SqliteDatabase(settings.data)
    try:
        import psycopg

        from service.storage.postgres import PostgresDatabase
    except ImportError:
        raise CannotStart("KIFU_DATABASE_URL needs the `postgres` extra: pip install '.[postgres]'.") from None
    try:
        return PostgresDatabase(settings.database_url)
    except psycopg.Error as error:
        raise CannotStart(f"Cannot reach the database: {first_line(error)}.") from None


def must_not_have_moved(folder: Path) -> None:
    """Refuses a folder that was transferred, since a second history under the same key would look like forgery."""
    if os.path.exists(note := folder / MOVED_NOTE):  # noqa: PTH110  (Path.exists raises in a folder that is not ours)
        raise CannotStart(f"The data in {folder} was moved to PostgreSQL. Set KIFU_DATABASE_URL, or delete {note}.")


def migrate(database: Database) -> None:
    """Runs the migrations that the database lacks. Call it inside `database.alone()`."""
    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    try:
        with database.reading() as db:
            stored = MigrationContext.configure(db).get_current_revision()
    except sa.exc.DatabaseError as error:
        raise CannotStart(f"Cannot read the database in {database.place}: {first_line(error)}.") from None
    if stored == scripts.get_current_head():
        return
    if stored and stored not in {script.revision for script in scripts.walk_revisions()}:
        raise CannotStart(f"The database in {database.place} was written by a newer release of Kifu. Upgrade Kifu.")
    database.create_log()
    with database.writing() as db:
        config.attributes["connection"] = db
        command.upgrade(config, "head")
