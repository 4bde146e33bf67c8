"""Taking a student, or searches of theirs, out of everything that an open store holds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import pandas as pd

from ..model.decisions.base import Decision
from ..model.decisions.log import Made
from ..model.decisions.outreach import Contact
from ..model.decisions.people import Match
from ..model.decisions.privacy import Erasure, FirstErasures, RemovedSearch
from ..model.decisions.tasks import TaskGrouping, TaskTitle, search_keys
from ..people.anchors import anchor_of, blinded_in
from ..privacy.erased import Erased
from ..privacy.removal import goes_with_removed, shares_words, without_phrases
from ..store import courses, decisions, erasing, histories, results, students, uploads
from ..store.connection import Connection


def erase(
    connection: Connection,
    course: courses.CourseRecord,
    whos: list[str],
    erasures: Sequence[Erasure | FirstErasures],
) -> None:
    """Delete the rows of `whos` and what was decided about them, and take their names out of everyone's text."""
    _delete_decisions(connection, course, whos)
    erasing.delete_person(connection, course.id, whos)
    erased = Erased(erasures, course.key)
    if erased.has_spellings:
        _follow_rewritten_searches(connection, course, erased)
        erasing.rewrite_text(connection, course.id, erased.rewritten)
        for made in decisions.load(connection, course.id, Decision):
            decisions.redact(connection, course.id, made, made.decision.with_text(erased.rewritten))
    students.save_register(connection, course.id)
    results.discard(connection, course.id)


def _follow_rewritten_searches(connection: Connection, course: courses.CourseRecord, erased: Erased) -> None:
    """A task's correction knows a search by its words, and a classmate's may be about to lose a name."""
    log: list[Made[TaskGrouping | TaskTitle]] = [
        *decisions.load(connection, course.id, TaskGrouping),
        *decisions.load(connection, course.id, TaskTitle),
    ]
    members = students.members(connection, course.id)
    corrected = members.student.isin({student for made in log for student in made.students})
    before = uploads.timed_searches(connection, course.id, members.who[corrected].tolist())
    after = before.assign(query=before["query"].map(erased.rewritten))
    new_keys: dict[str, str] = {}
    for old, new in zip(
        search_keys(before, course.timezone), search_keys(after, course.timezone), strict=True
    ):
        new_keys.update(zip(old, new, strict=True))
    for made in log:
        keys = tuple(new_keys.get(key, key) for key in made.decision.searches)
        decisions.redact(connection, course.id, made, replace(made.decision, searches=keys))


def undone_aliases(connection: Connection, course: courses.CourseRecord, student: str) -> list[str]:
    """Blinded: the descriptions that the teacher merged with a student, and whose uploads were undone since."""
    verdicts = {}
    for made in decisions.load(connection, course.id, Match):
        for one, other in product(made.decision.first, made.decision.second):
            verdicts[one, other] = verdicts[other, one] = made.decision.is_same
    index = decisions.anchor_index(connection, course.id)
    return sorted(
        {
            blinded_in(other)
            for (one, other), is_same in verdicts.items()
            if is_same and index.students([one]) == [student] and not index.whos([other])
        }
    )


def _delete_decisions(connection: Connection, course: courses.CourseRecord, whos: list[str]) -> None:
    members = students.members(connection, course.id)
    erased = set(members.student[members.who.isin(whos)])
    anchors = [anchor_of(who, course.key) for who in whos]
    index = decisions.anchor_index(connection, course.id)
    theirs = []
    for made in decisions.load(connection, course.id, Decision):
        if isinstance(made.decision, Match):
            rest = made.decision.without(anchors)
            # After a split, it may still speak of two others.
            if rest == made.decision or (index.whos(rest.first) and index.whos(rest.second)):
                decisions.redact(connection, course.id, made, rest)
            else:
                theirs.append(made)
            continue
        is_theirs = not erased.isdisjoint(index.students(made.anchors)[:1])
        # After a split, a removed search must still stay out of the other student's uploads.
        is_needed = isinstance(made.decision, RemovedSearch) and not erased.issuperset(made.students)
        if is_theirs and not is_needed:
            theirs.append(made)
    decisions.delete(connection, course.id, theirs)
    decisions.drop_anchors(connection, course.id, anchors)


def remove_searches(
    connection: Connection, course: courses.CourseRecord, student: str, digests: set[str]
) -> bool:
    """False if the student had none of them."""
    whos = courses.whos_of(connection, course.id, student)
    before = uploads.searches(connection, course.id, whos)
    rows = uploads.activity_rows(connection, course.id, whos).assign(student=student)
    gone = goes_with_removed(rows, rows.student, course.key, {(student, digest) for digest in digests})
    uploads.remove_activity_rows(connection, rows.rowid[gone].tolist())
    forget_quotations(connection, course.id, before, is_private=True)
    results.discard(connection, course.id)
    courses.mark_changed(connection, course.id)
    return bool(gone.any())


def quotable_searches(connection: Connection, course: int) -> pd.DataFrame:
    """For `forget_quotations`: the searches in browser histories, of students whom the teacher has written about.

    Any other log was made to be handed in, so the teacher's words about it outlast its undoing.
    """
    written = [*decisions.load(connection, course, TaskTitle), *decisions.load(connection, course, Contact)]
    about = {student for made in written for student in made.students}
    members = students.members(connection, course)
    return uploads.searches(
        connection,
        course,
        members.who[members.student.isin(about)].tolist(),
        histories.numbers(connection, course),
    )


def forget_quotations(
    connection: Connection, course: int, before: pd.DataFrame, *, is_private: bool = False
) -> None:
    """The teacher's titles and notes lose the words of the searches that were there `before`, and now are not.

    Of a search that `is_private` any telling word goes. Of one that was only undone, a word alone is the teacher's own.
    It must run before the class list is worked out again, while the searches' students are still on it.
    """
    titles = decisions.load(connection, course, TaskTitle)
    contacts = decisions.load(connection, course, Contact)
    for student, own in before.groupby("student"):
        left = set(uploads.searches(connection, course, own.who.unique().tolist()).text)
        gone = set(own.text) - left
        if not is_private:
            gone = {search for search in gone if len(search.split()) > 1}
        for made in titles:
            title = made.decision.title or ""
            if student not in made.students:
                continue
            if without_phrases(title, gone) != title or (is_private and shares_words(title, gone, left)):
                decisions.delete(connection, course, [made])
        for contact in contacts:
            if contact.student == student:
                note = without_phrases(contact.decision.note, gone)
                decisions.redact(connection, course, contact, replace(contact.decision, note=note))
