"""The request bodies that several routes, or a route and a command, validate with."""
