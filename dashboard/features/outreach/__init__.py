"""Messages, contacts, reading lists and reports."""
