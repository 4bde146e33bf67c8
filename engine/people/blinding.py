"""A description of a person with digests in place of its words. It matches as the original does, and names nobody."""

import hashlib
import re

from .identifiers import Identifiers, name_words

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
