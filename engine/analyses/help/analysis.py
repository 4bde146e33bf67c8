"""Who needs help, and the activity that shows it."""

import datetime as dt

import pandas as pd

from ...model.tables import Export
from ...people.spellings import ClassRoll
from ...privacy.classmates import without_classmates
from ..declaration import Analysis, Progress, Results
from ..marks.counting import SettledMarks
from .engagement import weekly_activity
from .listing import help_list
from .need import with_notes
from .tables import REFERENCE_DAY, STUDENTS, SUPPORT, WEEKLY


def find_who_needs_help(
    class_list: pd.DataFrame,
    dated_activity: pd.DataFrame,
    settled_marks: SettledMarks,
    gains: pd.DataFrame,
    tasks: pd.DataFrame,
    roll: ClassRoll,
    zone: str,
    as_of: dt.date | None,
    progress: Progress,
) -> Results:
    progress("Working out who needs help", 0)
    support, today = help_list(class_list, dated_activity, settled_marks, zone, as_of)
    support = with_notes(support, gains, tasks)
    # Reasons go into messages, and an assessment may be named for a classmate.
    reasons = [without_classmates(row.reasons, row.student, roll) for row in support.itertuples()]
    return {
        STUDENTS: STUDENTS.select(class_list),
        WEEKLY: weekly_activity(dated_activity),
        SUPPORT: support.assign(reasons=pd.array(reasons, "str")),
        REFERENCE_DAY: pd.DataFrame({"day": [today.day]}).dropna(),
    }


ANALYSIS = Analysis(
    find_who_needs_help,
    (STUDENTS, WEEKLY, SUPPORT, REFERENCE_DAY),
    (Export.of("support", SUPPORT, "student priority flagged reasons is_new"),),
)
