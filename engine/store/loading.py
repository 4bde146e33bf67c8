"""All that the analyses can read of a course: its uploads merged, with the teacher's decisions over them."""

from ..model.course_data import CourseData, with_assignments
from . import courses, facts, gaze, logs, overlays, students
from .connection import Connection


def load_course(connection: Connection, course: courses.CourseRecord) -> CourseData:
    activity = with_assignments(
        facts.activity(connection, course.id), facts.assignments(connection, course.id), course.timezone
    )
    return CourseData(
        zone=course.timezone,
        settings=overlays.settings(connection, course.id),
        class_list=students.students(connection, course.id),
        roll=students.roll(connection, course.id),
        activity=activity,
        scores=facts.scores(connection, course.id),
        marking=overlays.marking(connection, course.id),
        question_concepts=overlays.question_concepts(connection, course.id),
        uploaded_essays=facts.essays(connection, course.id),
        essay_rulings=overlays.essay_rulings(connection, course.id),
        gaze_parts=gaze.parts(connection, course.id),
        given_gaze_events=gaze.given_events(connection, course.id),
        areas=gaze.areas(connection, course.id),
        ratings=logs.ratings(connection, course.id),
        resources=facts.resources(connection, course.id),
        concepts=facts.concepts(connection, course.id),
        resource_choices=overlays.resource_choices(connection, course.id),
        task_corrections=overlays.task_corrections(connection, course.id),
    )
