"""The store's format version, and the migrations that raise it."""

from functools import cache
from pathlib import Path

from duckdb import DuckDBPyConnection

from ..errors import StoreError
from .migrations import decision_log


@cache
def migrations() -> tuple[str, ...]:
    """Migration n takes a store from format n - 1 to n. A released one is never edited."""
    files = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
    return tuple(file.read_text(encoding="utf-8") for file in files)


# What a migration cannot do in SQL, by its number.
_FOLLOW_UPS = {2: decision_log.fill}


def is_current(connection: DuckDBPyConnection, path: Path) -> bool:
    return _version(connection, path) == len(migrations())


def migrate(connection: DuckDBPyConnection, path: Path) -> None:
    """Bring the store up to date, inside the caller's transaction."""
    version = _version(connection, path)
    if version == 0:
        connection.execute("CREATE TABLE studytrail_format (version INTEGER NOT NULL)")
    for number, sql in enumerate(migrations()[version:], version + 1):
        connection.execute(sql)
        if number in _FOLLOW_UPS:
            _FOLLOW_UPS[number](connection)
        connection.execute("INSERT INTO studytrail_format VALUES (?)", [number])


def _version(connection: DuckDBPyConnection, path: Path) -> int:
    tables = connection.execute(
        "SELECT table_name FROM duckdb_tables() WHERE database_name = 'store'"
    ).fetchall()
    if not tables:
        return 0
    if ("studytrail_format",) not in tables:
        raise StoreError(f"{path} is a database, but not a Studytrail store. Choose another with --store.")
    [(version,)] = connection.execute("SELECT max(version) FROM studytrail_format").fetchall()
    if version > len(migrations()):
        raise StoreError(
            f"{path} was written by a newer Studytrail (format {version}; this one reads up to "
            f"{len(migrations())}). It has not been touched. Upgrade Studytrail to open it."
        )
    return version
