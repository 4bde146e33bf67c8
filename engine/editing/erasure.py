"""Taking a student, or searches of theirs, out of everything that an open store holds."""

import json

import pandas as pd

from ..privacy.erased import Erased
from ..privacy.removal import goes_with_removed, quotes, without_phrases
from ..store import erasing, results, students, uploads
from ..store.connection import Connection
from ..store.courses import CourseRecord
from ..store.decisions import Kind, decide, decided


def erase(connection: Connection, course: CourseRecord, whos: list[str], erasures: list[str]) -> None:
    """Delete the rows of `whos`, keep the encoded `erasures`, and take their names out of everyone's text."""
    erasing.delete_person(connection, course.id, whos)
    erased = Erased(erasures, course.key)
    if erased.has_spellings:
        erasing.rewrite_text(connection, course.id, erased.rewritten)
    decide(connection, course.id, Kind.ERASED, [("", erasure, "") for erasure in erasures])
    students.save_register(connection, course.id)
    results.discard(connection, course.id)


def remove_searches(connection: Connection, course: CourseRecord, student: str, digests: set[str]) -> bool:
    """Keeps the digests, so that later uploads skip these searches. False if the student had none of them."""
    whos = students.whos_of(connection, course.id, student)
    before = uploads.searches(connection, course.id, whos)
    rows = uploads.activity_rows(connection, course.id, whos).assign(student=student)
    gone = goes_with_removed(rows, rows.student, course.key, {(student, digest) for digest in digests})
    uploads.remove_activity_rows(connection, rows.rowid[gone].tolist())
    decide(connection, course.id, Kind.REMOVED_SEARCH, [(who, one, "") for who in whos for one in digests])
    forget_quotations(connection, course.id, before)
    results.discard(connection, course.id)
    return bool(gone.any())


def quotable_searches(connection: Connection, course: int) -> pd.DataFrame:
    """For `forget_quotations`: the searches of those students whom the teacher has written about."""
    written = pd.concat(decided(connection, course, kind) for kind in (Kind.TASK_TITLE, Kind.CONTACT))
    members = students.members(connection, course)
    return uploads.searches(connection, course, members.who[members.student.isin(written.student)].tolist())


def forget_quotations(connection: Connection, course: int, before: pd.DataFrame) -> None:
    """The teacher's titles and notes lose the words of the searches that were there `before`, and now are not."""
    titles = decided(connection, course, Kind.TASK_TITLE)
    notes = decided(connection, course, Kind.CONTACT)
    for student, own in before.groupby("student"):
        left = set(uploads.searches(connection, course, own.who.unique().tolist()).text)
        gone = set(own.text) - left
        if not gone:
            continue
        for who, label, title in titles.loc[titles.student == student, ["who", "subject", "value"]].values:
            if quotes(title, gone, left):
                decide(connection, course, Kind.TASK_TITLE, [(who, label, None)])
        for who, day, saved in notes.loc[notes.student == student, ["who", "subject", "value"]].values:
            contact = json.loads(saved)
            note = without_phrases(contact["note"], gone)
            if note != contact["note"]:
                decide(connection, course, Kind.CONTACT, [(who, day, json.dumps(contact | {"note": note}))])
