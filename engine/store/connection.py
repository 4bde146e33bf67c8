"""Short connections that wait their turn. DuckDB allows one writer, or many readers, across processes."""

import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow as pa

from studytrail.engine.errors import StoreError
from studytrail.engine.store import schema

Connection = duckdb.DuckDBPyConnection

_PATIENCE_SECONDS = 600
# File locks belong to the process, so its threads must take turns among themselves.
_turn = threading.Lock()


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    if exists(path):
        with _attached(path, read_only=True) as connection:
            if schema.is_current(connection, path):
                yield connection
                return
    with writing(path) as connection:
        yield connection


@contextmanager
def writing(path: Path) -> Iterator[Connection]:
    """One transaction: all that is written inside it is saved, or none."""
    if exists(path):
        with _attached(path, read_only=True) as connection:
            schema.is_current(connection, path)
    with _attached(path, read_only=False) as connection:
        connection.begin()
        try:
            schema.migrate(connection, path)
            yield connection
        except BaseException:
            connection.rollback()
            raise
        connection.commit()


def exists(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def select(connection: Connection, sql: str, **parameters: object) -> pd.DataFrame:
    table = connection.sql(sql, params=parameters).to_arrow_table()
    # pandas cannot join on a column of no chunks, which is what an empty result has.
    return (table if table.num_rows else table.schema.empty_table()).to_pandas(date_as_object=False)


def insert(connection: Connection, table: str, rows: pd.DataFrame, constants: Mapping[str, int]) -> None:
    """Append `rows` by column name. `table` and the keys of `constants` are ours, never a user's."""
    if rows.empty:
        return
    connection.register("incoming", pa.Table.from_pandas(rows, preserve_index=False))
    added = "".join(f", ${name} AS {name}" for name in constants)
    connection.execute(f"INSERT INTO {table} BY NAME SELECT *{added} FROM incoming", dict(constants))
    connection.unregister("incoming")


@cache
def _engine() -> Connection:
    return duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            # No spilling: it would leave students' data in the working folder.
            "temp_directory": "",
        }
    )


@contextmanager
def _attached(path: Path, *, read_only: bool) -> Iterator[Connection]:
    with _turn, _engine().cursor() as connection:
        try:
            _attach(connection, path, read_only)
            try:
                connection.execute("USE store")
                yield connection
            finally:
                connection.execute("USE memory; DETACH store")
        except (OSError, duckdb.OperationalError, duckdb.FatalException) as error:
            reason = str(error).splitlines()[0]
            raise StoreError(f"The store {path} cannot be used, and is unchanged. {reason}") from error


def _attach(connection: Connection, path: Path, read_only: bool) -> None:
    is_new = not exists(path)
    if is_new:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists() and not exists(path):
            path.unlink()
    quoted = str(path.resolve()).replace("'", "''")
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute(f"ATTACH '{quoted}' AS store (TYPE duckdb, READ_ONLY {read_only})")
            break
        except duckdb.IOException as error:
            is_held = any(sign in str(error) for sign in ("set lock", "another process", "already open"))
            if not is_held or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    if is_new:
        path.chmod(0o600)
