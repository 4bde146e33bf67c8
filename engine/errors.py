"""The failures that a teacher is told about. Each message says what is wrong and what to do."""


class StudytrailError(Exception):
    """A failure with a message fit to show as it is."""


class BadFileError(StudytrailError):
    """A file cannot be used."""


class UnusableFileError(BadFileError):
    """A file is sound, but holds nothing for Studytrail. Inside a zip, it is passed over."""


class UnknownLayoutError(UnusableFileError):
    """A table that could be read if the teacher said which column is which."""


class UnansweredError(BadFileError):
    """A file leaves open something that only the teacher knows.

    `option` names the field of `ReadOptions` that answers the question.
    """

    def __init__(self, question: str, option: str, flag: str) -> None:
        super().__init__(f"{question} Say so with {flag}.")
        self.question = question
        self.option = option


class UnknownCourseError(StudytrailError):
    """Its message lists the store's courses, so only the store's owner may see it."""

    for_teachers = "This course is no longer in the store."


class StoreError(StudytrailError):
    """The store cannot be opened or written."""
