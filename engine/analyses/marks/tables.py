"""The tables of marks, gains, questions and concepts."""

from ...model.tables import INTEGER, NUMBER, STUDENT, TEXT, TIME, TIME_IS_DATE, Column, Table

_ASSESSMENT = Column("assessment", TEXT, "The assessment's name")
_TEST = Column("test", TEXT, "The name of a pre-test and post-test pair")
_PHASE = Column("phase", TEXT, "`pre` or `post`")

ASSESSMENTS = Table(
    "assessments",
    _ASSESSMENT,
    Column("max_score", NUMBER, "What it is marked out of"),
    _TEST,
    _PHASE,
    Column("rule", TEXT, "Which attempt counts: `first`, `last` or `best`"),
    Column("marked", INTEGER, "Students with a score"),
    Column("median", NUMBER, "The median of the scores that count"),
    Column("mean", NUMBER, "Their mean"),
    Column("mean_of_attempts", NUMBER, "The mean of all attempts"),
    Column("alpha", NUMBER, "Cronbach's alpha"),
)

# A row for each half of each test.
PAIRS = Table(
    "pairs",
    _TEST,
    _PHASE,
    _ASSESSMENT,
)

# The one attempt of each student that counts.
MARKS = Table(
    "marks",
    STUDENT,
    _ASSESSMENT,
    Column("score", NUMBER, "The points given"),
    Column("max_score", NUMBER, "What they are out of"),
    Column("status", TEXT, "`graded`, `missing`, `excused` or `ungraded`"),
    Column("time", TIME, "When the work was handed in"),
    TIME_IS_DATE,
)

GAINS = Table(
    "gains",
    STUDENT,
    _TEST,
    Column("pre", NUMBER, "The pre-test, as a fraction of its maximum"),
    Column("post", NUMBER, "The post-test, as a fraction of its maximum"),
    Column("gain", NUMBER, "The share of the room to improve that was gained, or of the score that was lost"),
    Column("noise", NUMBER, "The change that chance alone stays under 19 times in 20"),
)

QUESTIONS = Table(
    "questions",
    _ASSESSMENT,
    Column("item", TEXT, "The question's name"),
    Column("concept", TEXT, "The concepts that it tests"),
    Column("students", INTEGER, "Students who were given it"),
    Column("difficulty", NUMBER, "The mean fraction of its points that they got"),
    Column("discrimination", NUMBER, "Its correlation with the rest of the test"),
    Column("fault", TEXT, "What looks wrong with it, if anything"),
)

# A row for each question or concept that is in both halves of a test.
MOVES = Table(
    "moves",
    _TEST,
    Column("kind", TEXT, "`question` or `concept`"),
    Column("subject", TEXT, "Its name"),
    Column("students", INTEGER, "Students who met it both times"),
    Column("pre", NUMBER, "Their mean fraction before"),
    Column("post", NUMBER, "Their mean fraction after"),
    Column("margin", NUMBER, "Half the 95% interval of the change"),
)

MASTERY = Table(
    "mastery",
    STUDENT,
    Column("concept", TEXT, "The concept's name"),
    Column("share", NUMBER, "The mean fraction scored on it, without pre-tests"),
    Column("questions", INTEGER, "The answers that this rests on"),
)
