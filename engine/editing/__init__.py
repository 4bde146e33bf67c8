"""The teacher's changes to a course."""
