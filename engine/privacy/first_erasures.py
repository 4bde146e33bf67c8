"""Students erased by release 0.1.0. It kept one digest for each id and name, which cannot be made into an `Erasure`."""

import hashlib

from ..people.matching import Group
from ..people.person import Person

_PLATFORMS = ("Moodle", "Canvas")


def knows(group: Group, digests: frozenset[str], course_key: str) -> bool:
    def was(*key: str) -> bool:
        found = hashlib.blake2s("\0".join(key).encode(), key=course_key.encode(), digest_size=16)
        return found.hexdigest() in digests

    if not digests:
        return False
    ids = {key for person in group for key in _ids(person)}
    for person in group:
        # A namesake is told apart by having another id of a kind that the erased student had.
        if was("name", person.name) and not any(was("had", person.name, kind) for kind, _ in ids):
            return True
    return any(was(*key) for key in ids | _other_spellings(ids))


def _ids(person: Person) -> list[tuple[str, str]]:
    ids = person.ids
    given = [
        ("id", person.number or ids.login),
        ("email", person.email),
        (f"on {ids.platform}", ids.platform_id),
    ]
    logins = [ids.login, ids.student] if person.goes_by_name else [ids.login]
    given += [("login", login) for login in logins if " " not in login]
    return [(kind, value.casefold()) for kind, value in given if value]


def _other_spellings(ids: set[tuple[str, str]]) -> set[tuple[str, str]]:
    """A teacher's own sheet may use a platform's ids, and may have lost their leading zeros."""
    numbers = {value for kind, value in ids if kind == "id"}
    padded = {("id", "0" * zeros + number.lstrip("0")) for number in numbers for zeros in range(6)}
    on_platforms = {(f"on {platform}", number) for number in numbers for platform in _PLATFORMS}
    return padded | on_platforms
