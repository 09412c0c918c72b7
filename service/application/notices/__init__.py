"""What the use cases of notices share: the stored channels, the push key, and mail about an account."""
