"""The layouts: each a table of a platform's column names, and a few lines that put its rows in our formats."""
