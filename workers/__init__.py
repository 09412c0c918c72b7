"""What happens with nobody asking: timeouts, bots and webhooks."""
