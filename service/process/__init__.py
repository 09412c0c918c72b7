"""Starting, running and stopping the server and worker processes."""
