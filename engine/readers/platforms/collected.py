"""The files that the student kit's extension and recorder save."""

import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

import pandas as pd

from ...errors import UnusableFileError
from ...text.wording import listed
from ..files.records import as_text, read_records
from ..files.sources import Source
from ..files.submissions import named_in, submitter
from ..tables.drafts import Draft

_COLUMNS = ("student", "time", "action", "text", "url", "title", "seconds", "status")
# Of a larger project, a snapshot shows the files that changed last.
_SHOWN_CHARACTERS = 60_000
_KIT_NAME = re.compile(r"studytrail-(searches|snapshots)( ?\(\d+\))?")


def is_collected(source: Source) -> bool:
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"studytrail"', source.head(40)))


def bundled_submissions(sources: list[Source]) -> list[Source]:
    """An archive's kit files as companions of one source. What else students handed in with them is not data."""
    by_archive: dict[str, list[Source]] = {}
    for source in sources:
        if source.in_archive and is_collected(source):
            by_archive.setdefault(source.name.partition("/")[0], []).append(source)
    inside = {source for some in by_archive.values() for source in some}
    others = [source for source in sources if source not in inside]
    handed_in = {
        source for source in others if source.name.partition("/")[0] in by_archive and submitter(source.name)
    }
    return [source for source in others if source not in handed_in] + [
        replace(
            some[0],
            name=archive,
            companions=(
                *some,
                *(one for one in others if one in handed_in and one.name.startswith(f"{archive}/")),
            ),
        )
        for archive, some in by_archive.items()
    ]


def collected_draft(source: Source) -> Draft:
    tables = []
    unnamed = []
    others = []
    for file in source.companions or (source,):
        if not is_collected(file):
            others.append(PurePosixPath(file.name).name)
            continue
        rows = _rows(read_records(file))
        # The platform knows who handed a file in better than the file does.
        if who := submitter(file.name):
            rows = rows.drop(columns="student").assign(**who)
        elif source.companions and not (rows.student != "").any():
            rows["student"] = named_in(_KIT_NAME.sub("_", file.name)).get("student", "")
            if (rows.student == "").all():
                unnamed.append(file.name)
        tables.append(rows)
    if unnamed and len(unnamed) < len(tables):
        raise UnusableFileError(
            f"Nothing says whose these are: {listed(unnamed)}. Put each in a folder named for its student."
        )
    # A student may hand in two saves of one recording. The later has the longer reading time.
    every = pd.concat(tables, ignore_index=True).fillna("")
    every = every.iloc[pd.to_numeric(every.seconds, errors="coerce").fillna(0).argsort(kind="stable")]
    every = every.drop_duplicates(every.columns.difference(["seconds", "title"]), keep="last").sort_index()
    notes = [f"Left out, as not from the student kit: {listed(others)}."] if others else []
    return Draft(
        "activity", source.name, every.set_axis(every.index + 1), "the student kit's recordings", notes=notes
    )


def _rows(records: list[Any]) -> pd.DataFrame:
    rows = []
    project: dict[str, str] = {}
    for entry in records:
        record = entry if isinstance(entry, dict) else {}
        changed = record.get("changed")
        present = record.get("files")
        if isinstance(changed, dict) and isinstance(present, dict):
            unchanged = {
                name: code for name, code in project.items() if name in present and name not in changed
            }
            project = {name: as_text(code) for name, code in changed.items()} | unchanged
            record = record | {"text": _listing(project)}
        rows.append([as_text(record.get(name)) for name in _COLUMNS])
    return pd.DataFrame(rows, columns=list(_COLUMNS), dtype="str")


def _listing(project: dict[str, str]) -> str:
    shown = {}
    room = _SHOWN_CHARACTERS
    for name, code in project.items():
        if room > 0:
            shown[name] = code[:room]
            room -= len(code) + len(name)
    return "\n".join(
        f"── {name} ──\n{code}" if len(project) > 1 else code for name, code in sorted(shown.items())
    )
