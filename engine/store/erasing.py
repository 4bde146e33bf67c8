"""Everything that the store holds on a person or a course. Tables are found by their columns, so none is missed."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from ..model.decisions.base import rewritten_texts
from ..model.options import ReadOptions
from ..people.identifiers import Identifiers, name_words
from ..privacy.free_text import OWN_WORDS, Rewrite, rewritten_cells
from .connection import Connection, select, tables_with, update_from

# The class list is worked out afresh, a course's name is how commands find it, and decisions know their own text.
_NOT_TYPED = ("courses", "members", "students", "decisions")
_NOT_TEXT = ("who", "digest", *OWN_WORDS)


def rows_about(connection: Connection, course: int, whos: list[str]) -> Iterator[tuple[str, pd.DataFrame]]:
    for table in tables_with(connection, "who"):
        sql = f"SELECT * EXCLUDE course FROM {table} WHERE course = $course AND who IN $whos"
        yield table.removeprefix("main."), select(connection, sql, course=course, whos=whos)


def delete_person(connection: Connection, course: int, whos: list[str]) -> None:
    """Their rows, the uploads that were theirs alone, and their name wherever another upload's record has it."""
    connection.execute(
        """
        DELETE FROM uploads WHERE course = $1 AND upload IN (
            SELECT upload FROM people WHERE course = $1 GROUP BY upload HAVING bool_and(who IN $2)
        ) AND upload NOT IN (
            SELECT upload FROM areas WHERE course = $1 UNION SELECT upload FROM resources WHERE course = $1
        )
        """,
        [course, whos],
    )
    spellings = [text for who in whos for text in Identifiers.of(who)._replace(platform="") if text]
    own_words = {word for text in spellings for word in (text.casefold(), *name_words(text))}
    sql = """
        SELECT upload, file, options FROM uploads
        WHERE course = $1 AND upload IN (SELECT upload FROM people WHERE course = $1 AND who IN $2)
    """
    for upload, file, options in connection.execute(sql, [course, whos]).fetchall():
        is_named = own_words & set(re.findall(r"[^\W_]+", " ".join(name_words(file))))
        kept_name = f"upload {upload}" if is_named else file
        kept_options = replace(ReadOptions.from_json(options), student=None)
        connection.execute(
            "UPDATE uploads SET file = ?, options = ? WHERE course = ? AND upload = ?",
            [kept_name, kept_options.to_json(), course, upload],
        )
    for table in tables_with(connection, "who"):
        connection.execute(f"DELETE FROM {table} WHERE course = ? AND who IN ?", [course, whos])


def rewrite_text(connection: Connection, course: int, rewrite: Rewrite) -> None:
    """Put every typed text of a course through `rewrite`."""
    sql = """
        SELECT table_name, column_name FROM duckdb_columns()
        WHERE database_name = current_database() AND schema_name = 'main' AND data_type = 'VARCHAR'
    """
    of_courses = tables_with(connection, "course")
    for table, column in connection.execute(sql).fetchall():
        if f"main.{table}" in of_courses and table not in _NOT_TYPED and column not in _NOT_TEXT:
            rewrite_cell = _in_options(rewrite) if column == "options" else rewrite
            _rewrite_column(connection, course, table, column, rewrite_cell)


def _rewrite_column(connection: Connection, course: int, table: str, column: str, rewrite: Rewrite) -> None:
    sql = f'SELECT DISTINCT "{column}" AS old FROM {table} WHERE course = $course AND old IS NOT NULL'
    texts = select(connection, sql, course=course)
    texts["new"] = rewritten_cells(texts.old, rewrite)
    sql = f'UPDATE {table} SET "{column}" = new FROM changes WHERE course = ? AND "{column}" = old'
    update_from(connection, texts[texts.new != texts.old], sql, course)


def _in_options(rewrite: Rewrite) -> Rewrite:
    """An upload's options are JSON, which escapes accents and must stay whole."""
    return lambda text: json.dumps(rewritten_texts(json.loads(text), rewrite))


def delete_course(connection: Connection, course: int) -> None:
    for table in tables_with(connection, "course"):
        connection.execute(f"DELETE FROM {table} WHERE course = ?", [course])
