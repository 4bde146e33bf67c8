"""Changing a course's settings."""

from pathlib import Path

from ..errors import StudytrailError
from ..model.decisions.settings import CourseLanguage, Encoder, Picture, ScreenSize, TimeZone
from ..model.timezones import checked_zone
from ..store import clocks, courses, overlays
from ..text.terms import LANGUAGES
from .changes import Changes


class SettingChanges(Changes):
    def set_timezone(self, zone: str) -> None:
        """The zone of every time that names none, in earlier uploads too."""
        zone = checked_zone(zone)
        with self._course() as (connection, course):
            if zone != course.timezone:
                self._record(connection, course, [(TimeZone(zone), None)])

    def follow_timezone(self, upload: int) -> None:
        """Say that an upload's times named no zone and are in the course's, though it was read in one of its own."""
        with self._course() as (connection, course):
            zones = clocks.in_own_zones(connection, course.id).set_index("upload").zone
            if upload not in zones.index:
                raise StudytrailError(f"Upload {upload} has no time zone of its own.")
            clocks.follow_course(connection, course.id, upload, zones[upload])
            clocks.set_zone(connection, course.id, course.timezone)
            courses.mark_changed(connection, course.id)

    def set_language(self, language: str) -> None:
        if language.lower() not in LANGUAGES:
            raise StudytrailError(
                f'Studytrail has no stemming for "{language}". Choose from: {", ".join(LANGUAGES)}.'
            )
        with self._course() as (connection, course):
            if language.lower() != overlays.settings(connection, course.id).language:
                self._record(connection, course, [(CourseLanguage(language.lower()), None)])

    def set_encoder(self, encoder: str | None) -> None:
        """Turn on a sentence encoder by its hub name or folder, or with None turn it off."""
        name = (encoder or "").strip()
        if name and Path(name).is_dir():
            name = str(Path(name).resolve())
        with self._course() as (connection, course):
            if name != overlays.settings(connection, course.id).encoder:
                self._record(connection, course, [(Encoder(name), None)])

    def set_screen(self, width_px: float, height_px: float, width_mm: float, distance_mm: float) -> None:
        """The screen of recordings whose files do not describe theirs."""
        sizes = [float(size) for size in (width_px, height_px, width_mm, distance_mm)]
        if not all(0 < size < 1e6 for size in sizes):
            raise StudytrailError("A screen's sizes and distance must be above 0.")
        self._decide(ScreenSize(*sizes))

    def set_picture(self, stimulus: str, picture: str | None) -> None:
        self._decide(Picture(stimulus, picture))
