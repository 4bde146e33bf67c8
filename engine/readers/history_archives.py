"""A browser's export has passwords, bookmarks and mail beside its history. Only the history is read."""

import io
import re
from collections import Counter
from dataclasses import replace

from ..errors import BadFileError
from .files.decoding import opening_text
from .files.documents import TAKEOUT_ACTIVITY, document_kind
from .files.grids import read_grids
from .files.records import is_json
from .files.sources import Source
from .platforms.history import is_history_table
from .tables.history_signs import JSON_KEYS, is_history_text

_OPENING_BYTES = 256 * 1024


def histories_alone(sources: list[Source]) -> list[Source]:
    """The same files, less all that shares an archive with a history."""
    histories = {source for source in sources if source.in_archive and _is_history(source)}
    archives = {source.archive for source in histories}
    unread = {source for source in sources if source.archive in archives} - histories
    counts = Counter(source.archive for source in unread)
    return [
        replace(source, unread_beside=counts[source.archive]) if source in histories else source
        for source in sources
        if source not in unread
    ]


def _is_history(source: Source) -> bool:
    """Going by its opening, since every file of every archive is looked at."""
    try:
        if source.is_workbook:
            return any(map(is_history_table, read_grids(source)))
        # Without its zero bytes, UTF-16 spells the signs as any other character set does.
        signs = source.head(_OPENING_BYTES).replace(b"\0", b"")
        if b"://" not in signs and b"istory" not in signs:
            return False
        kind = document_kind(source)
        if kind not in (None, "html", "table"):
            return False
        opening = opening_text(source, _OPENING_BYTES).lstrip("\ufeff")
        if is_json(opening):
            return bool(JSON_KEYS.search(opening)) or _is_other_json_history(opening)
        if kind == "html":
            return bool(TAKEOUT_ACTIVITY.search(opening))
        return is_history_text(opening) or any(map(is_history_table, read_grids(_cut(source, opening))))
    except BadFileError:
        return False


def _is_other_json_history(opening: str) -> bool:
    # The kit's recordings and learning records may hold searches too.
    return not re.search(r'"(studytrail|actor)"\s*:', opening) and is_history_text(opening)


def _cut(source: Source, opening: str) -> Source:
    """A table's first lines, as a file."""
    lines = opening.rpartition("\n")[0] if len(source.head(_OPENING_BYTES + 1)) > _OPENING_BYTES else opening
    return Source(source.name, lambda: io.BytesIO((lines or opening).encode()))
