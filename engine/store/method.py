"""The name of what makes results. Those stored under another name are made again."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

_ENGINE = Path(__file__).parents[1]


@cache
def method() -> str:
    declarations = b"".join(file.read_bytes() for file in sorted(_ENGINE.glob("analyses/*/tables.py")))
    return f"{version('studytrail')}+{hashlib.sha256(declarations).hexdigest()[:12]}"
