"""A message to each flagged student, from the teacher's template. Nothing is ever sent."""

import re

import pandas as pd

from ..analyses.recommending.recommend import PATH_LENGTH
from ..model.tables import EMAIL, NAME, STUDENT, TEXT, Column, Export
from ..people.names import first_name

PLACEHOLDERS = ("first_name", "name", "course", "reasons", "resources")
_PLACEHOLDER = re.compile(r"\{(?P<name>\w+)\}")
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
    bullets = "- " + first.title + (" " + first.url).fillna("")
    lines = bullets.groupby(first.student).agg("\n".join).to_dict()

    def message(student: str, name: object, reasons: str) -> str:
        full = name if isinstance(name, str) else "there"
        values = {
            "first_name": first_name(full),
            "name": full,
            "course": course,
            "reasons": re.sub(r" \(class median \d+%\)", "", reasons),
            "resources": lines.get(student, "- the course's latest materials"),
        }
        return _PLACEHOLDER.sub(
            lambda found: values.get(found["name"], found.group()), template or DEFAULT_TEMPLATE
        )

    texts = list(map(message, flagged.student, flagged.name, flagged.reasons))
    return flagged.assign(message=pd.array(texts, "str"))


def _to_the_flagged(
    message_template: str,
    course_name: str,
    class_list: pd.DataFrame,
    support: pd.DataFrame,
    recommendations: pd.DataFrame,
) -> pd.DataFrame:
    flagged = support[support.flagged].merge(class_list, on="student")
    return messages(message_template, course_name, flagged, recommendations)


MESSAGES = Export(
    "messages", (STUDENT, NAME, EMAIL, Column("message", TEXT, "The template, filled in")), _to_the_flagged
)
