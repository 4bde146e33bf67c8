"""A task's title: its most typical search, tidied as a person would."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from studytrail.engine.wording import shortened

_ASKING = re.compile(
    r"^(?:(?:how (?:do|can|would|should) (?:i|you|we)|how to|what (?:is|are)(?: an?| the)?|best way to|explain)\s+)+",
    re.IGNORECASE,
)
_WHERE_TO_LOOK = re.compile(
    r"\b(?:site:\S+|stack ?overflow|wikipedia|wiki|reddit|youtube|w3schools|geeks ?for ?geeks"
    r"|tutorial|examples?|explained|for beginners|please help)\s*$",
    re.IGNORECASE,
)


def title_of(searches: Sequence[str], terms: Sequence[Sequence[str]]) -> str:
    """Of equally typical searches the latest wins, since the last wording is usually the best."""
    if len(searches) == 1:
        return tidied(searches[0])
    sets = [set(some) for some in terms]
    frequency = Counter(term for some in sets for term in some)
    typicality = [sum(frequency[term] - 0.5 for term in some) / math.sqrt(len(some) + 1) for some in sets]
    return tidied(searches[max(range(len(searches)), key=lambda at: (typicality[at], at))])


def tidied(search: str) -> str:
    line = shortened(search, 300)
    core = _WHERE_TO_LOOK.sub("", _ASKING.sub("", line)).strip(' ?"') or line
    # A first word such as `os.path` or `iPhone` keeps its spelling.
    first = core.partition(" ")[0]
    return shortened(core[0].upper() + core[1:] if first.isalpha() and first.islower() else core, 70)
