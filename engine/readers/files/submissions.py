"""Whose file each one is, in the zip of all submissions that a platform makes."""

import re
from pathlib import PurePosixPath

_PHASE = re.compile(r"(?i)(?<![a-z])(?P<word>pre|post|before|after)([-_ ]?(test|essay))?(?![a-z])")
# Each pattern's groups are named for the columns of identity that it gives.
_PATTERNS = {
    "Moodle": re.compile(r"(?:^|/)(?P<name>[^/_]+)_\d+_assignsubmission_"),
    "Blackboard": re.compile(r"_(?P<login>[^/_]+)_attempt_\d{4}-\d\d-"),
    "Canvas": re.compile(r"(?:^|/)[^/_\d]+_(?:(?i:late)_)?(?P<platform_id>\d+)_(?:\d+_|text\.html)"),
}


def submitter(path: str) -> dict[str, str] | None:
    for platform, pattern in _PATTERNS.items():
        if found := pattern.search(path):
            return {"platform": platform, **found.groupdict()}
    return None


def phase_in(path: str) -> str | None:
    """The last word for one in the path: the file's own name beats its folder's."""
    words = [found["word"].lower() for found in _PHASE.finditer(path)]
    if not words:
        return None
    return "pre" if words[-1] in ("pre", "before") else "post"


def named_in(path: str) -> dict[str, str]:
    """In a teacher's own zip, the student is what is left of the file's name, or else its folder."""
    for part in reversed(PurePosixPath(path).with_suffix("").parts[1:]):
        name = re.sub(r"(?i)\bessays?\b", "", _PHASE.sub("", part).replace("_", " ")).strip(" -.()")
        if name:
            return {"student": name}
    return {}
