"""Saving an import in one transaction, and undoing it."""

from collections.abc import Sequence
from pathlib import Path

from ..editing.erasure import forget_quotations, quotable_searches
from ..errors import StudytrailError
from ..model.decisions.base import Decision
from ..model.decisions.lists import ListEdit
from ..model.decisions.privacy import Access
from ..model.decisions.settings import TimeZone
from ..model.files import ParsedFile
from ..store import clocks, courses, decisions, overlays, results, settling, students, uploads
from ..store.connection import Connection, writing
from ..text.wording import listed
from .context import ImportContext, context_in
from .plans import plan
from .receipts import Receipt


def save(
    store: Path,
    read_in: ImportContext,
    files: Sequence[ParsedFile],
    *,
    simulated: bool = False,
    teacher: str | None = None,
) -> Receipt:
    """Files that were `read_in` a course. A `teacher` must be one of its own, and is the first of a new one."""
    # A file that is read again, with narrower dates or fewer sites, must leave nothing of its first reading.
    replaces = any(_is_read_again(file, read_in) for file in files)
    with writing(store, scrub=replaces, keep_replaced=True) as connection:
        course = courses.find(connection, read_in.name) or _start_course(
            connection, read_in, simulated, teacher
        )
        overlays.require_teacher(connection, course.id, teacher)
        if course.simulated != simulated:
            raise StudytrailError("The simulated course takes no uploads. Choose another course name.")
        zone = read_in.chosen_zone or course.timezone
        planned = plan(context_in(connection, course.name).in_zone(zone), files)
        searches = quotable_searches(connection, course.id) if replaces else None
        batch = _next_batch(connection, course.id)
        if zone != course.timezone:
            chosen = TimeZone(zone, batch if planned.additions else None)
            settling.decide(connection, course.id, [(chosen, None)], teacher)
            planned.receipt.lines.append(
                f"The time zone was {course.timezone}. Earlier uploads' times that name none are now in {zone}."
            )
            if len(fixed := clocks.in_own_zones(connection, course.id)):
                planned.receipt.lines.append(
                    f"These keep the zone that they were read in, until you say otherwise in Course settings: "
                    f"{listed(fixed.file)}."
                )
        for number, file in planned.additions.items():
            uploads.remove(connection, course.id, number)
            uploads.add(connection, course.id, number, batch, file)
        if any(file.options.course_zone != zone for file in planned.additions.values()):
            # The course's zone was changed while these were being read.
            clocks.set_zone(connection, course.id, zone)
        if searches is not None:
            forget_quotations(connection, course.id, searches)
            results.discard(connection, course.id)
        if planned.additions:
            students.save_register(connection, course.id, planned.register)
        return planned.receipt


def _next_batch(connection: Connection, course: int) -> int:
    """Not one that a choice of zone still names, or undoing this import would take that back."""
    named = [made.decision.batch or 0 for made in decisions.load(connection, course, TimeZone)]
    return max(uploads.next_batch(connection, course), max(named, default=0) + 1)


def _start_course(
    connection: Connection, context: ImportContext, simulated: bool, teacher: str | None
) -> courses.CourseRecord:
    course = courses.create(connection, context.name, context.usual.course_zone, simulated=simulated)
    if teacher:
        settling.decide(connection, course.id, [(Access(teacher, is_teacher=True), None)], teacher)
    return course


def _is_read_again(file: ParsedFile, context: ImportContext) -> bool:
    earlier = context.same_file(file.digest, file.options)
    return earlier is not None and earlier.options != file.options


def undo(store: Path, course_name: str, upload: int | None = None, teacher: str | None = None) -> list[str]:
    """Take out one upload, or all files of the latest import, and give their names. Nothing of them stays.

    Where a list was edited after the latest import, it is that edit which is undone.
    """
    with writing(store, scrub=True, keep_replaced=True) as connection:
        course = courses.require(connection, course_name)
        overlays.require_teacher(connection, course.id, teacher)
        history = uploads.history(connection, course.id)
        edits = decisions.load(connection, course.id, ListEdit)
        if upload is None and edits and not (history.imported_at > edits[-1].made_at).any():
            log = decisions.load(connection, course.id, Decision)
            settling.withdraw(
                connection, course.id, [made for made in log if made.change == edits[-1].change]
            )
            return [f"the last edit of the {edits[-1].decision.label}"]
        is_chosen = history.batch == history.batch.max() if upload is None else history.upload == upload
        if not is_chosen.any():
            which = "no uploads" if upload is None else f"no upload {upload}"
            raise StudytrailError(f'"{course.name}" has {which} to undo.')
        searches = quotable_searches(connection, course.id)
        for number in history.upload[is_chosen].tolist():
            uploads.remove(connection, course.id, number)
        forget_quotations(connection, course.id, searches)
        emptied = set(history.batch[is_chosen]) - set(history.batch[~is_chosen])
        zones = decisions.load(connection, course.id, TimeZone)
        settling.withdraw(connection, course.id, [made for made in zones if made.decision.batch in emptied])
        students.save_register(connection, course.id)
        results.discard(connection, course.id)
        return history.file[is_chosen].tolist()
