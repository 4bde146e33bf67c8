"""Times that named no zone. Each is kept as it was written, and its instant follows the course's zone."""

from ..model.timezones import from_wall_clock
from .connection import Connection, select

AS_WRITTEN = "_as_written"


def set_zone(connection: Connection, course: int, zone: str) -> None:
    connection.execute("UPDATE courses SET timezone = ? WHERE course = ?", [zone, course])
    sql = """
        SELECT table_name, column_name FROM duckdb_columns()
        WHERE database_name = current_database() AND schema_name = 'main' AND suffix(column_name, ?)
    """
    for table, written in connection.execute(sql, [AS_WRITTEN]).fetchall():
        sql = f"SELECT DISTINCT {written} AS clock FROM {table} WHERE course = $course AND clock IS NOT NULL"
        times = select(connection, sql, course=course)
        if times.empty:
            continue
        connection.register("times", times.assign(instant=from_wall_clock(times.clock, zone)))
        column = written.removesuffix(AS_WRITTEN)
        sql = f'UPDATE {table} SET "{column}" = instant FROM times WHERE course = ? AND {written} = clock'
        connection.execute(sql, [course])
        connection.unregister("times")
