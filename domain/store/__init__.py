"""The eventsourcing application, with the repositories and the mapper that load and save aggregates."""
