"""Decisions on reaching students, and on what to give them."""

from dataclasses import dataclass

from .base import Decision


@dataclass(frozen=True)
class Contact(Decision):
    """The teacher got in touch. The last four fields are the help list's figures for the student then."""

    kind = "contact"
    affects = ()
    verbatim = ("day",)

    day: str
    note: str
    flagged: bool | None = None
    active_days: float | None = None
    missed: float | None = None
    average: float | None = None

    def described(self) -> str:
        return f"Contacted on {self.day}" + (f": {self.note}" if self.note else "")


@dataclass(frozen=True)
class MessageTemplate(Decision):
    kind = "message template"
    affects = ()

    template: str

    def described(self) -> str:
        return "Changed the message to students" if self.template else "Went back to the usual message"


@dataclass(frozen=True)
class ResourceChoice(Decision):
    """`choice` is "pin", "block" or None, for one student or for the class."""

    kind = "resource choice"
    affects = ("resource_choices",)

    resource: str
    choice: str | None

    @property
    def subject(self) -> str:
        return self.resource

    def described(self) -> str:
        verbs = {"pin": "Always recommend", "block": "Never recommend", None: "Neither pin nor block"}
        return f"{verbs[self.choice]} {self.resource}"
