"""A task's title: its most typical search, tidied as a person would."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from ...text.wording import shortened

_ASKING = re.compile(
    r"^(?:(?:how (?:do|can|would|should) (?:i|you|we)|how to|what (?:is|are)(?: an?| the)?|best way to|explain)\s+)+",
    re.IGNORECASE,
)
_WHERE_TO_LOOK = re.compile(
    r"\b(?:site:\S+|stack ?overflow|wikipedia|wiki|reddit|youtube|w3schools|geeks ?for ?geeks"
    r"|not working|tutorial|examples?|explained|for beginners|please help)\s*$",
    re.IGNORECASE,
)


def title_of(
    searches: Sequence[str], terms: Sequence[Sequence[str]], merits: Sequence[float], needless: frozenset[str]
) -> str:
    """`merits` scale how typical each search is. Of equals the latest wins: the last wording is usually the best."""
    if len(searches) == 1:
        return tidied(searches[0], needless)
    term_sets = [set(search_terms) for search_terms in terms]
    frequency = Counter(term for term_set in term_sets for term in term_set)
    typicality = [
        sum(frequency[term] - 0.5 for term in term_set) / math.sqrt(len(term_set) + 1)
        for term_set in term_sets
    ]
    best = max(range(len(searches)), key=lambda at: (typicality[at] * merits[at], at))
    return tidied(searches[best], needless)


def tidied(search: str, needless: frozenset[str] = frozenset()) -> str:
    """`needless` words, such as "python" in a course on it, go from either end."""
    parts = shortened(search, 300).split()
    for end in (0, -1):
        if len(parts) > 2 and parts[end].lower() in needless:
            del parts[end]
            if end and parts[end].lower() in ("in", "with", "using"):
                del parts[end]
    line = " ".join(parts)
    core = _WHERE_TO_LOOK.sub("", _ASKING.sub("", line)).strip(' ?"') or line
    # A first word such as `os.path` or `iPhone` keeps its spelling.
    first = core.partition(" ")[0]
    if first.isalpha() and first.islower():
        is_initials = re.fullmatch("[b-df-hj-np-tv-xz]{3,4}", first)
        core = (first.upper() if is_initials else first.capitalize()) + core[len(first) :]
    return shortened(core, 70)
