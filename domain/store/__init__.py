"""The eventsourcing application, with the repository and the mapper that load and save aggregates."""
