"""Documents as rows: a resource's words, or students' essays."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

import pandas as pd

from ...errors import BadFileError, UnansweredError, UnusableFileError
from ...model.options import ReadOptions
from ...text.wording import listed
from ..files.documents import document_kind, read_document
from ..files.sources import Source
from ..files.submissions import named_in, phase_in, submitter
from ..tables.drafts import Draft

_DOCUMENT = re.compile(r"(?i).*\.(txt|md|docx?|pdf|html?)")


def bundled_essays(sources: list[Source], phase: str | None) -> list[Source]:
    """The same files, with the essays of each archive as companions of one source."""
    essays: dict[str, list[Source]] = {}
    for source in sources:
        if (
            source.in_archive
            and _DOCUMENT.fullmatch(source.name)
            and (phase or submitter(source.name) or phase_in(source.name))
            and not _is_report(source)
        ):
            essays.setdefault(source.name.partition("/")[0], []).append(source)
    bundles = {
        some[0]: replace(some[0], name=archive, companions=tuple(some), is_essays=True)
        for archive, some in essays.items()
    }
    inside = {source for some in essays.values() for source in some}
    return [bundles.get(source, source) for source in sources if source in bundles or source not in inside]


def _is_report(source: Source) -> bool:
    """The marks of a pre-test, saved as HTML, are named much as its essays are."""
    if submitter(source.name) or not source.name.lower().endswith((".html", ".htm")):
        return False
    try:
        return document_kind(source) == "table"
    except BadFileError:
        return False


def essay_draft(source: Source, options: ReadOptions) -> Draft:
    rows = []
    unread = []
    for file in source.companions or (source,):
        # Blackboard adds a note of its own about each attempt.
        if re.search(r"_attempt_[\d-]+\.txt$", file.name):
            continue
        phase = options.phase or phase_in(file.name)
        if phase is None:
            raise UnansweredError(
                f"{source.name} holds essays. Were they written before or after the teaching?",
                "phase",
                "--phase pre or --phase post",
            )
        try:
            who = (submitter(file.name) or named_in(file.name)) if source.companions else {}
            rows.append(
                who | {"phase": phase, "test": options.assessment or "", "text": read_document(file).text}
            )
        except UnusableFileError:
            _archive, _, inside = file.name.partition("/")
            unread.append(inside or file.name)
    if not rows:
        raise UnusableFileError(
            f"{source.name} has no essay whose text can be read. Scans need text recognition first."
        )
    table = pd.DataFrame(rows).fillna("")
    # A student who handed in several files wrote one essay.
    essays = table.groupby([name for name in table if name != "text"], as_index=False).text.agg("\n\n".join)
    notes = [f"No text could be read from: {listed(unread)}."] if unread else []
    return Draft("essays", source.name, essays.set_axis(essays.index + 1), "essays", notes=notes)


def resource_draft(source: Source) -> Draft:
    document = read_document(source)
    # yt-dlp puts the language, and the video's id, in a transcript's name.
    name = re.sub(r"\.[a-z]{2}(-\w+)?$", "", PurePosixPath(source.name).stem)
    url = document.url
    if video := re.search(r" ?\[(?P<id>[\w-]{11})\]$", name):
        name = name[: video.start()]
        url = f"https://www.youtube.com/watch?v={video['id']}"
    row = {
        "resource": name or source.name,
        "title": document.title or name,
        "url": url,
        "format": document.format,
        "text": document.text,
    }
    draft = Draft(
        "resources",
        source.name,
        pd.DataFrame([row], [1]),
        "a transcript" if document.format == "video" else "a resource's words",
    )
    draft.extra["is_document"] = pd.Series([True]).to_numpy()
    return draft


def is_prose(source: Source, opening: str) -> bool:
    """A text file of sentences, where another might be a table or an eye tracker's export."""
    letters = sum(map(str.isalpha, opening))
    separators = sum(map(opening.count, ",;\t|"))
    longest = max(map(len, opening.splitlines()), default=0)
    return (
        bool(_DOCUMENT.fullmatch(source.name))
        and letters > max(25 * separators, len(opening) * 0.6)
        and longest > 25
    )
