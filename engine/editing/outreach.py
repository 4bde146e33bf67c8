"""Noting contacts, and choosing what students are sent."""

import datetime as dt
import json
from typing import Any

import pandas as pd

from ..analyses.help.tables import SUPPORT
from ..errors import StudytrailError
from ..model.decisions.outreach import Contact, MessageTemplate, ResourceChoice
from ..store import courses, decisions, results, settling
from ..store.connection import Connection
from .changes import Changes

_FIGURES = ["flagged", "active_days", "missed", "average"]


class OutreachChanges(Changes):
    def choose_resource(self, resource: str, choice: str | None, student: str | None = None) -> None:
        """Pin or block a resource, for one student or the class. None takes the choice back."""
        if choice not in ("pin", "block", None):
            raise StudytrailError('Choose "pin" or "block".')
        self._decide(ResourceChoice(resource, choice), student=student)

    def note_contact(self, student: str, note: str | None = "", day: dt.date | None = None) -> None:
        """Note that the teacher got in touch, today unless `day` says. A `note` of None takes that day's back."""
        with self._course() as (connection, course):
            courses.whos_of(connection, course.id, student)
            when = f"{day or pd.Timestamp.now(course.timezone):%Y-%m-%d}"
            log = decisions.load(connection, course.id, Contact)
            that_day = [made for made in log if made.student == student and made.decision.day == when]
            if note is None:
                settling.withdraw(connection, course.id, that_day)
                return
            note = note.strip()
            # A second click sends the same note again, or the emptied form.
            if any(note in ("", made.decision.note) for made in that_day):
                return
            contact = Contact(when, note, **_figures_now(connection, course, student))
            self._record(connection, course, [(contact, student)])

    def set_message(self, template: str | None) -> None:
        self._decide(MessageTemplate(template or ""))


def _figures_now(connection: Connection, course: courses.CourseRecord, student: str) -> dict[str, Any]:
    if results.last_analysis(connection, course) is None:
        return {}
    rows = results.load(connection, course.id, SUPPORT, student)[_FIGURES]
    return json.loads(rows.iloc[0].to_json()) if len(rows) else {}
