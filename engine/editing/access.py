"""Choosing who may open a course on a shared dashboard."""

import re
from collections.abc import Iterable

from ..errors import StudytrailError
from ..model.decisions.privacy import Access
from ..store import decisions, overlays
from .changes import Changes

_ADDRESS = re.compile(r'[^\s@,;:<>()"]+@[^\s@,;:<>()"]+')


class AccessChanges(Changes):
    def set_teachers(self, emails: Iterable[str]) -> None:
        """Who may open the course on a shared dashboard."""
        wanted = _addresses(emails)
        with self._course() as (connection, course):
            listed = overlays.teachers(connection, course.id)
            self._record(connection, course, _entries(wanted - listed, listed - wanted))

    def change_teachers(self, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
        """Let some in and shut others out, whatever else has happened to the list."""
        added = _addresses(add)
        removed = frozenset(email.strip().lower() for email in remove)
        with self._course() as (connection, course):
            listed = overlays.teachers(connection, course.id)
            if unknown := sorted(removed - listed - added):
                raise StudytrailError(f'"{unknown[0]}" is not one of this course\'s teachers.')
            self._record(connection, course, _entries(added - listed - removed, removed & listed))


def _addresses(emails: Iterable[str]) -> frozenset[str]:
    addresses = frozenset(email.strip().lower() for email in emails)
    for address in sorted(addresses):
        if not _ADDRESS.fullmatch(address):
            raise StudytrailError(f'"{address}" is not an email address.')
    return addresses


def _entries(added: frozenset[str], removed: frozenset[str]) -> list[decisions.Entry]:
    return [(Access(email, is_teacher=email in added), None) for email in sorted(added | removed)]
