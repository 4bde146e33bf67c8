"""Who each row of a draft is about."""

import re

import numpy as np
import pandas as pd

from ...errors import UnansweredError, UnusableFileError
from ...model.options import ReadOptions
from ...people.identifiers import Identifiers, name_words
from ...people.names import first_name_first
from ...text.wording import listed
from ..values.columns import constant, distinct, per_value, rewritten
from .drafts import Draft

IDENTITY = ("student", "login", "platform_id", "email", "name", "first_name", "last_name")

_NOT_A_STUDENT = (
    r"(?i)((overall|class|group|course|grand|sub) ?)?(totals?|averages?|avg|mean|median|sum|max(imum)?"
    r"|min(imum)?|count|std\.? ?dev\.?|standard deviation)( (score|mark|grade|points)s?)?:?"
    r"|promedio( general| del grupo)?|gesamtdurchschnitt|moyenne( globale)?|média( geral)?|media( generale)?"
    r"|points possible|out of|student, test|test student|.*_previewuser"
)
_NO_VALUE = r"[-`.?*]+|NA|(?i:#?n/a|null|anonymous)"


def identify(draft: Draft, options: ReadOptions) -> pd.Series:
    """Each row's `who`. Rows that are about nobody are rejected, and totals are skipped."""
    columns = {
        name: rewritten(draft.column(name), _as_identifier) for name in IDENTITY if name in draft.cells
    }
    columns = {name: column for name, column in columns.items() if (column != "").any()}
    if not columns:
        if draft.whole_class:
            raise UnusableFileError(
                f"{draft.name} does not say who gave each answer, so it cannot be joined to students. "
                "Collect names or email addresses, and export it again."
            )
        if options.student is None:
            raise UnansweredError(
                f"{draft.name} names no student. Whose file is it?", "student", "--student ID"
            )
        return constant(Identifiers(options.student).who, draft.cells.index)
    _skip_totals(draft, columns)
    named_by = next(iter(columns))
    if "platform" in draft.cells:
        columns["platform"] = draft.column("platform")
    person = _combined([column.array.codes for column in columns.values()])
    first_rows = np.flatnonzero(np.diff(np.maximum.accumulate(person), prepend=-1))
    seen = pd.DataFrame(columns).loc[first_rows].astype("str").to_dict("records")
    people = [_identifiers(cells, draft.platform) for cells in seen]
    draft.reject(np.array([not one.label for one in people])[person], named_by, "no student. Fill it in.")
    codes, whos = pd.factorize(pd.Series([one.who for one in people], dtype="str"))
    return pd.Series(pd.Categorical.from_codes(codes[person], whos))


def _as_identifier(values: pd.Series) -> pd.Series:
    """Programs that take a column of ids for numbers write 429 as 429.0."""
    values = values.mask(values.str.fullmatch(_NO_VALUE), "")
    return values.mask(values.str.fullmatch(r"\d+[.,]0+"), values.str.replace(r"[.,]0+$", "", regex=True))


def _combined(codes: list[np.ndarray]) -> np.ndarray:
    """A number for each distinct combination, counting from 0 in the order in which they appear."""
    combined = np.zeros(len(codes[0]), np.int64)
    size = 1
    for column in codes:
        kinds = int(column.max(initial=0)) + 1
        if size * kinds > 2**62:
            combined, _ = pd.factorize(combined)
            size = len(combined)
        if kinds > 1:
            combined = combined * kinds + column
            size *= kinds
    return pd.factorize(combined)[0]


def _identifiers(cells: dict[str, str], platform: str) -> Identifiers:
    first = cells.get("first_name", "")
    last = cells.get("last_name", "")
    name = cells.get("name", "")
    # In Spanish and French, the heading for a whole name also serves for one half of it.
    if name and bool(first) != bool(last) and (first or last) not in name:
        first = first or name
        last = last or name
        name = ""
    return Identifiers(
        cells.get("student", ""),
        cells.get("login", ""),
        cells.get("platform", platform),
        cells.get("platform_id", ""),
        cells.get("email", "").lower(),
        first_name_first(name or f"{first} {last}"),
    )


def _skip_totals(draft: Draft, columns: dict[str, pd.Series]) -> None:
    labelled = {
        name: per_value(column, lambda values: values.str.fullmatch(_NOT_A_STUDENT)).to_numpy(bool)
        for name, column in columns.items()
    }
    if not any(rows.any() for rows in labelled.values()):
        return
    # A student called Max or Min has an id or a surname too; a row of totals has only its label.
    total = np.logical_and.reduce([labelled[name] | (column == "") for name, column in columns.items()])
    labels: set[str] = set()
    for name, column in columns.items():
        surely = per_value(column, lambda values: values.str.contains(r"(?i)\btest\b|_previewuser"))
        is_name = per_value(column, lambda values: values.str.fullmatch("(?i)max|min|sum"))
        rows = labelled[name] & ((total & ~(is_name & _looks_like_names(column))) | surely)
        labels |= set(column[rows])
        draft.skip(rows)
    if labels:
        draft.notes.append(f"Left out, as not students: {listed(sorted(labels))}.")


def _looks_like_names(column: pd.Series) -> bool:
    """Whether students go by one word here, so that "Max" is more likely a child than a maximum."""
    values = distinct(column)
    others = values[(values != "") & ~values.str.fullmatch(_NOT_A_STUDENT)]
    return bool(others.str.isalpha().all()) and len(values) - len(others) < 3


def names_among(titles: pd.Series, names: pd.Series) -> pd.Series:
    """Which titles are one of these people's names, alone or beside a label, as in "User: Ada Ash"."""
    # One word may as well be a topic, such as Newton.
    known = {frozenset(words) for words in map(name_words, names.unique()) if len(words) > 1}
    whole = set(names.unique()) - {"", "-"}

    def is_a_name(title: str) -> bool:
        parts = [part.strip() for part in re.split(r"[:：|]| [-–] ", title)]
        unspaced = len(parts) > 1 and parts[-1] in whole and not parts[-1].isascii()
        return unspaced or any(frozenset(name_words(part)) in known for part in parts)

    return titles.isin([title for title in titles.unique() if is_a_name(title)])


def people_of(draft: Draft, who: pd.Series, rows: pd.DataFrame) -> pd.DataFrame:
    """One row for each person: their `who`, and what the file says of their place in the course."""
    people = pd.DataFrame({"who": who, "section": draft.column("section"), "role": draft.column("role")})
    if draft.kind == "roster":
        _reject_shared_ids(draft, who)
        people = people.join(rows[["has_left", "left_on"]])
    if draft.kind != "roster":
        codes = [people[name].array.codes for name in ("who", "section", "role")]
        people = people[draft.kept & ~pd.Series(np.where(draft.kept, _combined(codes), -1)).duplicated()]
    else:
        people = people[draft.kept].drop_duplicates()
    people = people.astype(dict.fromkeys(("who", "section", "role"), "str")).replace({"": None})
    _note_shared_ids(draft, people.who)
    return people.assign(on_roster=draft.kind == "roster")


def _reject_shared_ids(draft: Draft, who: pd.Series) -> None:
    names = who.astype("str").map(lambda text: name_words(Identifiers.of(text).name))
    ids = draft.column("student").astype("str")
    named = (ids != "") & (names != ())
    earliest_name = ids.map(dict(zip(ids[named][::-1], names[named][::-1], strict=True)))
    draft.reject(
        named & (names != earliest_name), "student", "an earlier row gives this id another name. Correct one."
    )


def _note_shared_ids(draft: Draft, whos: pd.Series) -> None:
    holders: dict[str, set[str]] = {}
    for ids in map(Identifiers.of, whos.unique()):
        key = ids.platform_id or ids.student or ids.email
        if ids.name and key:
            holders.setdefault(key, set()).add(ids.name)
    shared = [
        f"{key} ({listed(sorted(names), 3)})"
        for key, names in holders.items()
        if len(set(map(name_words, names))) > 1
    ]
    if shared:
        draft.notes.append(
            f"One id has several names. Unless they are spellings of one, they are kept apart: {listed(shared)}."
        )
