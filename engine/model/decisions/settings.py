"""Decisions that hold for a whole course."""

from dataclasses import dataclass

from .base import Decision


@dataclass(frozen=True)
class TimeZone(Decision):
    """`batch` is the import that it was given with, if any. Undoing that import takes it back."""

    kind = "time zone"
    # Times that named no zone are read anew.
    affects = ("zone", "activity", "scores", "uploaded_essays", "gaze_parts", "task_corrections")
    verbatim = ("zone",)

    zone: str
    batch: int | None = None

    def described(self) -> str:
        return f"The time zone is {self.zone}"


@dataclass(frozen=True)
class CourseLanguage(Decision):
    kind = "language"
    affects = ("language", "roll")
    verbatim = ("language",)

    language: str

    def described(self) -> str:
        return f"The language is {self.language.capitalize()}"


@dataclass(frozen=True)
class Encoder(Decision):
    kind = "encoder"
    affects = ("encoder",)
    verbatim = ("name",)

    name: str

    def described(self) -> str:
        return f"The sentence encoder is {self.name or 'off'}"


@dataclass(frozen=True)
class ScreenSize(Decision):
    """The screen of recordings whose files do not describe theirs."""

    kind = "screen"
    affects = ("screen",)

    width_px: float
    height_px: float
    width_mm: float
    distance_mm: float

    def described(self) -> str:
        return (
            f"The screen is {self.width_px:g} by {self.height_px:g} pixels, "
            f"{self.width_mm:g} mm wide and {self.distance_mm:g} mm away"
        )


@dataclass(frozen=True)
class Picture(Decision):
    kind = "picture"
    affects = ()

    stimulus: str
    picture: str | None

    @property
    def subject(self) -> str:
        return self.stimulus

    def described(self) -> str:
        return f"The picture of {self.stimulus} is {self.picture or 'the one that has its name'}"
