"""The database: SQLite or PostgreSQL, holding the event log and the ordinary tables beside it."""
