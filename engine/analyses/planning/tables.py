"""The tables of planning levels, and of how far they can be trusted."""

from ...model.tables import ASSIGNMENT, FLAG, INTEGER, NUMBER, OPTIONAL_INTEGER, STUDENT, TEXT, Column, Table

# A row for each log, and one for each student.
PLANNING = Table(
    "planning",
    STUDENT,
    ASSIGNMENT,
    Column("overall", FLAG, "Whether the row is for all of the student's logs"),
    Column("searches", INTEGER, "The searches that the level rests on"),
    Column("level", OPTIONAL_INTEGER, "The planning level, from 1 to 5"),
    Column("score", NUMBER, "The level before rounding"),
    Column("basis", TEXT, "Where the level is from: `rubric`, `model` or `teacher`"),
    Column("rubric", NUMBER, "The rubric's score"),
    Column("estimate", NUMBER, "The score of the method in use, whatever the teacher's rating"),
    Column("challenger", NUMBER, "The model's score, once there are ratings to learn from"),
    Column("low", OPTIONAL_INTEGER, "The lowest likely level"),
    Column("high", OPTIONAL_INTEGER, "The highest likely level"),
    Column("partly_rated", FLAG, "Whether the teacher has rated only some of the student's logs"),
    Column("building_met", INTEGER, "Follow-up searches that brought a new word"),
    Column("building_chances", INTEGER, "All follow-up searches"),
    Column("reading_met", INTEGER, "Subtasks in which a page was read"),
    Column("reading_chances", INTEGER, "Subtasks for which the log can tell"),
    Column("progress_met", INTEGER, "Tasks followed by new code that ran"),
    Column("progress_chances", INTEGER, "Tasks in logs with code"),
    Column("directness_met", INTEGER, "Searches that were neither a third try nor a jump back"),
    Column("directness_chances", INTEGER, "Searches after a log's first"),
)

PLANNING_CHECK = Table(
    "planning_check",
    Column("method", TEXT, "`tree-lstm`, `rubric` or `commonest`"),
    Column("kappa", NUMBER, "Quadratic kappa with the teacher, on students that the method had not seen"),
    Column("macro_f1", NUMBER, "The mean F1 of the levels"),
    Column("students", INTEGER, "Students with a rating"),
    Column("took_over", FLAG, "Whether this is the model, and it has replaced the rubric"),
)

PLANNING_AGREEMENT = Table(
    "planning_agreement",
    Column("method", TEXT, "`tree-lstm`, `rubric` or `commonest`"),
    Column("teacher", INTEGER, "The teacher's level"),
    Column("estimate", INTEGER, "The method's level"),
    Column("logs", INTEGER, "Logs with those two levels"),
)

PLANNING_RATERS = Table(
    "planning_raters",
    Column("rater", TEXT, "One rater"),
    Column("other", TEXT, "Another"),
    Column("logs", INTEGER, "Logs that both rated"),
    Column("kappa", NUMBER, "Their quadratic kappa"),
    Column("same", NUMBER, "The share that they put at the same level"),
)
