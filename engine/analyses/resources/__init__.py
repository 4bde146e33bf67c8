"""What was opened, and for how long."""
