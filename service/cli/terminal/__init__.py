"""File input, downloads and terminal output for the commands. Nothing here imports the server."""
