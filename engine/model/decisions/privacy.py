"""Decisions on who may look, and on what must stay out."""

from dataclasses import dataclass

from .base import Decision


@dataclass(frozen=True)
class Access(Decision):
    kind = "access"
    affects = ()
    verbatim = ("email",)

    email: str
    is_teacher: bool

    @property
    def subject(self) -> str:
        return self.email

    def described(self) -> str:
        return f"{self.email} {'may' if self.is_teacher else 'may no longer'} open the course"


@dataclass(frozen=True)
class RemovedSearch(Decision):
    kind = "removed search"
    affects = ()
    rests_on = "activity"
    is_shared_by_a_split = True
    verbatim = ("digest",)

    digest: str

    def described(self) -> str:
        return "Removed a search. Taking this back only lets later uploads bring it in"


@dataclass(frozen=True)
class Erasure(Decision):
    """What a course keeps of an erased student: their blinded descriptions, and digests of their spellings."""

    kind = "erasure"
    affects = ()
    verbatim = ("whos", "keys", "beginnings")

    whos: tuple[str, ...]
    on_roster: bool
    keys: tuple[str, ...]
    beginnings: tuple[str, ...]

    def described(self) -> str:
        return "Erased a student. Taking this back only lets later uploads bring them in"


@dataclass(frozen=True)
class FirstErasures(Decision):
    """Students erased by release 0.1.0. It kept one digest for each id and name, without saying whose."""

    kind = "first erasures"
    affects = ()
    verbatim = ("digests",)

    digests: tuple[str, ...]

    def described(self) -> str:
        return "Erased students. Taking this back only lets later uploads bring them in"
