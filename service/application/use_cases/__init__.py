"""What a caller can ask the service to do. Each method checks the caller's rights and limits, and then acts."""
