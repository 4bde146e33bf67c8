"""A small class whose files each know its students in another way."""

from studytrail.engine.store import courses, facts, gaze, students
from studytrail.engine.store.connection import reading

ROSTER = "student,name,email\n11,Ada Ashgrove,ada@example.org\n12,Ben Birchall,ben@example.org\n"
MARKS = "email,Quiz /10\nada@example.org,4\nben@example.org,6\n"
LISTS = {
    "concepts": facts.concepts,
    "assignments": facts.assignments,
    "resources": facts.resources,
    "areas": gaze.areas,
}


def read(course, reader):
    """What a page would show of something that no export has."""
    with reading(course.store) as connection:
        return reader(connection, courses.require(connection, course.name).id)


def cells(table, columns):
    chosen = table[columns.split()].astype(object)
    return [tuple(row) for row in chosen.where(chosen.notna(), None).to_numpy()]


def who_with(course, text):
    """The one description of a person that has this text."""
    [who] = [who for who in read(course, students.members).who if text in who]
    return who


def take_back_last(course):
    course.correct.take_back(course.correct.changes().change.iloc[0])
