"""Where the stores are. Light enough for `--help`."""

import hashlib
import os
from pathlib import Path

import platformdirs

STORE_VARIABLE = "STUDYTRAIL_STORE"


def store_path(given: str | Path | None = None) -> Path:
    chosen = given or os.environ.get(STORE_VARIABLE)
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("studytrail", appauthor=False) / "studytrail.duckdb"


def demo_store_path(store: Path, teacher: str | None = None) -> Path:
    """The simulated course lives beside the store, never in it. On a shared server each teacher has their own."""
    whose = f"-{hashlib.sha256(teacher.encode()).hexdigest()[:16]}" if teacher else ""
    return store.with_name(f"{store.stem}-demo{whose}.duckdb")


def passes_folder(store: Path) -> Path:
    """Where a shared server notes which sign-ins still hold."""
    return store.with_name(f"{store.name}.sign-ins")
