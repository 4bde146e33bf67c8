"""A student's report, their handout, and the class report, each as one HTML page."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader

from ..analyses.help.tables import SUPPORT
from ..analyses.marks.gains import class_gains
from ..analyses.marks.tables import ASSESSMENTS, GAINS, MARKS, MASTERY, QUESTIONS
from ..analyses.planning.tables import PLANNING
from ..analyses.recommending.tables import RECOMMENDATIONS
from ..analyses.tasks.needs import common_needs
from ..analyses.tasks.tables import NEEDS, TASKS
from ..errors import StudytrailError
from ..model.tables import Table
from ..privacy.masking import Mask
from ..store import results, students
from ..store.connection import Connection
from ..store.courses import CourseRecord
from ..text.spelling import link, number, sentence
from ..text.wording import day_in_words, shortened

# What fits on one page.
_ROWS = 6
_READINGS = 5
_PERCENT = "{:.0%}"


class Printer:
    """With a `mask`, students are asked for by their codes, and no page has a name."""

    def __init__(self, connection: Connection, course: CourseRecord, mask: Mask | None = None) -> None:
        self._connection = connection
        self._mask = mask
        self._course = replace(course, name=mask.hide(course.name)) if mask else course
        people = students.students(connection, course.id)
        if mask:
            people = mask.hide(people.assign(name=None))
        self._labels = people.name.fillna(people.student).set_axis(people.student)

    def handout(self, student: str) -> str:
        """For the student: no flag, rank or classmate."""
        label = self._label(student)
        own = self._table(RECOMMENDATIONS, student)
        about = (("On " + own.topic + " · ").fillna("") + own.url.fillna("")).str.strip(" ·")
        notes = list(zip(own.itertuples(), about, strict=True))
        return self._page(f"Reading for {label}", reading=notes, dated=False)

    def student_report(self, student: str) -> str:
        label = self._label(student)
        support = self._table(SUPPORT).set_index("student")
        gains = self._table(GAINS, student).head(3)
        weakest = self._table(MASTERY, student).query("share < 1").nsmallest(3, "share")
        tasks = self._table(TASKS, student).dropna(subset="struggle").query("struggle != ''").tail(_ROWS - 2)
        marks = self._table(MARKS, student).sort_values("time").tail(_ROWS)
        scores = [_mark_in_words(mark) for mark in marks.itertuples()]
        tables = {
            "Beside the class": self._beside_the_class(student, support),
            "Latest marks": pd.DataFrame({"Assessment": marks.assessment, "Mark": scores}),
            "Before and after": _percents(
                gains, {"test": "Test"}, {"pre": "Before", "post": "After", "gain": "Gain"}
            ),
            "Weakest concepts": _percents(
                weakest, {"concept": "Concept", "questions": "Questions"}, {"share": "Score"}
            ),
            "Where searching got stuck": tasks[["title", "struggle"]].set_axis(
                ["Task", "What happened"], axis=1
            ),
        }
        notice = sentence(support.reasons.get(student, "this student has left the course"))
        if support.flagged.get(student):
            notice = f"Needs help. {notice}"
        reading = [
            (item, item.reason) for item in self._table(RECOMMENDATIONS, student).head(_READINGS).itertuples()
        ]
        return self._page(label, tables, notice, reading)

    def class_report(self) -> str:
        support = self._table(SUPPORT)
        flagged = support[support.flagged]
        assessments = self._table(ASSESSMENTS)
        questions = self._table(QUESTIONS)
        stuck = common_needs(self._table(NEEDS)).query("stuck > 1").head(10)
        tables = {
            "Who needs help": pd.DataFrame(
                {
                    "Student": flagged.student.map(self._labels),
                    "Why": flagged.reasons.map(sentence),
                    "New this week": flagged.is_new.map({True: "new", False: ""}),
                }
            ),
            "Before and after": _percents(
                class_gains(self._table(GAINS)),
                {"test": "Test", "students": "Students"},
                {"pre": "Before", "post": "After", "gain_of_means": "Gain"},
            ),
            "Assessments": _percents(
                assessments.assign(median=assessments["median"] / assessments.max_score),
                {"assessment": "Assessment", "marked": "Marked"},
                {"median": "Median"},
            ),
            "Hardest questions": _percents(
                questions.nsmallest(_ROWS, "difficulty"),
                {"assessment": "Assessment", "item": "Question"},
                {"difficulty": "Mean score"},
            ),
            "Where searching got stuck": stuck[["title", "students", "stuck"]].set_axis(
                ["Looked up", "Students", "Stuck"], axis=1
            ),
        }
        return self._page(
            "Class report", tables, f"{len(flagged):,} of {len(support):,} students need help.", widest=300
        )

    def _beside_the_class(self, student: str, support: pd.DataFrame) -> pd.DataFrame:
        planning = self._table(PLANNING).query("overall").set_index("student")
        level = "Planning level, 1 to 5"
        if planning.basis.get(student) != "teacher":
            level += " (estimate)"
        active_days = support.active_days
        if not active_days.any():
            active_days = active_days.iloc[:0]
        measures = {
            "Active days": (active_days, "{:g}"),
            "Marks, without pre-tests": (support.average, _PERCENT),
            "Searches": (planning.searches, "{:g}"),
            level: (planning.level, "{:g}"),
        }
        rows = [
            (name, number(values[student], pattern), number(values.median(), pattern))
            for name, (values, pattern) in measures.items()
            if pd.notna(values.get(student))
        ]
        return pd.DataFrame(rows, columns=["Measure", "This student", "Class median"])

    def _label(self, student: str) -> str:
        if student not in self._labels.index:
            raise StudytrailError(
                f'{self._course.name} has no student "{student}". `studytrail export students` lists them.'
            )
        return shortened(self._labels[student], 60)

    def _table(self, table: Table, student: str | None = None) -> pd.DataFrame:
        if self._mask is None:
            return results.load(self._connection, self._course.id, table, student)
        rows = results.load(self._connection, self._course.id, table, self._mask.reveal(student))
        return self._mask.hide(rows)

    def _page(
        self,
        title: str,
        tables: Mapping[str, pd.DataFrame] | None = None,
        notice: str = "",
        reading: Sequence[tuple[pd.Series, str]] | None = None,
        *,
        dated: bool = True,
        widest: int = 100,
    ) -> str:
        pages = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
        pages.filters["shortened"] = shortened
        analysis = results.last_analysis(self._connection, self._course)
        day = None
        if dated and analysis and analysis.reference_day:
            day = day_in_words(analysis.reference_day)
        links = None
        if reading is not None:
            links = [
                {"link": link(shortened(item.title, 90), item.url), "note": note} for item, note in reading
            ]
        return pages.get_template("page.html").render(
            title=title,
            course=self._course,
            day=day,
            tables=tables or {},
            notice=shortened(notice, 400),
            reading=links,
            widest=widest,
        )


def _mark_in_words(mark: pd.Series) -> str:
    if mark.status != "graded":
        return mark.status
    return f"{mark.score:g} of {number(mark.max_score, '{:g}')}"


def _percents(rows: pd.DataFrame, plain: Mapping[str, str], shares: Mapping[str, str]) -> pd.DataFrame:
    spelled = {name: [number(share, _PERCENT) for share in rows[name]] for name in shares}
    return rows[list(plain)].assign(**spelled).rename(columns={**plain, **shares})
