"""Knowing a browser history by its addresses, whatever its layout is and whatever it is said to be."""

import re
from collections.abc import Sequence

from ...text import urls

ADDRESS = r"[a-z][a-z-]*://|about:\w"
TIME_OF_DAY = r".{0,40}\d:\d\d.{0,40}$|\d{10,18}([.,]\d+)?$"
JSON_KEYS = re.compile(
    r'\b(Browser History|time_usec|titleUrl|(lastV|v)isitTime)"?\s*:|"data_type"\s*:\s*"history"'
)

_BROWSERS_OWN_PAGE = re.compile(r"(chrome|edge|brave|opera|vivaldi|(chrome|moz)-extension)://|about:\w")
_IN_TEXT = re.compile(r"https?://[^\s\"<>]+")
_SEARCH_SHARE = 0.1
_CHARACTERS_AN_ENTRY = 400


def is_browsing(addresses: Sequence[str], *, timed: bool) -> bool:
    """Pages of results among other pages. A reading list may link to a search, but it has no times of day."""
    searches = sum(bool(urls.search_words(url)) for url in addresses)
    if searches == len(addresses):
        return False
    if timed:
        return searches > 0 or any(map(_BROWSERS_OWN_PAGE.match, addresses))
    return searches >= max(2, _SEARCH_SHARE * len(addresses))


def is_history_text(text: str) -> bool:
    """Whether a document is little but a list of visits."""
    addresses = _IN_TEXT.findall(text)
    if len(_IN_TEXT.sub("", text)) > _CHARACTERS_AN_ENTRY * len(addresses):
        return False
    times = re.findall(r"\d:\d\d", text)
    return is_browsing(addresses, timed=2 * len(times) >= len(addresses))
