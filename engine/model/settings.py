"""What a teacher can set for a course."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """`language` sets stemming and stop words. `encoder` is a sentence encoder's hub name or folder, if one is on."""

    language: str = "english"
    encoder: str = ""
    # Width and height in pixels, then width and distance from the eyes in millimetres.
    screen: str = ""
