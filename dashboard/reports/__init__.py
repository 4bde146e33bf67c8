"""Printable pages. They hold no script and fetch nothing."""
