"""A person's name in the order in which it is spoken, and the part of it to greet them by."""

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nameparser import ParsedName


def first_name_first(name: str) -> str:
    """Writes "Smith, Jr., John" as "John Smith Jr.".

    Words are only ever moved, never dropped or respelled: students are matched, and erased ones known again,
    by the set of their name's words.
    """
    parts = [" ".join(part.split()) for part in name.split(",") if part.strip()]
    if len(parts) < 2:
        return "".join(parts)
    generations = [part for part in parts[1:] if _is_generation(part)]
    parts = [parts[0], *(part for part in parts[1:] if part not in generations)]
    credentials: list[str] = []
    while _ends_in_credential(parts):
        credentials.insert(0, parts.pop())
    if len(parts) > 2:
        # Nothing says which of them is the family's name.
        return " ".join(name.split())
    family = parts[0]
    given = " ".join(parts[1:]).split()
    if len(given) > 1 and _is_generation(given[-1]):
        generations.insert(0, given.pop())
    return " ".join([*given, family, *generations, *credentials])


def first_name(name: str) -> str:
    """What follows "Hello". A name with no given name in it, such as "Mr Smith", is used whole."""
    spoken = first_name_first(name)
    # A store may hold "III John Smith".
    words = [word for word in spoken.split() if not _is_generation(word)]
    given = _parsed(" ".join(words)).given
    if given.endswith("."):
        # The parser cuts "J.R." in two.
        return next((word for word in words if word.startswith(given)), given)
    return given or spoken


def _is_generation(text: str) -> bool:
    """Jr. or III. But "V" and "J.R." are more often initials, and "Junior" may be a given name."""
    if " " in text or len(text.rstrip(".")) < 2 or "." in text.rstrip("."):
        return False
    suffix = _as_suffix(text)
    return suffix is not None and bool(suffix.generation) and not suffix.ambiguities


def _ends_in_credential(parts: list[str]) -> bool:
    """As "John Smith, MD" does. "Smith, MD" and "Ash Lee, Meng" end in a given name."""
    if len(parts) < 2 or not all(map(_as_suffix, parts[-1].split())):
        return False
    whole = _parsed(", ".join(parts))
    return bool(whole.given and whole.credentials) and (len(parts) > 2 or not whole.ambiguities)


@lru_cache(maxsize=50_000)
def _as_suffix(word: str) -> "ParsedName | None":
    """A large class has far fewer given names than students, so words are looked up rather than whole names."""
    parsed = _parsed(f"John Smith, {word}")
    return parsed if parsed.suffix == word else None


def _parsed(name: str) -> "ParsedName":
    # Imported here, since most commands never meet a name with a comma.
    import nameparser

    return nameparser.parse(name)
