"""Views, feeds and records, as pure functions of a table and a viewer."""
