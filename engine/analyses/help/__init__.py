"""Who needs help, and why."""
