"""Caliper events, 1.0 to 1.2. Anything may be given in full or as its IRI."""

import pandas as pd

from ...model.options import ReadOptions
from ..files.records import RecordLayout
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet
from .events import event_drafts

_CANVAS = "actor.extensions.*"


def _translate(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    # The actor of a grade is the marker; the student is the one whose attempt it is.
    is_grade = sheet.text("assignee") != ""
    is_question = sheet.text("assessment_type").str.endswith("AssessmentItem") & (sheet.text("parent") != "")
    person = {name: sheet.text(name).mask(is_grade, "") for name in ("name", "student", "login", "role")}
    events = pd.DataFrame(
        {
            **person,
            "platform": "Caliper",
            "platform_id": sheet.text("assignee").where(is_grade, sheet.text("platform_id")),
            "verb": sheet.text("verb").str.extract(r"([^/#]*)$")[0],
            "query": sheet.text("query"),
            "is_video": sheet.text("type").str.endswith("VideoObject"),
            "assessment": sheet.text("parent").where(is_question, sheet.text("assessment")),
            "item": sheet.text("assessment").where(is_question, ""),
            "is_only_a_mark": is_grade,
            **{name: sheet.text(name) for name in ("score", "max_score", "attempt")},
        }
    )
    is_software = sheet.text("actor_type").str.contains("SoftwareApplication|Organization") & ~is_grade
    return event_drafts(sheet, events, is_software, "by software")


EVENTS = RecordLayout(
    Layout("Caliper events", {}, (), _translate),
    {
        "id": "id",
        "actor_type": "actor.type|actor.@type",
        "platform_id": "actor.id|actor.@id|actor",
        "name": "actor.name",
        "student": f"{_CANVAS}.user_sis_id",
        "login": f"{_CANVAS}.user_login",
        "role": "membership.roles",
        "verb": "action",
        "time": "eventTime",
        "resource": "object.id|object.@id|object",
        "title": "object.name",
        "type": "object.type|object.@type",
        "query": "generated.query.searchTerms",
        "assignee": "object.assignee.id|object.assignee",
        "assessment": "object.assignable.name|object.assignable.id|object.assignable",
        "assessment_type": "object.assignable.type",
        "parent": "object.assignable.isPartOf.name|object.assignable.isPartOf.id|object.assignable.isPartOf",
        "attempt": "object.count",
        "score": "generated.scoreGiven|generated.resultScore|generated.totalScore",
        "max_score": "generated.maxScore|generated.maxResultScore",
    },
    ("verb", "time", "platform_id"),
    resolves_ids=True,
)
