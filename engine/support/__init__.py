"""Who needs help, and what to recommend."""
