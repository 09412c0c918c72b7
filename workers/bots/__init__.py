"""Computer players. A bot is handed its seat's view and feed, and nothing else."""
