"""Blocks, the rules on invitations, and the log of what operators do."""
