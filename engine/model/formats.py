"""Studytrail's own file formats. Every other layout is translated into one of these."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Field:
    """A column, and how its text is converted. A label is text whose letter case does not matter.

    `choices` maps each stored value to its spellings.
    """

    name: str
    holds: Literal["text", "label", "verbatim", "number", "whole", "time", "choice"] = "text"
    required: bool = False
    low: float = -math.inf
    high: float = math.inf
    choices: Mapping[str, str] = field(default_factory=dict)


# What people and programs write in a cell that has no number, time or choice.
NOTHING = r"(?i)[-–—.]*|#?n/?a|nan|nat|null|none"
ACTIONS = {
    "query": "query|search",
    "result": "result",
    "click": "click",
    "view": "view",
    "snapshot": "snapshot",
}
STATUSES = {
    "graded": "graded|marked",
    "missing": "missing|missed|absent|abs|not submitted|no submission|never submitted",
    "excused": "excused|ex|exempt(ed)?",
    "ungraded": "ungraded|not (yet )?(graded|marked)|(needs|requires) (grading|marking)|submitted|pending",
}
PHASES = {"pre": r"pre([- ]?test)?|before", "post": r"post([- ]?test)?|after"}
RESOURCE_FORMATS = {"text": "text|page|document|pdf", "video": "video", "image": "image|picture"}

FORMATS: dict[str, tuple[Field, ...]] = {
    "activity": (
        Field("time", "time", required=True),
        Field("action", "choice", required=True, choices=ACTIONS),
        Field("text", "verbatim"),
        Field("url"),
        Field("title"),
        Field("resource"),
        Field("seconds", "number", low=0, high=1e8),
        Field("count", "whole", low=0, high=1e6),
        Field("assignment", "label"),
        Field("status", "whole", low=-(2**31), high=2**32),
    ),
    "scores": (
        Field("assessment", "label", required=True),
        Field("score", "number", low=-1e9, high=1e9),
        Field("max_score", "number", low=0, high=1e9),
        Field("status", "choice", choices=STATUSES),
        Field("attempt", "whole", low=0, high=1e6),
        Field("item", "label"),
        Field("concept"),
        Field("response"),
        Field("test", "label"),
        Field("phase", "choice", choices=PHASES),
        Field("time", "time"),
        Field("due", "time"),
    ),
    "roster": (Field("left", "time"),),
    "resources": (
        Field("resource", required=True),
        Field("title"),
        Field("url"),
        Field("format", "choice", choices=RESOURCE_FORMATS),
        Field("concepts"),
        Field("text"),
    ),
    "concepts": (Field("concept", required=True), Field("group", "label"), Field("synonyms")),
    "assignments": (
        Field("assignment", "label", required=True),
        Field("start", "time", required=True),
        Field("end", "time"),
    ),
    "gaze": (
        Field("recording", required=True),
        Field("time_ms", "number", required=True, low=-1e15, high=1e15),
        Field("x", "number", low=-1e9, high=1e9),
        Field("y", "number", low=-1e9, high=1e9),
        Field("pupil", "number", low=-1e9, high=1e9),
        Field("pixels_per_degree", "number", low=1e-6, high=1e6),
        Field("stimulus"),
        Field("started", "time"),
    ),
    "gaze_events": (
        Field("recording", required=True),
        Field(
            "kind", "choice", required=True, choices={kind: kind for kind in ("fixation", "saccade", "blink")}
        ),
        *(Field(name, "number", required=True, low=-1e15, high=1e15) for name in ("start_ms", "end_ms")),
        *(Field(name, "number", low=-1e9, high=1e9) for name in ("x", "y")),
        Field("stimulus"),
    ),
    "recordings": (
        Field("recording", required=True),
        Field("tracker", "choice", choices={name: name for name in ("screen", "glasses", "webcam")}),
        Field("unit", "choice", choices={"pixel": "px|pixels?", "fraction": "fractions?"}),
        *(
            Field(name, "number", low=0, high=1e6)
            for name in ("accuracy", "rate_hz", "screen_width", "screen_height")
        ),
        Field("pixels_per_degree", "number", low=1e-6, high=1e6),
        Field("started", "time"),
    ),
    "areas": (
        Field("stimulus", required=True),
        Field("aoi", required=True),
        *(Field(name, "number", required=True, low=-1e6, high=1e6) for name in ("x0", "y0", "x1", "y1")),
        Field("word"),
        Field("correct", "choice", choices={"yes": "yes|y|true|1|x", "no": "no|n|false|0"}),
        Field("item"),
    ),
    "pictures": (Field("stimulus", required=True),),
    "essays": (
        Field("phase", "choice", required=True, choices=PHASES),
        Field("text", required=True),
        Field("test", "label"),
        Field("time", "time"),
    ),
    "ratings": (
        Field("level", "whole", required=True, low=1, high=5),
        Field("assignment", "label"),
        Field("rater", "label"),
    ),
}

KINDS_WITHOUT_STUDENTS = ("resources", "concepts", "assignments", "areas", "pictures")

# A browser history is converted like a format, and then cut down to activity.
HISTORY = (Field("time", "time", required=True), Field("url"), Field("title"), Field("transition"))

# A sitting ends after this long with nothing done. A result, click or snapshot belongs to a search within it.
SITTING_GAP_SECONDS = 30 * 60

# How the record of an upload says that it was a browser history.
HISTORY_LAYOUTS = ("a browser history", "Google's My Activity")
