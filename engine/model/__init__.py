"""What a course is made of: its tables, its decisions and its settings."""
