"""Hide names: a course's data with a stand-in wherever it names anyone, and the way back for what is saved."""

import bisect
import hashlib
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import pandas as pd

from ..model.settings import Settings
from ..people.mentions import key_of
from ..people.spellings import possible_roll
from .free_text import Rewrite, rewritten_cells, with_text_rewritten

Value = TypeVar("Value")

_BLANK = "•••"
# After each stand-in come invisible digits that stand for what it replaced. So texts that differed still
# differ, and a text that is edited while names are hidden is saved with its names.
_DIGITS = "\u2060\u2061\u2062\u2063"
_DIGITS_IN_A_TAG = 12
_STAND_IN = re.compile(rf"(?:{_BLANK}|Student [0-9A-F]+)[{_DIGITS}]*")
_CUT_WORD = re.compile(r"[^\W_]{2,40}(?=…)")


def link_key(course_key: str, student: str) -> str:
    """Stands for a student in links, and begins their code."""
    return hashlib.blake2s(student.encode(), key=course_key.encode(), digest_size=6).hexdigest()


class Mask:
    """`members` has `who` and `student` for everyone in the course, staff too."""

    def __init__(self, members: pd.DataFrame, course_key: str) -> None:
        self._course_key = course_key
        self._roll = possible_roll(members)
        self._sorted_keys = sorted(self._roll.owners)
        self._codes = _codes(members.student.unique().tolist(), course_key)
        self._students = {code: student for student, code in self._codes.items()}
        self._replaced: dict[str, str] = {}

    def hide(self, value: Value) -> Value:
        """A table, a text or a collection of them. A `student` column gets codes, which join as ids did."""
        return _converted(value, self._hidden_text, self._code_of, _refuse)

    def reveal(self, value: Value) -> Value:
        """The reverse of `hide`, for what a page hands back."""
        return _converted(value, self._revealed_text, self._revealed_text, lambda other: other)

    def _code_of(self, student: str) -> str:
        # Results can still have someone who has since been merged away.
        return self._codes.get(student) or f"Student {link_key(self._course_key, student).upper()}"

    def _hidden_text(self, text: str) -> str:
        hidden = self._roll.finder.replace(text, self._stand_in)
        return _CUT_WORD.sub(self._without_cut_name, hidden) if "…" in hidden else hidden

    def _stand_in(self, written: str, key: str) -> str:
        owners = self._roll.owners[key]
        # A code in place of `max` or 101 would tell the room whose code it is.
        could_be_ordinary = written.isalpha() or written.isdigit()
        is_one_students = len(owners) == 1 and not could_be_ordinary
        return self._tagged(self._codes[min(owners)] if is_one_students else _BLANK, written)

    def _without_cut_name(self, word: re.Match[str]) -> str:
        """A title that was shortened may end in half a name."""
        key = key_of(word[0])
        place = bisect.bisect_left(self._sorted_keys, key)
        begins_a_name = any(one.startswith(key) for one in self._sorted_keys[place : place + 1])
        return self._tagged(_BLANK, word[0]) if begins_a_name else word[0]

    def _tagged(self, shown: str, written: str) -> str:
        digest = hashlib.blake2s(written.encode(), key=self._course_key.encode()).digest()
        stand_in = shown + "".join(_DIGITS[byte % len(_DIGITS)] for byte in digest[:_DIGITS_IN_A_TAG])
        self._replaced[stand_in] = written
        return stand_in

    def _revealed_text(self, text: str) -> str:
        if text in self._students:
            return self._students[text]
        return _STAND_IN.sub(self._written_as, text) if _STAND_IN.search(text) else text

    def _written_as(self, found: re.Match[str]) -> str:
        """Backspace may have taken some of the invisible digits, or all of them."""
        if found[0] in self._replaced:
            return self._replaced[found[0]]
        alike = [
            written for stand_in, written in list(self._replaced.items()) if stand_in.startswith(found[0])
        ]
        is_one_students = not found[0].startswith(_BLANK)
        if len(alike) == 1 or (alike and is_one_students):
            return max(alike, key=lambda written: " " in written)
        return found[0].rstrip(_DIGITS)


def _codes(students: list[str], course_key: str) -> dict[str, str]:
    keys = {student: link_key(course_key, student).upper() for student in students}
    sharing = Counter(key[:4] for key in keys.values())
    return {student: f"Student {key[:4] if sharing[key[:4]] == 1 else key}" for student, key in keys.items()}


def _converted(value: Any, text: Rewrite, student: Rewrite, other: Callable[[Any], Any]) -> Any:
    def convert(inner: Any) -> Any:
        return _converted(inner, text, student, other)

    def convert_index(index: pd.Index) -> pd.Index:
        if isinstance(index, pd.MultiIndex):
            return pd.MultiIndex.from_frame(convert(index.to_frame(index=False)))
        return index if index.dtype.kind != "O" else pd.Index(convert(pd.Series(index)))

    match value:
        case str():
            return text(value)
        case pd.DataFrame():
            rows = with_text_rewritten(value, text, leave=("student",))
            if "student" in rows:
                rows["student"] = rewritten_cells(rows.student, student)
            return rows.set_axis(convert_index(value.index))
        case pd.Series():
            cells = rewritten_cells(value, student if value.name == "student" else text)
            return cells.set_axis(convert_index(value.index))
        case dict():
            return {convert(key): convert(inner) for key, inner in value.items()}
        case list() | tuple() | set() | frozenset():
            return type(value)(map(convert, value))
        case Settings():
            return replace(value, encoder=text(value.encoder))
        case None | int() | float() | bytes():
            return value
    return other(value)


def _refuse(value: object) -> None:
    raise TypeError(f"Names cannot be hidden in a {type(value).__name__}, so it is not shown.")
