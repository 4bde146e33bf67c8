"""The tables of recommendations, and of how well they would have done."""

from ...model.tables import INTEGER, NUMBER, OPTIONAL_INTEGER, STUDENT, TEXT, Column, Table

RECOMMENDATIONS = Table(
    "recommendations",
    STUDENT,
    Column("rank", INTEGER, "The place on the student's list, from 1"),
    Column("resource", TEXT, "The resource's id"),
    Column("title", TEXT, "Its title"),
    Column("url", TEXT, "Its address"),
    Column("reason", TEXT, "Why it is recommended"),
    Column("topic", TEXT, "The concept or task that it is for"),
    Column("step", OPTIONAL_INTEGER, "Its place in a learning path"),
)

REPLAY = Table(
    "replay",
    Column("method", TEXT, "The way of making lists"),
    Column("students", INTEGER, "Students who opened something new in the course's last fortnight"),
    Column("found", NUMBER, "The share of them whose list had something that they opened"),
    Column("ndcg", NUMBER, "The lists' mean nDCG"),
)
