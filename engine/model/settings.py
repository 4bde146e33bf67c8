"""What a teacher can set for a course."""

from dataclasses import dataclass

from .decisions.settings import ScreenSize


@dataclass(frozen=True)
class Settings:
    """`language` sets stemming and stop words. `encoder` is a sentence encoder's hub name or folder, if one is on."""

    language: str = "english"
    encoder: str = ""
    screen: ScreenSize | None = None
