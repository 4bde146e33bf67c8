"""Moodle's logs. Descriptions are in English whatever the site's language, and hold the user's id."""

import zlib

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...model.options import ReadOptions
from ...people.register import LOOKS_LIKE_STAFF
from ...text.wording import counted
from ..tables.drafts import Draft
from ..tables.layouts import Found, Layout, Sheet
from ..values.columns import chosen, constant, per_value, rewritten
from .moodle_contexts import is_resource

_ACTOR = r"^(?:The u|U)ser (?:with (?:the )?id )?['\"]?(?P<id>-?\d+)"
_STAFF_ONLY = (
    r" (?:graded|viewed the (?:log report|grader report|grading table)|enrolled the user with|"
    r"(?:created|updated|deleted) (?:the '?\w+'? activity|section))"
)
_COLUMNS = {
    "time": "time|hora|zeit|heure|data/ora|tijd|fecha",
    "name": "user full name|nombre completo del usuario|vollständiger name|nom complet.*|nome completo.*"
    "|volledige naam.*",
    "affected": "affected user|usuario afectado|betroffene.*|utilisateur touché|usuário afetado|utente coinvolto",
    "context": "event context|contexto del? evento|contexto do evento|ereigniskontext"
    "|contexte de l.événement|contesto.*",
    "component": "componente?|komponente|composant",
    "event": "event name|nombre (del )?evento|nome do evento|ereignisname|nom de l.événement|evento",
    "description": "description|descripción|beschreibung|descrição|descrizione|beschrijving",
}


def _by_content(top: pd.DataFrame) -> tuple[int, Found] | None:
    """In any language the columns keep their order, and the descriptions give them away."""
    for at, cells in top.items():
        described = cells.str.contains(r"^The user with (?:the )?id ")
        if at > 0 and described.any():
            first = top.index[top[0].str.contains(r"\d:\d\d")].min()
            usual = {name: place for place, name in enumerate(_COLUMNS)} if at == 6 else {}
            return None if pd.isna(first) else (first - 1, usual | {"time": 0, "description": at})
    return None


def _translate(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    blank = constant("", sheet.cells.index)
    description = sheet.column("description")
    context = sheet.column("context")
    name = rewritten(sheet.column("name"), lambda names: names.mask(names == "-", ""))
    user = _reliable(rewritten(description, _actor_ids), name, sheet.column("affected"))
    acts_as_staff = per_value(description, lambda values: values.str.contains(_STAFF_ONLY))
    cells = {
        "time": sheet.column("time"),
        "name": name,
        "platform_id": user,
        "role": chosen(acts_as_staff, constant(LOOKS_LIKE_STAFF, blank.index), blank),
        "action": constant("view", blank.index),
        "text": sheet.column("event"),
        "resource": chosen(is_resource(sheet), context, blank),
    }
    draft = sheet.draft("activity", pd.DataFrame(cells, copy=False))
    # Times have only minutes, so the description is often all that tells two events apart.
    draft.extra["event"] = per_value(description, _checksums).to_numpy()
    nobody = per_value(user, lambda ids: ids.str.fullmatch(r"0|-\d+")) | ((user == "") & (name == ""))
    # "Ann as Bob" is a teacher logged in as a student.
    nobody |= per_value(name, lambda names: names.str.fullmatch(r"(?i)\S+ .+ as \S+ .+|guest user"))
    if nobody.any():
        draft.skip(nobody)
        draft.notes.append(
            f"Left out: {counted(nobody.sum(), 'event')} of the system, guests, or staff logged in as a student."
        )
    return [draft]


def _checksums(descriptions: pd.Series) -> pd.Series:
    as_bytes = pa.array(descriptions).cast(pa.large_binary()).to_pylist()
    return pd.Series(np.fromiter(map(zlib.crc32, as_bytes), np.int64, len(as_bytes)), descriptions.index)


def _actor_ids(descriptions: pd.Series) -> pd.Series:
    found = pc.struct_field(pc.extract_regex(pa.array(descriptions), _ACTOR), "id")
    return pd.Series(found, dtype="str").set_axis(descriptions.index)


def _reliable(user: pd.Series, name: pd.Series, affected: pd.Series) -> pd.Series:
    """Where an event affects somebody, its description may start with them. The id must then be seen elsewhere."""
    affects = per_value(affected, lambda names: ~names.isin(["", "-"])) & (name != "")
    if not affects.any():
        return user
    pair = pd.Series(
        user.cat.codes.to_numpy(np.int64) * len(name.cat.categories) + name.cat.codes, user.index
    )
    has_own_id = name.cat.codes.isin(name.cat.codes[~affects & (user != "")].unique())
    is_taken = user.cat.codes.isin(user.cat.codes[~affects].unique())
    doubtful = affects & ~pair.isin(pair[~affects].unique()) & (has_own_id | is_taken)
    return chosen(doubtful, constant("", user.index), user)


LOG = Layout("a Moodle log", _COLUMNS, ("time", "event|context", "name|description"), _translate, "Moodle")
LOG_BY_CONTENT = Layout(
    LOG.name,
    _COLUMNS,
    ("time", "description"),
    _translate,
    "Moodle",
    "the user with .*",
    by_content=_by_content,
)
