"""Small phrases shared by messages, reasons and pages."""

import datetime as dt
from collections.abc import Iterable


def counted(number: float, noun: str, plural: str | None = None) -> str:
    """`counted(3, "search", "searches")` is "3 searches"."""
    plural = plural or f"{noun}s"
    return f"{number:,.0f} {noun if number == 1 else plural}"


def listed(names: Iterable[str], most: int = 5) -> str:
    """The first few names, and how many more there are."""
    every = list(names)
    more = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(every[:most]) + more


def shortened(text: str, most: int) -> str:
    """One line of at most `most` characters."""
    line = " ".join(text[: most * 20].split())
    return line if len(line) <= most else line[: most - 1] + "…"


def day_in_words(day: dt.date) -> str:
    """Like "3 Apr 2026", which nobody reads as March."""
    return f"{day.day} {day:%b %Y}"
