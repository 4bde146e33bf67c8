"""What a student is handed names nobody else."""

from collections.abc import Iterable

import pandas as pd

from ..people.spellings import Roll
from .free_text import with_text_rewritten

_STAND_IN = "[a classmate]"


def without_classmates(text: str, student: str, roll: Roll) -> str:
    return roll.finder.replace(
        text, lambda written, key: written if student in roll.owners[key] else _STAND_IN
    )


def table_without_classmates(rows: pd.DataFrame, student: str, roll: Roll) -> pd.DataFrame:
    return with_text_rewritten(rows, lambda text: without_classmates(text, student, roll))


def names_anyone(texts: Iterable[object], roll: Roll) -> bool:
    return any(isinstance(text, str) and roll.finder.find(text) for text in texts)
