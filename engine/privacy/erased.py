"""Knowing an erased student again, from digests that cannot be read back."""

import hashlib
from collections.abc import Iterable

from studytrail.engine.people.person import Person
from studytrail.engine.people.register import Register

_HAD = "had"


def traces(whos: Iterable[str], course_key: str) -> set[str]:
    """A digest of each way in which files named a student, and of which kinds of id went with their name."""
    people = [Person(who, frozenset(), False) for who in whos]
    ids = {key for person in people for key in _ids(person)}
    names = {person.name for person in people if person.name}
    keys = [
        *ids,
        *(("name", name) for name in names),
        *((_HAD, name, kind) for name in names for kind, _ in ids),
    ]
    return {_digest(course_key, key) for key in keys}


def returning(register: Register, stored: set[str], erased: frozenset[str], course_key: str) -> set[str]:
    """The `who`s of a new upload that are an erased student's. One who joins a stored student is not."""

    def was(*key: str) -> bool:
        return _digest(course_key, key) in erased

    found: set[str] = set()
    for group in register.groups.values() if erased else ():
        ids = {key for person in group for key in _ids(person)}
        # A namesake is told apart by having another id of a kind that the erased student had.
        by_name = any(
            was("name", one.name) and not any(was(_HAD, one.name, kind) for kind, _ in ids) for one in group
        )
        if (by_name or any(was(*key) for key in ids)) and not any(person.who in stored for person in group):
            found.update(person.who for person in group)
    return found


def _ids(person: Person) -> list[tuple[str, str]]:
    ids = person.ids
    given = [
        ("id", person.number),
        ("email", person.email),
        (f"on {ids.platform}", ids.platform_id),
        ("login", ids.login),
    ]
    # One file's login or bare id may be another's id or login.
    given += [("id", ids.login)] * (not person.number) + [("login", ids.student)] * person.goes_by_name
    return [
        (kind, value.casefold()) for kind, value in given if value and (kind != "login" or " " not in value)
    ]


def _digest(course_key: str, key: tuple[str, ...]) -> str:
    return hashlib.blake2s("\0".join(key).encode(), key=course_key.encode(), digest_size=16).hexdigest()
