"""What a student is handed names nobody else."""

import calendar
import re
from collections.abc import Iterable

import pandas as pd

from ..people.mentions import Mention
from ..people.spellings import ClassRoll
from .free_text import with_text_rewritten

_STAND_IN = "[a classmate]"
_MONTHS = frozenset(calendar.month_name)
_ENDS_A_WORD = re.compile(r"[\w:–-] *$")
_NEXT_WORD = re.compile(r"(['’]s)? +[^\W\d]{2}")
_POSSESSIVE = re.compile(r"['’]s\b")


def without_classmates(text: str, student: str, roll: ClassRoll) -> str:
    parts = []
    done = 0
    for mention, owners in _mentions(text, roll):
        if mention.start >= done:
            written = text[mention.start : mention.end]
            parts += [text[done : mention.start], written if student in owners else _STAND_IN]
            done = mention.end
    return "".join(parts) + text[done:]


def table_without_classmates(rows: pd.DataFrame, student: str, roll: ClassRoll) -> pd.DataFrame:
    return with_text_rewritten(rows, lambda text: without_classmates(text, student, roll))


def names_anyone(texts: Iterable[object], roll: ClassRoll) -> bool:
    return any(isinstance(text, str) and _mentions(text, roll) for text in texts)


def _mentions(text: str, roll: ClassRoll) -> list[tuple[Mention, set[str]]]:
    """Each with the students that it could mean, from the left and the longest first."""
    found = [(mention, roll.certain.owners[mention.key]) for mention in roll.certain.finder.find(text)]
    for mention in roll.name_words.finder.find(text):
        if _stands_as_a_name(text, mention, is_given=mention.key in roll.given_names.owners):
            found.append((mention, roll.name_words.owners[mention.key]))
    return sorted(found, key=lambda pair: (pair[0].start, -pair[0].end))


def _stands_as_a_name(text: str, mention: Mention, *, is_given: bool) -> bool:
    """As in "Resit for Olivia" and "Olivia's resit", but not "Mark scheme", "Green Chemistry" or "Newton's laws"."""
    written = text[mention.start : mention.end]
    if written.islower() or written in _MONTHS:
        return False
    if is_given and _POSSESSIVE.match(text, mention.end):
        return True
    follows_a_word = _ENDS_A_WORD.search(text, max(mention.start - 3, 0), mention.start)
    return bool(follows_a_word) and not _NEXT_WORD.match(text, mention.end)
