"""The tables of what was opened, and for how long."""

from ...model.tables import (
    ASSIGNMENT,
    BIG_INTEGER,
    DAY,
    FLAG,
    INTEGER,
    NUMBER,
    STUDENT,
    TEXT,
    TIME,
    Column,
    Table,
)

_FORMAT = Column("format", TEXT, "`text`, `image` or `video`")

USE = Table(
    "use",
    STUDENT,
    ASSIGNMENT,
    Column("week", DAY, "The week's Monday"),
    _FORMAT,
    Column("channel", TEXT, "Where a video is hosted"),
    Column("opens", BIG_INTEGER, "Times that a resource was opened"),
    Column("seconds", NUMBER, "Time spent"),
    Column("estimated_seconds", NUMBER, "The part of that time that the log did not state"),
)

# Every listed or opened resource, the most used first.
LIBRARY = Table(
    "library",
    Column("resource", TEXT, "The resource's id, or else its address"),
    Column("title", TEXT, "Its title"),
    Column("url", TEXT, "Its address"),
    _FORMAT,
    Column("listed", FLAG, "Whether it is on the course's list"),
    Column("is_named", FLAG, "Whether the course's log names it"),
    Column("is_personal", FLAG, "Whether it bears a student's name"),
    Column("students", INTEGER, "Students who opened it"),
    Column("opens", BIG_INTEGER, "Times that it was opened"),
    Column("seconds", NUMBER, "Time spent on it"),
)

SITTINGS = Table(
    "sittings",
    STUDENT,
    Column("time", TIME, "When the sitting began"),
    Column("seconds", NUMBER, "Its length"),
)
