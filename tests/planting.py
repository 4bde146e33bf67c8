"""A course with one student's name, id and email in every text field of every format."""

import re

import pandas as pd

from studytrail.engine.demo.course import simulate
from studytrail.engine.demo.eyes import screens
from studytrail.engine.model.formats import FORMATS
from tests.builders import PROJECT, add

STUDENT = "zq90817"
NAME = "Vexora Quillfeather"
EMAIL = "wobbleton@example.org"
MARKED = re.compile(rb"(?i)vexora|quillfe|zq90817|wobbleton")
# A text that others join on, such as an assignment's name, must be spelled alike everywhere.
_PLANTED = f"Quillfeather {{}} {NAME} {STUDENT}"
_IN_PROSE = f"{{}} vexora_quillfeather {EMAIL} QUILLFEATHER, Vexora"


def plant(course):
    """Formats come from their declarations, so a new format or field is planted too."""
    simulated = simulate(students=12)
    marked = simulated["roster"].student[0]
    for kind, fields in FORMATS.items():
        if kind == "pictures":
            for stimulus, picture in screens()[0].items():
                add(course, picture, f"{_PLANTED.format(stimulus)}.png")
            continue
        rows = simulated[kind] if kind in simulated else _example(kind, marked)
        rows = rows.replace({"student": {marked: STUDENT}})
        for field in fields:
            if field.holds in ("text", "label", "verbatim"):
                rows[field.name] = _planted(rows.get(field.name), rows.index)
        if kind == "roster":
            rows.loc[rows.student == STUDENT, ["name", "email"]] = NAME, EMAIL
            rows["section"] = _planted(rows.section, rows.index)
        add(course, rows, f"{kind} of {NAME}.csv", timezone="UTC")
    classmate = simulated["roster"].student[1]
    searches = course.table("tasks").query("student == @classmate")
    course.correct.regroup(classmate, [searches.head(3)], f"Ask {NAME}")
    course.correct.note_contact(classmate, f"Works with {NAME}")
    course.correct.set_message(f"Hello {{first_name}}, please ask {NAME} at {EMAIL}.")
    course.analyze()


def _example(kind, student):
    rows = pd.read_csv(PROJECT / f"data/{kind}.csv", dtype="str")
    return rows.assign(student=student) if "student" in rows else rows


def _planted(cells, index):
    if cells is None or cells.isna().all():
        return pd.Series({index[0]: NAME}).reindex(index)
    return cells.map(_with_name, na_action="ignore")


def _with_name(text):
    text = str(text)
    if text.startswith("http"):
        return f"{text}/Vexora%20Quillfeather"
    return (_IN_PROSE if len(text) > 60 else _PLANTED).format(text) if text else text
