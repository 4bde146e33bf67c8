"""Searches that the teacher has removed for good: which rows go with one, and how it is known again."""

import hashlib
import re

import pandas as pd

from ..text.terms import words

# A history may show a search once, though its results were gone back to all day.
_REACH = pd.Timedelta(days=1)


def search_digest(course_key: str, words: str) -> str:
    """Stands for a removed search, so that its words are kept nowhere."""
    return hashlib.blake2s(" ".join(words.casefold().split()).encode(), key=course_key.encode()).hexdigest()


def goes_with_removed(
    rows: pd.DataFrame, student: pd.Series, course_key: str, removed: set[tuple[str, str]]
) -> pd.Series:
    """True for each removed search, and its results and pages. `removed` has students and digests."""
    students_concerned = {one for one, _ in removed}
    theirs = rows[student.isin(students_concerned) & rows.action.isin(["query", "result", "click"])]
    theirs = theirs.assign(student=student, follows=theirs.action != "query")
    order = [name for name in ("time", "turn", "follows") if name in theirs]
    theirs = theirs.sort_values(order, kind="stable")
    searches = theirs[~theirs.follows]
    gone = [
        (one, search_digest(course_key, words)) in removed
        for one, words in zip(searches.student, searches.text, strict=True)
    ]
    verdicts = pd.DataFrame({"gone": pd.Series(gone, searches.index, dtype=float), "time": searches.time})
    # Each result and page takes the verdict on its student's latest search.
    latest = verdicts.reindex(theirs.index).groupby(theirs.student).ffill()
    with_it = (latest.gone == 1) & (theirs.time - latest.time <= _REACH)
    return with_it.reindex(rows.index, fill_value=False)


def shares_words(title: str, gone: set[str], left: set[str]) -> bool:
    """Whether a title has all the words of a search that is gone, or one that no search that is left has."""
    title_words = set(words(title))
    harmless = {word for search in left for word in words(search)}
    for search in gone:
        search_words = set(words(search))
        if search_words and search_words <= title_words:
            return True
        telling = (search_words & title_words) - harmless
        if any(len(word) > 3 for word in telling):
            return True
    return False


def without_phrases(text: str, phrases: set[str]) -> str:
    for phrase in sorted(phrases, key=len, reverse=True):
        if phrase.casefold() in text.casefold():
            text = re.sub(rf"(?i)(?<!\w){re.escape(phrase)}(?!\w)", "[removed]", text)
    return text
