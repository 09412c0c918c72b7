"""Alembic runs this inside the transaction that `service.storage.opening.migrate` began."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
