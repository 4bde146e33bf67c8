"""Everything that the store holds on a person or a course. Tables are found by their columns, so none is missed."""

import re
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from studytrail.engine.people.identifiers import Identifiers, name_words
from studytrail.engine.readers.options import ReadOptions
from studytrail.engine.store.connection import Connection, select, tables_with
from studytrail.engine.store.decisions import Kind


def rows_about(connection: Connection, course: int, whos: list[str]) -> Iterator[tuple[str, pd.DataFrame]]:
    for table in tables_with(connection, "who"):
        # A match names the other student too.
        only = f"AND kind <> '{Kind.MATCH}'" if table == "main.decisions" else ""
        sql = f"SELECT * EXCLUDE course FROM {table} WHERE course = $course AND who IN $whos {only}"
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
        named = own_words & set(re.findall(r"[^\W_]+", " ".join(name_words(file))))
        connection.execute(
            "UPDATE uploads SET file = ?, options = ? WHERE course = ? AND upload = ?",
            [
                f"upload {upload}" if named else file,
                replace(ReadOptions.from_json(options), student=None).to_json(),
                course,
                upload,
            ],
        )
    for table in tables_with(connection, "who"):
        connection.execute(f"DELETE FROM {table} WHERE course = ? AND who IN ?", [course, whos])
    connection.execute("DELETE FROM decisions WHERE course = ? AND subject IN ?", [course, whos])


def delete_course(connection: Connection, course: int) -> None:
    for table in tables_with(connection, "course"):
        connection.execute(f"DELETE FROM {table} WHERE course = ?", [course])
