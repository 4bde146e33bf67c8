"""What each student could read next."""
