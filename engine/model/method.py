"""A digest of the code, weights and libraries that make results. Results stored under another are made again."""

from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import xxhash

_ENGINE = Path(__file__).parents[1]
# All that lies between the stored uploads and the stored results.
_FOLDERS = ("analyses", "model", "people", "privacy", "store", "text")
_SUFFIXES = (".py", ".safetensors", ".toml", ".json", ".csv", ".sql")
LIBRARIES = (
    "anyascii",
    "duckdb",
    "gensim",
    "nameparser",
    "numba",
    "numpy",
    "pandas",
    "pyarrow",
    "pyspellchecker",
    "PyStemmer",
    "rapidfuzz",
    "regex",
    "scikit-learn",
    "scipy",
    "sentence-transformers",
    "stopwordsiso",
    "torch",
    "tzdata",
)


@cache
def running_method() -> str:
    """Worked out once, since a process goes on running the code that it has loaded."""
    return installed_method()


def installed_method() -> str:
    """What a process that started now would run."""
    digest = xxhash.xxh3_64()
    for folder in _FOLDERS:
        for file in sorted((_ENGINE / folder).rglob("*")):
            if file.suffix in _SUFFIXES:
                digest.update(file.relative_to(_ENGINE).as_posix().encode())
                digest.update(file.read_bytes())
    for library in LIBRARIES:
        # The sentence encoder is an extra.
        with suppress(PackageNotFoundError):
            digest.update(f"{library} {version(library)}".encode())
    return digest.hexdigest()
