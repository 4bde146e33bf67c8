"""The teacher's corrections to a course. Each is one transaction, and outlasts later uploads."""

import datetime as dt
import json
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from ..analyses.tasks.arrangement import search_key
from ..errors import StudytrailError
from ..model.options import ReadOptions
from ..readers.files.sources import from_bytes
from ..readers.parsing import read
from ..store import courses, results, students, uploads
from ..store.connection import reading
from ..store.decisions import CONTACT_FIGURES, Kind, decide, task_corrections
from ..text.terms import LANGUAGES
from .controls import PrivacyControls
from .sites import SiteChoices


class Corrections(PrivacyControls, SiteChoices):
    def merge(self, *pairs: tuple[str, str]) -> None:
        """Say that each two students are one person."""
        self._match(pairs, "same")

    def keep_apart(self, *pairs: tuple[str, str]) -> None:
        """Say that each two are different people, so that they are neither joined nor offered again."""
        self._match(pairs, "apart")

    def split(self, student: str, who: str) -> None:
        """Make one of a student's descriptions a student by itself. The others stay together."""
        with self._course() as (connection, course):
            others = [other for other in students.whos_of(connection, course.id, student) if other != who]
            decide(connection, course.id, Kind.MATCH, _ordered((who, other, "apart") for other in others))
            decide(
                connection,
                course.id,
                Kind.MATCH,
                _ordered((others[0], other, "same") for other in others[1:]),
            )
            students.save_register(connection, course.id)

    def mark_staff(self, student: str, is_staff: bool = True) -> None:
        with self._course() as (connection, course):
            whos = students.whos_of(connection, course.id, student)
            decide(
                connection, course.id, Kind.STAFF, [(who, "", "yes" if is_staff else "no") for who in whos]
            )
            students.save_register(connection, course.id)

    def set_attempt_rule(self, assessment: str, rule: str | None) -> None:
        self._decide(Kind.ATTEMPT_RULE, assessment, ReadOptions(attempt=rule).attempt)

    def set_maximum(self, assessment: str, maximum: float | None) -> None:
        self._decide(Kind.MAXIMUM, assessment, maximum and str(ReadOptions(max_score=maximum).max_score))

    def pair(self, test: str, pre: str, post: str) -> None:
        """Make any two assessments the pre-test and post-test of `test`."""
        if pre == post or not test.strip():
            raise StudytrailError("A pair needs a name, and two different assessments.")
        self._decide(Kind.PAIR, test.strip(), json.dumps([pre, post]))

    def unpair(self, test: str) -> None:
        self._decide(Kind.PAIR, test, "[]")

    def set_question_concept(self, assessment: str, question: str, concept: str) -> None:
        self._decide(Kind.QUESTION_CONCEPT, json.dumps([assessment, question]), concept.strip())

    def rule_on_essay(self, student: str, test: str, phase: str, addressed: Mapping[str, bool]) -> None:
        """Say whether an essay addresses each of some concepts, whatever its words."""
        with self._course() as (connection, course):
            who = students.whos_of(connection, course.id, student)[0]
            rulings = [
                (who, json.dumps([test, phase, concept]), "yes" if counts else "no")
                for concept, counts in addressed.items()
            ]
            decide(connection, course.id, Kind.ESSAY_MATCH, rulings)

    def set_screen(self, width_px: float, height_px: float, width_mm: float, distance_mm: float) -> None:
        """The screen of recordings whose files do not describe theirs."""
        sizes = (width_px, height_px, width_mm, distance_mm)
        if not all(0 < size < 1e6 for size in sizes):
            raise StudytrailError("A screen's sizes and distance must be above 0.")
        self._decide(Kind.SETTING, "screen", " ".join(map(str, sizes)))

    def set_picture(self, stimulus: str, picture: str | None) -> None:
        self._decide(Kind.PICTURE, stimulus, picture)

    def set_language(self, language: str) -> None:
        if language.lower() not in LANGUAGES:
            raise StudytrailError(
                f'Studytrail has no stemming for "{language}". Choose from: {", ".join(LANGUAGES)}.'
            )
        self._decide(Kind.SETTING, "language", language.lower())

    def set_encoder(self, encoder: str | None) -> None:
        """Turn on a sentence encoder by its hub name or folder, or with None turn it off."""
        name = (encoder or "").strip()
        self._decide(
            Kind.SETTING,
            "encoder",
            (str(Path(name).resolve()) if Path(name).is_dir() else name) if name else None,
        )

    def regroup(self, student: str, groups: Iterable[pd.DataFrame], title: str | None = None) -> None:
        """Make each group of the student's searches (rows with `time` and `query`) one task, and title the first.

        A group keeps the title that the teacher gave most of its searches before.
        """
        with self._course() as (connection, course):
            who = students.whos_of(connection, course.id, student)[0]
            earlier = task_corrections(connection, course.id)
            for group in groups:
                keys = [
                    search_key(time.tz_localize(None), query)
                    for time, query in zip(group.time, group["query"], strict=True)
                ]
                old = [earlier.titles.get(earlier.labels.get((student, key), "")) for key in keys]
                label, kept = (
                    secrets.token_hex(6),
                    max(old, key=lambda name: (old.count(name), bool(name)), default=None),
                )
                decide(connection, course.id, Kind.TASK, [(who, key, label) for key in keys])
                decide(
                    connection,
                    course.id,
                    Kind.TASK_TITLE,
                    [(who, label, (title or "").strip()[:200] or kept)],
                )
                title = None

    def rate(self, student: str, assignment: str, level: int | None) -> None:
        """Give a log a planning level, or with None take the rating back. A log with no assignment has an empty one."""
        if level not in (None, 1, 2, 3, 4, 5):
            raise StudytrailError("A planning level is 1, 2, 3, 4 or 5.")
        self._decide(Kind.RATING, assignment, level, student)

    def score_tree(self, student: str, assignment: str, score: int | None) -> None:
        """How well a log's tree matches what the student was doing, from 0 to 3."""
        if score not in (None, 0, 1, 2, 3):
            raise StudytrailError("A tree's score is 0, 1, 2 or 3.")
        self._decide(Kind.TREE_SCORE, assignment, score, student)

    def choose_resource(self, resource: str, choice: str | None, student: str | None = None) -> None:
        """Pin or block a resource, for one student or the class. None takes the choice back."""
        if choice not in ("pin", "block", None):
            raise StudytrailError('Choose "pin" or "block".')
        self._decide(Kind.RESOURCE, resource, choice, student)

    def note_contact(self, student: str, note: str | None = "", day: dt.date | None = None) -> None:
        """Note that the teacher got in touch, today unless `day` says. A `note` of None takes that back."""
        with reading(self.store) as connection:
            course = courses.require(connection, self.name)
            analysed = results.last_analysis(connection, course)
            now = (
                results.load(connection, course.id, "support", student)[CONTACT_FIGURES]
                if analysed
                else pd.DataFrame()
            )
        figures = json.loads(now.iloc[0].to_json()) if len(now) else {}
        day = day or pd.Timestamp.now(course.timezone).date()
        self._decide(
            Kind.CONTACT,
            day.isoformat(),
            None if note is None else json.dumps({"note": note.strip(), **figures}),
            student,
        )

    def set_message(self, template: str | None) -> None:
        self._decide(Kind.MESSAGE, "", template or None)

    def replace_list(self, kind: str, rows: pd.DataFrame) -> None:
        """Make `rows`, in one of our formats, the course's whole list of that kind. It is saved as an upload."""
        with self._course() as (connection, course):
            uploads.remove_kind(connection, course.id, kind)
            courses.mark_changed(connection, course.id)
            if len(rows):
                [source] = from_bytes(f"{kind}, as edited", rows.to_csv(index=False).encode())
                number = uploads.next_batch(connection, course.id)
                upload = max(uploads.history(connection, course.id).upload, default=0) + 1
                uploads.add(
                    connection, course.id, upload, number, read(source, ReadOptions(timezone=course.timezone))
                )

    def _match(self, pairs: Iterable[tuple[str, str]], verdict: str) -> None:
        with self._course() as (connection, course):
            for pair in pairs:
                first, second = (students.whos_of(connection, course.id, student) for student in pair)
                if first == second:
                    raise StudytrailError("Choose two different students.")
                decide(
                    connection,
                    course.id,
                    Kind.MATCH,
                    _ordered((one, other, verdict) for one in first for other in second),
                )
            students.save_register(connection, course.id)


def _ordered(matches: Iterable[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """A pair has one decision, whichever of the two is named first."""
    return [(min(one, other), max(one, other), verdict) for one, other, verdict in matches]
