"""What one file says about a person."""

import json
import re
import unicodedata
from typing import NamedTuple


class Identifiers(NamedTuple):
    """`student` is the institution's id, or whatever the teacher's own file calls a student."""

    student: str = ""
    login: str = ""
    platform: str = ""
    platform_id: str = ""
    email: str = ""
    name: str = ""

    @property
    def who(self) -> str:
        """The text under which this person's rows are stored."""
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def of(cls, who: str) -> "Identifiers":
        return cls(*json.loads(who))

    @property
    def label(self) -> str:
        return self.name or self.student or self.email or self.login or self.platform_id


def name_words(name: str) -> tuple[str, ...]:
    """A name's words, first name first, without case, accents or punctuation.

    What a course keeps of erased students is digests of these words, so no library's vocabulary may shape them.
    """
    family, comma, given = name.partition(",")
    if comma and "," not in given:
        name = f"{given} {family}"
    letters = unicodedata.normalize("NFKD", name.casefold())
    return tuple(re.findall(r"[^\s.,'’-]+", re.sub("[\u0300-\u036f]", "", letters)))
