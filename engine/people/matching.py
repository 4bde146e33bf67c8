"""Which people, as different files describe them, are certainly one student."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, product

from .identifiers import name_words
from .person import Person, differ, ids_conflict, known_to_differ, names_unrelated

Group = list[Person]
Objection = Callable[[Person, Person], bool]


def certain_groups(
    people: Sequence[Person], same: Iterable[tuple[str, str]], apart: set[frozenset[str]]
) -> list[Group]:
    """Join as the teacher has said, then by email and platform id, by id, and by a name that only one student has."""
    groups = _Groups(people, apart)
    by_who = {person.who: person for person in people}
    for pair in same:
        groups.join([by_who[who] for who in pair if who in by_who], lambda first, second: False)
    for holders in sharing(people, _addresses):
        groups.join(holders, known_to_differ)
    for holders in sharing(people, _ids):
        groups.join(holders, _id_is_coincidence)
    for holders in sharing(people, _bare_or_platform_id):
        if len({person.ids.platform for person in holders if person.ids.platform_id}) == 1:
            groups.join(holders, _platform_id_is_coincidence)
    for holders in sharing(people, lambda person: [person.name] if person.name else []):
        namesakes = groups.containing(holders)
        unidentified = [group[0] for group in namesakes if all(person.has_only_name for person in group)]
        groups.join(unidentified, _name_is_coincidence)
        # A roster vouches that the course has only one student of this name, and so does a single platform.
        platforms = {person.ids.platform for person in holders if not person.has_only_name}
        vouched = any(person.on_roster for group in namesakes for person in group) or (
            len(platforms) == 1 and "" not in platforms
        )
        if vouched or len(namesakes) - len(unidentified) == 1:
            groups.join(holders, _name_is_coincidence)
    return groups.containing(people)


def sharing(
    people: Iterable[Person], keys_of: Callable[[Person], Iterable[Hashable]]
) -> Iterator[list[Person]]:
    """The people who have a key in common, for each such key."""
    holders = defaultdict(list)
    for person in people:
        for key in dict.fromkeys(keys_of(person)):
            holders[key].append(person)
    return (some for some in holders.values() if len(some) > 1)


class _Groups:
    def __init__(self, people: Sequence[Person], apart: set[frozenset[str]]) -> None:
        self._apart = apart
        self._of = {person.who: [person] for person in people}

    def containing(self, people: Iterable[Person]) -> list[Group]:
        return list({id(self._of[person.who]): self._of[person.who] for person in people}.values())

    def join(self, people: Sequence[Person], objection: Objection) -> None:
        """Make one group of them all, or leave them all be: a key held by two students proves nothing."""
        groups = self.containing(people)
        pairs = (pair for two in combinations(groups, 2) for pair in product(*two))
        if any(
            objection(first, second) or frozenset((first.who, second.who)) in self._apart
            for first, second in pairs
        ):
            return
        for group in groups[1:]:
            groups[0].extend(group)
            self._of.update(dict.fromkeys((person.who for person in group), groups[0]))


def _addresses(person: Person) -> Iterator[Hashable]:
    if person.email:
        yield person.email
    if person.ids.platform_id:
        yield person.ids.platform, person.ids.platform_id


def _ids(person: Person) -> Iterator[Hashable]:
    for text in filter(None, (person.ids.student, person.ids.login)):
        # The exact spelling as well, for a roster that has both "ab1" and "AB1".
        yield from (("exact", text), text.casefold())


def _bare_or_platform_id(person: Person) -> list[Hashable]:
    """A teacher's own sheet often uses the platform's ids."""
    key = person.ids.platform_id if person.ids.platform else person.number
    return [key] if key else []


def _id_is_coincidence(first: Person, second: Person) -> bool:
    renamed_on_roster = first.on_roster and second.on_roster
    return known_to_differ(first, second) or (names_unrelated(first, second) and not renamed_on_roster)


def _platform_id_is_coincidence(first: Person, second: Person) -> bool:
    two_platforms = differ(
        first.ids.platform_id and first.ids.platform, second.ids.platform_id and second.ids.platform
    )
    return two_platforms or ids_conflict(first, second) or _id_is_coincidence(first, second)


def _name_is_coincidence(first: Person, second: Person) -> bool:
    reordered = name_words(first.ids.label) != name_words(second.ids.label)
    return (
        known_to_differ(first, second)
        or ids_conflict(first, second)
        or differ(first.email, second.email)
        or (reordered and bool(first.uploads & second.uploads))
    )
