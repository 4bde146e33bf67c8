"""Students who are probably one person. These are only ever offered to the teacher."""

import re
from collections.abc import Callable, Hashable, Iterator
from itertools import combinations, product

import numpy as np
import pandas as pd
from rapidfuzz import fuzz
from rapidfuzz.process import cdist

from .matching import Group, sharing
from .person import Person, known_to_differ
from .register import Register

_MOST_HOLDERS = 6
_MOST_NAME_PAIRS = 25_000_000


def _loose_ids(person: Person) -> list[Hashable]:
    ids = (person.number, person.ids.login, person.ids.platform_id)
    return [re.sub(r"^[a-z]?0*(?=\d)|[\s-]", "", text.casefold()) for text in ids if text]


def _mailbox(person: Person) -> list[Hashable]:
    names = (person.email, person.ids.login, person.ids.student)
    return [text.casefold().partition("@")[0] for text in names if text]


_CLUES: dict[str, Callable[[Person], list[Hashable]]] = {
    "the same name": lambda person: [person.name] if person.name else [],
    "ids that are the same or nearly": _loose_ids,
    "an id or email that starts the other's email": _mailbox,
}


def likely_matches(register: Register) -> pd.DataFrame:
    """student, other, reason. Two whom one file lists side by side, or whom the teacher has parted, are not offered."""
    student_of = {person.who: student for student, group in register.groups.items() for person in group}
    people = [person for group in register.groups.values() for person in group]
    reasons: dict[tuple[str, ...], str] = {}
    pairs = [
        (pair, reason)
        for reason, keys in _CLUES.items()
        for holders in sharing(people, keys)
        if len({student_of[person.who] for person in holders}) <= _MOST_HOLDERS
        for pair in combinations(holders, 2)
    ]
    pairs += [(pair, "nearly the same name") for pair in _similar_names(people)]
    for pair, reason in pairs:
        two = tuple(sorted({student_of[person.who] for person in pair}))
        if len(two) < 2 or two in reasons:
            continue
        student, other = two
        if _may_be_one(register.groups[student], register.groups[other], register.apart):
            reasons[two] = reason
    return pd.DataFrame(
        [(*two, reason) for two, reason in reasons.items()], columns=["student", "other", "reason"]
    )


def _may_be_one(first: Group, second: Group, apart: set[frozenset[str]]) -> bool:
    return not any(
        frozenset((one.who, other.who)) in apart
        or (known_to_differ(one, other) and not (one.has_only_name or other.has_only_name))
        for one, other in product(first, second)
    )


def _similar_names(people: list[Person]) -> Iterator[tuple[Person, Person]]:
    named = [person for person in people if person.name]
    strays = [person for person in named if not person.on_roster]
    if (
        len(set().union(*(person.uploads for person in named))) > 1
        and len(named) * len(strays) <= _MOST_NAME_PAIRS
    ):
        scores = cdist(
            [one.name for one in strays],
            [one.name for one in named],
            scorer=fuzz.token_set_ratio,
            score_cutoff=88,
            dtype=np.uint8,
        )
        for stray, other in zip(*np.nonzero(scores), strict=True):
            if not strays[stray].uploads & named[other].uploads:
                yield strays[stray], named[other]
