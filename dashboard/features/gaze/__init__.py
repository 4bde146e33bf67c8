"""Eye tracking."""
