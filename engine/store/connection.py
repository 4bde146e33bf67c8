"""Short connections that wait their turn. DuckDB allows one writer, or many readers, across processes."""

import glob
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import duckdb
import pandas as pd
import pyarrow as pa
from filelock import FileLock, Timeout

from ..errors import StoreError
from . import schema

Connection = duckdb.DuckDBPyConnection
Recalled = TypeVar("Recalled")

_PATIENCE_SECONDS = 600
_REPLACED = "replaced-"
# The one in-memory database attaches one store at a time.
_turn = threading.Lock()


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    if exists(path):
        with _held(path) as connection, _attached(connection, path, read_only=True):
            if schema.is_current(connection, path):
                yield connection
                return
    with writing(path) as connection:
        yield connection


@contextmanager
def writing(path: Path, *, scrub: bool = False, keep_replaced: bool = False) -> Iterator[Connection]:
    """One transaction: all that is written inside it is saved, or none.

    Deleted text stays in a DuckDB file. With `scrub` the work is done on a copy, whose live rows are
    then copied into a new file that takes the store's place. The stores that restores set aside go
    too, unless `keep_replaced`.
    """
    with _held(path) as connection:
        if exists(path):
            with _attached(connection, path, read_only=True):
                schema.is_current(connection, path)
        with _scratch(path, "edited") as edited, _scratch(path, "scrubbed") as scrubbed:
            if not scrub:
                with _attached(connection, path), _transaction(connection, path):
                    yield connection
                return
            _copy(connection, path, edited)
            with _attached(connection, edited), _transaction(connection, path):
                yield connection
            _copy(connection, edited, scrubbed)
            # A log left by a killed writer has been copied, and must not be replayed on the new file.
            with _attached(connection, path):
                connection.execute("CHECKPOINT")
            scrubbed.replace(path.resolve())
            if not keep_replaced:
                for aside in path.resolve().parent.glob(f"{glob.escape(path.resolve().name)}.{_REPLACED}*"):
                    aside.unlink()


def back_up(path: Path, target: Path) -> None:
    if not exists(path):
        raise StoreError(f"There is no store at {path} to back up. Check --store.")
    if target.exists():
        raise StoreError(f"{target} exists already. Choose a new name for the backup.")
    with _held(path) as connection, _scratch(target, "partial") as copy:
        _checked_copy(connection, path, copy)
        copy.replace(target)


def restore(
    path: Path,
    source: Path,
    recall: Callable[[Connection], Recalled],
    carry: Callable[[Connection, Recalled | None], None],
) -> Path | None:
    """Make the store a copy of `source`. Gives where the store that it replaces, if any, is kept.

    `carry` changes the copy before it takes the store's place. It is given what `recall` read from the
    replaced store, or None where there is none that can be read.
    """
    if not exists(source) or source.resolve() == path.resolve():
        raise StoreError(f"There is no backup at {source}. Check the path.")
    with _held(path) as connection, _scratch(path, "edited") as edited, _scratch(path, "scrubbed") as copy:
        _checked_copy(connection, source, edited)
        recalled = None
        if exists(path):
            # Folds in any log of the old store, which must not be replayed on the new. It may be damaged.
            with suppress(duckdb.Error), _attached(connection, path), _transaction(connection, path):
                recalled = recall(connection)
        with _attached(connection, edited), _transaction(connection, source):
            carry(connection, recalled)
        _copy(connection, edited, copy)
        aside = None
        if exists(path):
            aside = Path(shutil.copy2(path, f"{path.resolve()}.{_REPLACED}{time.time_ns()}"))
        Path(f"{path.resolve()}.wal").unlink(missing_ok=True)
        copy.replace(path.resolve())
        return aside


def _checked_copy(connection: Connection, source: Path, target: Path) -> None:
    with _attached(connection, source, read_only=True):
        schema.is_current(connection, source)
    _copy(connection, source, target)


def is_busy(path: Path) -> bool:
    """Whether someone else has the store just now."""
    try:
        with _lock(path, 0):
            return False
    except Timeout:
        return True


def exists(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def select(connection: Connection, sql: str, **parameters: object) -> pd.DataFrame:
    table = connection.sql(sql, params=parameters).to_arrow_table()
    # pandas cannot join on a column of no chunks, which is what an empty result has.
    return (table if table.num_rows else table.schema.empty_table()).to_pandas(date_as_object=False)


def tables_with(connection: Connection, column: str) -> list[str]:
    """Every table that has the column, as schema.table."""
    sql = """
        SELECT schema_name || '.' || table_name FROM duckdb_columns()
        WHERE database_name = current_database() AND column_name = ? AND NOT internal
    """
    return [table for (table,) in connection.execute(sql, [column]).fetchall()]


def insert(connection: Connection, table: str, rows: pd.DataFrame, constants: Mapping[str, int]) -> None:
    """Append `rows` by column name. `table` and the keys of `constants` are ours, never a user's."""
    if rows.empty:
        return
    connection.register("incoming", pa.Table.from_pandas(rows, preserve_index=False))
    added = "".join(f", ${name} AS {name}" for name in constants)
    connection.execute(f"INSERT INTO {table} BY NAME SELECT *{added} FROM incoming", dict(constants))
    connection.unregister("incoming")


def update_from(connection: Connection, changes: pd.DataFrame, sql: str, course: int) -> None:
    """Run an UPDATE that reads the table `changes`, and whose one parameter is the course."""
    if changes.empty:
        return
    connection.register("changes", changes)
    connection.execute(sql, [course])
    connection.unregister("changes")


@cache
def _engine() -> Connection:
    return duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            # No spilling: it would leave students' data in the working folder.
            "temp_directory": "",
            # Give memory back at once, or an analysis starts on top of all that the import used.
            "allocator_bulk_deallocation_flush_threshold": "32MB",
            "allocator_flush_threshold": "32MB",
        }
    )


def _lock(path: Path, patience: float) -> FileLock:
    return FileLock(f"{path.resolve()}.lock", patience, mode=0o600)


@contextmanager
def _held(path: Path) -> Iterator[Connection]:
    """The store to ourselves. The lock is a file of its own, because scrubbing replaces the store's."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (
            _lock(path, _PATIENCE_SECONDS),
            _turn,
            _engine().cursor() as connection,
        ):
            yield connection
    except (OSError, duckdb.OperationalError, duckdb.FatalException) as error:
        reason = str(error).splitlines()[0]
        raise StoreError(f"The store {path} cannot be used, and nothing is half saved. {reason}") from error


@contextmanager
def _transaction(connection: Connection, path: Path) -> Iterator[None]:
    connection.begin()
    try:
        schema.migrate(connection, path)
        yield
    except BaseException:
        connection.rollback()
        raise
    connection.commit()


@contextmanager
def _attached(
    connection: Connection, path: Path, name: str = "store", *, read_only: bool = False
) -> Iterator[None]:
    is_new = not exists(path)
    if is_new:
        path.unlink(missing_ok=True)
    quoted = str(path.resolve()).replace("'", "''")
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute(
                f"ATTACH '{quoted}' AS {name} (TYPE duckdb, READ_ONLY {read_only}); USE {name}"
            )
            break
        except duckdb.IOException as error:
            # Another program, such as a notebook, may have it open.
            is_held = any(sign in str(error) for sign in ("set lock", "another process", "already open"))
            if not is_held or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    try:
        if is_new:
            path.chmod(0o600)
        yield
    finally:
        connection.execute(f"USE memory; DETACH {name}")


def _copy(connection: Connection, source: Path, target: Path) -> None:
    with _attached(connection, source, "source", read_only=True), _attached(connection, target, "target"):
        connection.execute("COPY FROM DATABASE source TO target; CHECKPOINT target")


@contextmanager
def _scratch(path: Path, purpose: str) -> Iterator[Path]:
    """A file beside the store that does not outlive the work, nor one that a killed run left."""
    scratch = Path(f"{path.resolve()}.{purpose}")

    def clear() -> None:
        for file in (scratch, Path(f"{scratch}.wal")):
            file.unlink(missing_ok=True)

    clear()
    try:
        yield scratch
    finally:
        clear()
