"""The use cases that routes, commands and tasks call."""
