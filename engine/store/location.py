"""Where the stores are. Light enough for `--help`."""

import os
from pathlib import Path

import platformdirs

STORE_VARIABLE = "STUDYTRAIL_STORE"


def store_path(given: str | Path | None = None) -> Path:
    chosen = given or os.environ.get(STORE_VARIABLE)
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("studytrail", appauthor=False) / "studytrail.duckdb"


def demo_store_path(store: Path) -> Path:
    """The simulated course lives beside the teacher's store, never in it."""
    return store.with_name(f"{store.stem}-demo.duckdb")
