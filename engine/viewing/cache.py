"""Reading one state of a course, with each query asked once."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from ..store.connection import is_busy, reading
from ..store.courses import CourseRecord

Loaded = TypeVar("Loaded")

_MOST_KEPT = 200


@dataclass(frozen=True)
class Host:
    """What a view needs of the program that shows it."""

    # Whoever is signed in, or None where nobody has to be.
    teacher: Callable[[], str | None] = lambda: None
    on_change: Callable[[], None] = lambda: None
    # Entered while someone else has the store.
    waiting: Callable[[], AbstractContextManager[object]] = nullcontext


@dataclass(frozen=True)
class CachedCourse:
    """Its tables are shared between visitors, so nobody changes them."""

    store: Path
    record: CourseRecord
    host: Host
    _kept: dict[object, Any] = field(default_factory=dict, repr=False, kw_only=True)

    def kept(self, key: object, work: Callable[[], Loaded]) -> Loaded:
        """The result of `work`, which is done once for this state of the course."""
        if key in self._kept:
            return self._kept[key]
        if len(self._kept) > _MOST_KEPT:
            self._kept.clear()
        value = self._kept[key] = work()
        return value

    def _read(self, query: Callable[..., Loaded], *arguments: object) -> Loaded:
        """`query(connection, course id, *arguments)`."""

        def work() -> Loaded:
            waiting = self.host.waiting() if is_busy(self.store) else nullcontext()
            with waiting, reading(self.store) as connection:
                return query(connection, self.record.id, *arguments)

        return self.kept((query, arguments), work)

    def _from_whole_class(
        self, student: str, query: Callable[..., pd.DataFrame], *arguments: object
    ) -> pd.DataFrame:
        rows = self._read(query, *arguments)
        places = self.kept((query, arguments, "places"), lambda: rows.groupby("student").indices)
        return rows.iloc[places.get(student, [])].reset_index(drop=True)
