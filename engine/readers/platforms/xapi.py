"""xAPI statements."""

import pandas as pd

from ...model.options import ReadOptions
from ..files.records import RecordLayout
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet
from ..tables.wide import essay_answers
from ..values.numbers import parse_numbers
from .events import event_drafts

_PARENT = "context.contextActivities.parent"


def _translate(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    verb = sheet.text("verb").str.extract(r"([^/#]*)$")[0].str.lower()
    voided = sheet.text("id").isin(sheet.text("resource")[verb == "voided"]) | (verb == "voided")
    thing = sheet.text("type")
    parent = sheet.text("parent")
    title = sheet.text("title").where(lambda titles: titles != "", sheet.text("resource"))
    is_question = ((verb == "answered") | thing.str.endswith("cmi.interaction")) & (parent != "")
    raw = sheet.text("raw")
    scaled = parse_numbers(sheet.text("scaled")) * 100
    is_scaled = (raw == "") & scaled.notna()
    events = pd.DataFrame(
        {
            "platform": sheet.text("platform").str.rstrip("/").where(lambda sites: sites != "", "xAPI"),
            "email": sheet.text("email").str.removeprefix("mailto:"),
            "verb": verb,
            "query": sheet.text("response")
            .where(lambda typed: typed != "", sheet.text("title"))
            .where(verb == "searched", ""),
            "is_video": thing.str.endswith("video"),
            "assessment": parent.where(
                is_question | (thing.str.endswith("/attempt") & (parent != "")), title
            ),
            "item": title.where(is_question, ""),
            "score": raw.mask(is_scaled, scaled.round(6).astype("str")),
            "max_score": sheet.text("max_score").mask(is_scaled, "100"),
            "response": sheet.text("response").where(is_question, "").groupby(title).transform(essay_answers),
            "seconds": _seconds(sheet.text("duration")),
        }
    )
    return event_drafts(sheet, events, voided | (sheet.text("actor_type") == "Group"), "voided or by a group")


def _seconds(durations: pd.Series) -> pd.Series:
    """ISO 8601 durations, such as PT1M30.5S."""
    parts = durations.str.extract(r"^P(?:([\d.]+)D)?T?(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?$").fillna("")
    return (parts.apply(parse_numbers) * [86_400, 3600, 60, 1]).sum(axis=1, min_count=1).astype("str")


STATEMENTS = RecordLayout(
    Layout("xAPI statements", {}, (), _translate),
    {
        "id": "id",
        "actor_type": "actor.objectType",
        "platform": "actor.account.homePage",
        "platform_id": "actor.account.name|actor.openid|actor.mbox_sha1sum",
        "email": "actor.mbox",
        "name": "actor.name",
        "verb": "verb.id",
        "time": "timestamp|stored",
        "resource": "object.id",
        "title": "object.definition.name.*",
        "type": "object.definition.type|object.objectType",
        "parent": f"{_PARENT}.definition.name.*|{_PARENT}.id",
        "raw": "result.score.raw",
        "scaled": "result.score.scaled",
        "max_score": "result.score.max",
        "response": "result.response",
        "duration": "result.duration",
    },
    ("verb", "platform_id|email|actor_type"),
)
