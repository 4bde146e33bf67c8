"""Which assessments are a pre-test and its post-test, going by their names."""

import re
from collections import Counter
from collections.abc import Iterable

_LETTER = r"[^\W\d_]"
_PHASE = re.compile(
    rf"(?<!{_LETTER})(?P<word>pre|post|before|after)(?P<test>[-_. ]?(?:test|quiz|assessment))?(?!{_LETTER})",
    re.IGNORECASE,
)
_PLATFORM_ID = re.compile(r"\s*\(\d+\)$")
DEFAULT_TEST = "Test"


def phases_by_name(names: Iterable[str], *, lone_tests: bool = False) -> dict[str, tuple[str, str]]:
    """The test and phase of each name that differs from exactly one other by "pre" for "post".

    With `lone_tests`, also of a name that is plainly half of a pair ("Pre-test") whose other half is absent.
    """
    names = list(names)
    found = {}
    plain_halves = set()
    for name in names:
        spaced = re.sub("(?<=[a-z])(?=Pre|Post)|(?<=Pre)(?=[A-Z])|(?<=Post)(?=[A-Z])", " ", name)
        match = _PHASE.search(spaced)
        if match:
            rest = _PLATFORM_ID.sub("", f"{spaced[: match.start()]} {spaced[match.end() :]}")
            test = " ".join(re.sub(r"\(\s*\)", "", rest).split()).strip(" -_.:–") or DEFAULT_TEST
            phase = "pre" if match["word"].lower() in ("pre", "before") else "post"
            found[name] = (test, phase)
            if match["test"]:
                plain_halves.add(name)
    by_spelling = {name.casefold(): name for name in names}
    if {"test", "retest"} <= by_spelling.keys():
        found[by_spelling["test"]] = (DEFAULT_TEST, "pre")
        found[by_spelling["retest"]] = (DEFAULT_TEST, "post")
    halves = Counter((test.casefold(), phase) for test, phase in found.values())
    spelling = {test.casefold(): test for test, _ in sorted(found.values(), reverse=True)}
    return {
        name: (spelling[test.casefold()], phase)
        for name, (test, phase) in found.items()
        if halves[test.casefold(), "pre"] == halves[test.casefold(), "post"] == 1
        or (lone_tests and name in plain_halves)
    }
