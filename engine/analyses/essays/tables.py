"""The tables of essays, their concepts and their new words."""

from ...model.tables import INTEGER, OPTIONAL_INTEGER, STUDENT, TEXT, Column, Table

_TEST = Column("test", TEXT, "The name of a pair of essays")
_PHASE = Column("phase", TEXT, "`pre` or `post`")
_CONCEPT_GROUP = Column("concept_group", TEXT, "The group of the concept")

ESSAYS = Table(
    "essays",
    STUDENT,
    _TEST,
    _PHASE,
    Column("text", TEXT, "The essay"),
    Column("words", INTEGER, "Its length in words"),
    Column("concepts", OPTIONAL_INTEGER, "Concepts that it addresses; empty with no concept list"),
    Column("groups", OPTIONAL_INTEGER, "The groups of those concepts"),
)

ESSAY_CONCEPTS = Table(
    "essay_concepts",
    STUDENT,
    _TEST,
    _PHASE,
    Column("concept", TEXT, "A concept that the essay addresses"),
    _CONCEPT_GROUP,
)

WORD_ORIGINS = Table(
    "word_origins",
    STUDENT,
    _TEST,
    Column("word", TEXT, "A word that is new in the second essay"),
    Column("origin", TEXT, "Where it could have been met: `text`, `video`, `both` or `unknown`"),
    Column("source", TEXT, "The first resource opened that has it"),
    Column("met", OPTIONAL_INTEGER, "Its place in the order in which the student met the words"),
    _CONCEPT_GROUP,
)
