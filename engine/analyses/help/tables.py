"""The tables of who is in the class, how active they are, and who needs help."""

from ...model.tables import (
    ASSIGNMENT,
    BIG_INTEGER,
    DAY,
    FLAG,
    HAS_LEFT,
    INTEGER,
    NUMBER,
    OPTIONAL_INTEGER,
    STUDENT,
    TEXT,
    Column,
    Table,
)

# Those whom the analysis saw.
STUDENTS = Table(
    "students",
    STUDENT,
    HAS_LEFT,
)

WEEKLY = Table(
    "weekly",
    STUDENT,
    ASSIGNMENT,
    Column("week", DAY, "The week's Monday"),
    Column("searches", BIG_INTEGER, "Searches made"),
    Column("pages", BIG_INTEGER, "Pages opened"),
    Column("snapshots", BIG_INTEGER, "Snapshots of code"),
)

# A row for each enrolled student, those most in need first.
SUPPORT = Table(
    "support",
    STUDENT,
    Column("priority", NUMBER, "Higher for those who need more help"),
    Column("flagged", FLAG, "Whether a reason stands by itself"),
    Column("is_new", FLAG, "Whether the flag is under a week old"),
    Column("reasons", TEXT, "The reasons, in words"),
    Column("active_days", INTEGER, "Days with any activity"),
    Column("recent_days", INTEGER, "Those in the last fortnight"),
    Column("idle_days", OPTIONAL_INTEGER, "Days since the last"),
    Column("due", INTEGER, "Assessments that were due"),
    Column("missed", INTEGER, "Those not handed in"),
    Column("average", NUMBER, "The mean mark as a fraction, without pre-tests"),
)

# One row, or none where nothing is dated.
REFERENCE_DAY = Table(
    "reference_day",
    Column("day", DAY, "The day that counts as today"),
)
