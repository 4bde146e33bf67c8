"""A student's report, their handout, and the class report, each as one HTML page."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader

from ..analyses.marks.gains import class_gains
from ..analyses.tasks.needs import common_needs
from ..errors import StudytrailError
from ..privacy.masking import Mask
from ..store import results, students
from ..store.connection import Connection
from ..store.courses import CourseRecord
from ..text.spelling import link, number, sentence
from ..text.wording import day_in_words, shortened

# What fits on one page.
_ROWS, _READINGS = 6, 5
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
        own = self._table("recommendations", student)
        about = (("On " + own.topic + " · ").fillna("") + own.url.fillna("")).str.strip(" ·")
        notes = list(zip(own.itertuples(), about, strict=True))
        return self._page(f"Reading for {label}", reading=notes, dated=False)

    def student_report(self, student: str) -> str:
        label, support = self._label(student), self._table("support").set_index("student")
        planning = self._table("planning").query("overall").set_index("student")
        measures = {
            "Active days": (support.active_days[lambda days: days.any() & days.notna()], "{:g}"),
            "Marks, without pre-tests": (support.average, _PERCENT),
            "Searches": (planning.searches, "{:g}"),
            "Planning level, 1 to 5" + " (estimate)" * (planning.basis.get(student) != "teacher"): (
                planning.level,
                "{:g}",
            ),
        }
        beside = [
            (name, number(values[student], pattern), number(values.median(), pattern))
            for name, (values, pattern) in measures.items()
            if pd.notna(values.get(student))
        ]
        gains, weakest = (
            self._table("gains", student).head(3),
            self._table("mastery", student).query("share < 1").nsmallest(3, "share"),
        )
        tasks = (
            self._table("tasks", student).dropna(subset="struggle").query("struggle != ''").tail(_ROWS - 2)
        )
        marks = self._table("marks", student).sort_values("time").tail(_ROWS)
        scores = [
            f"{row.score:g} of {number(row.max_score, '{:g}')}" if row.status == "graded" else row.status
            for row in marks.itertuples()
        ]
        tables = {
            "Beside the class": pd.DataFrame(beside, columns=["Measure", "This student", "Class median"]),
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
        reading = [
            (item, item.reason)
            for item in self._table("recommendations", student).head(_READINGS).itertuples()
        ]
        return self._page(
            label, tables, ("Needs help. " if support.flagged.get(student) else "") + notice, reading
        )

    def class_report(self) -> str:
        support, questions = self._table("support"), self._table("questions")
        flagged, assessments = support[support.flagged], self._table("assessments")
        stuck = common_needs(self._table("needs")).query("stuck > 1").head(10)
        tables = {
            "Who needs help": pd.DataFrame(
                {
                    "Student": flagged.student.map(self._labels),
                    "Why": flagged.reasons.map(sentence),
                    "New this week": flagged.is_new.map({True: "new", False: ""}),
                }
            ),
            "Before and after": _percents(
                class_gains(self._table("gains")),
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

    def _label(self, student: str) -> str:
        if student not in self._labels.index:
            raise StudytrailError(
                f'{self._course.name} has no student "{student}". `studytrail export students` lists them.'
            )
        return shortened(self._labels[student], 60)

    def _table(self, name: str, student: str | None = None) -> pd.DataFrame:
        if self._mask is None:
            return results.load(self._connection, self._course.id, name, student)
        rows = results.load(self._connection, self._course.id, name, self._mask.reveal(student))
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
        return pages.get_template("page.html").render(
            title=title,
            course=self._course,
            day=dated and analysis and analysis.reference_day and day_in_words(analysis.reference_day),
            tables=tables or {},
            notice=shortened(notice, 400),
            reading=None
            if reading is None
            else [
                {"link": link(shortened(item.title, 90), item.url), "note": note} for item, note in reading
            ],
            widest=widest,
        )


def _percents(rows: pd.DataFrame, plain: Mapping[str, str], shares: Mapping[str, str]) -> pd.DataFrame:
    spelled = {name: [number(share, _PERCENT) for share in rows[name]] for name in shares}
    return rows[list(plain)].assign(**spelled).rename(columns={**plain, **shares})
