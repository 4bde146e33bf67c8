"""What a page shows when something goes wrong."""

from studytrail.engine.errors import StudytrailError, UnknownCourseError

from .markup import notice


def show_failure(error: Exception) -> bool:
    if isinstance(error, UnknownCourseError):
        notice(error.for_teachers, "problem")
    elif isinstance(error, StudytrailError):
        notice(str(error), "problem")
    else:
        notice(
            f"This page failed ({type(error).__name__}). Your data is unchanged. Try reloading it.", "problem"
        )
    return True
