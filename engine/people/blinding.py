"""A description of a person with digests in place of its words. It matches as the original does, and names nobody."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from .identifiers import Identifiers, name_words
from .matching import Group, certain_groups
from .person import Person

_AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")


def blinded(who: str, course_key: str) -> str:
    ids = Identifiers.of(who)
    return Identifiers(
        student=_blinded_id(ids.student, course_key),
        login=_blinded_id(ids.login, course_key),
        platform=ids.platform and digest(ids.platform, course_key),
        platform_id=_blinded_id(ids.platform_id, course_key),
        email=_blinded_id(ids.email, course_key),
        name=_blinded_name(ids.name, course_key),
    ).who


def blinded_group(group: Group, course_key: str) -> Group:
    people: dict[str, Person] = {}
    for person in group:
        who = blinded(person.who, course_key)
        people.setdefault(who, Person(who, person.uploads, person.on_roster))
    return list(people.values())


def would_join(
    whos: Sequence[str], newcomer: Group, *, on_roster: bool = False, by_name: bool = False
) -> bool:
    """Whether importing would make one student of someone who is gone and a newcomer, both blinded.

    With `by_name` it is as if a roster vouched that the name is theirs, so a namesake needs an id that differs.
    """
    people = [Person(who, frozenset(), on_roster) for who in dict.fromkeys(whos)]
    if by_name:
        names = {Identifiers(name=person.name).who for person in people if person.name}
        people += [Person(who, frozenset(), on_roster=True) for who in sorted(names - set(whos))]
    theirs = [person.who for person in people]
    new = [person.who for person in newcomer]
    if set(theirs) & set(new):
        return True
    same = [*pairwise(theirs), *pairwise(new)]
    return len(certain_groups([*people, *newcomer], same, set())) == 1


def words_of(whos: Iterable[str]) -> set[str]:
    """Two blinded people who have none of these in common cannot be joined."""
    texts = (text for who in whos for text in Identifiers.of(who)._replace(platform=""))
    return {word for text in texts for word in text.split()}


def digest(text: str, course_key: str) -> str:
    return hashlib.blake2s(text.encode(), key=course_key.encode(), digest_size=8).hexdigest()


def _blinded_id(text: str, course_key: str) -> str:
    """Matching tells an email by its @ and an id by its digits, so the digest has the same."""
    if "@" in text:
        return f"{digest(text.lower(), course_key)}@"
    if not any(map(str.isdigit, text)):
        return _blinded_name(text, course_key)
    # Spreadsheets drop leading zeros, and people add spaces.
    plain = re.sub(r"[\s-]", "", text.casefold()).lstrip("0")
    return f"1{digest(plain, course_key)}"


def _blinded_name(name: str, course_key: str) -> str:
    return " ".join(digest(word, course_key).translate(_AS_LETTERS) for word in name_words(name))
