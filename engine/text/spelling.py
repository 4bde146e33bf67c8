"""Values as a teacher reads them, on a page or on paper."""

import pandas as pd
from markupsafe import Markup

from .wording import day_in_words


def sentence(reasons: str) -> str:
    return reasons[:1].upper() + reasons[1:]


def link(text: str, url: object) -> Markup:
    """Only web addresses become links."""
    if not isinstance(url, str) or not url.lower().startswith(("http://", "https://")):
        return Markup.escape(text)
    return Markup('<a href="{}" target="_blank" rel="noopener noreferrer">{}</a>').format(url, text)


def number(value: float, pattern: str = "{:,.0f}") -> str:
    return "–" if pd.isna(value) else pattern.format(value)


def duration(seconds: float) -> str:
    if pd.isna(seconds):
        return "–"
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def moment(time: pd.Timestamp, is_date: bool = False) -> str:
    return day_in_words(time) + ("" if is_date else f", {time:%H:%M}")
