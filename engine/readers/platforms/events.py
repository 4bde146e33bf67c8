"""What xAPI and Caliper share: each record is somebody doing something, perhaps with a score."""

import pandas as pd

from ...errors import UnusableFileError
from ...text.wording import counted
from ..tables.drafts import Draft
from ..tables.layouts import Sheet
from ..tables.persons import IDENTITY, names_among

_PERSON_TYPE = r"(?i)(?:^|[/#:])(?:person|agent|user|(?:user[-_]?)?profile)$"
_PERSON_ADDRESS = r"^mailto:|/user/(?:profile|view)\.php|/(?:users?|profiles?)/[^/]+/?$"


def event_drafts(sheet: Sheet, worked_out: pd.DataFrame, unwanted: pd.Series, why: str) -> list[Draft]:
    """`worked_out` adds to, and overrules, the sheet's own columns."""
    events = sheet.known().astype("str").assign(**worked_out)
    if (events.time == "").all():
        raise UnusableFileError(
            f"{sheet.name} has no times, so nothing in it can be placed. Export it from the record store, "
            "which adds them."
        )
    notes = [f"Left out: {counted(unwanted.sum(), 'record')} {why}."] if unwanted.any() else []
    events = events[~unwanted & ~(events.id.duplicated() & (events.id != ""))]
    is_person = _is_about_a_person(events)
    events.loc[is_person, ["resource", "title"]] = ""
    # An account is one person, whatever name each record gives it.
    account = [events[name] for name in ("platform", "platform_id", "email") if name in events]
    events["name"] = events.name.where(events.name != "").groupby(account).transform("first")
    who = events.filter([*IDENTITY, "platform", "role", "time"])

    acts = events[~events.is_only_a_mark] if "is_only_a_mark" in events else events
    is_search = acts["query"] != ""
    activity = who.loc[acts.index].assign(
        action=is_search.map({True: "query", False: "view"}),
        text=acts["query"].where(is_search, acts.verb),
        resource=acts.resource.mask(is_search, ""),
        title=acts.title.mask(is_search, ""),
        url=acts.resource.where(acts.resource.str.match("https?://") & ~is_search, ""),
        **acts.filter(["seconds"]),
    )
    scored = events[events.score != ""]
    scores = who.loc[scored.index].join(
        scored.filter(["assessment", "item", "score", "max_score", "attempt", "response"])
    )
    videos = acts[acts.is_video].drop_duplicates("resource")[["resource", "title"]].assign(format="video")
    tables = {"activity": activity, "scores": scores, "resources": videos}
    drafts = [sheet.draft(kind, table, notes) for kind, table in tables.items() if len(table)]
    if not drafts:
        raise UnusableFileError(f"{sheet.name} has nothing that a student did. {' '.join(notes)}")
    return drafts


def _is_about_a_person(events: pd.DataFrame) -> pd.Series:
    """The object of an event may be somebody, or their profile. That is activity, but no resource."""
    is_person = (
        events.type.str.contains(_PERSON_TYPE)
        | events.resource.str.contains(_PERSON_ADDRESS)
        | (events.resource.isin(events.platform_id) & events.resource.str.contains(":"))
        | names_among(events.title, events.name)
    )
    # Another record may give the same object as a bare id.
    return is_person | events.resource.isin(events.resource[is_person & (events.resource != "")])
