"""A message to each flagged student, from the teacher's template. Nothing is ever sent."""

import re

import pandas as pd

from ..analyses.recommending.recommend import PATH_LENGTH
from ..people.names import first_name

PLACEHOLDERS = ("first_name", "name", "course", "reasons", "resources")
DEFAULT_TEMPLATE = """Hello {first_name},

I wanted to check how {course} is going for you. From what I can see: {reasons}.

These may be a good place to pick things up:
{resources}

Would you like to talk it over? Just reply to this message."""


def messages(
    template: str, course: str, flagged: pd.DataFrame, recommendations: pd.DataFrame
) -> pd.DataFrame:
    """`flagged`, which has each student's `name` and `reasons`, with a `message`."""
    first = recommendations[recommendations["rank"] <= PATH_LENGTH]
    lines = (
        ("- " + first.title + (" " + first.url).fillna("")).groupby(first.student).agg("\n".join).to_dict()
    )

    def message(student: str, name: object, reasons: str) -> str:
        full = name if isinstance(name, str) else "there"
        values = {
            "first_name": first_name(full),
            "name": full,
            "course": course,
            "reasons": re.sub(r" \(class median \d+%\)", "", reasons),
            "resources": lines.get(student, "- the course's latest materials"),
        }
        return re.sub(
            r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), template or DEFAULT_TEMPLATE
        )

    return flagged.assign(
        message=pd.array(list(map(message, flagged.student, flagged.name, flagged.reasons)), "str")
    )
