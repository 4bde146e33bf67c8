"""What students looked up, and the tasks behind it."""
