"""Everything about what was learned, as result tables."""

from collections.abc import Mapping

import pandas as pd

from ...model.course_data import CourseData
from ...privacy.classmates import names_anyone
from ..essays.concepts import count_essays, gather_essays
from ..essays.origins import word_origins
from ..resources import use
from .counting import Marks
from .gains import student_gains
from .questions import analyse_questions


def quiz_tables(data: CourseData, marks: Marks) -> dict[str, pd.DataFrame]:
    questions = analyse_questions(marks, data.network(), data.question_concepts)
    scores = marks.counted.groupby("assessment").score
    assessments = marks.assessments.assign(
        marked=scores.count(),
        median=scores.median(),
        mean=scores.mean(),
        mean_of_attempts=marks.attempts.groupby("assessment").score.mean(),
        alpha=questions.reliability.alpha,
    )
    return {
        "assessments": assessments.fillna({"marked": 0}).reset_index(),
        "pairs": marks.pairs,
        "marks": marks.counted,
        "gains": student_gains(marks, questions.reliability.error),
        "questions": questions.questions,
        "moves": questions.moves,
        "mastery": questions.mastery,
    }


def essay_tables(
    data: CourseData, marks: Marks, opens: pd.DataFrame, words_read: Mapping[tuple[str, str], str]
) -> dict[str, pd.DataFrame]:
    network, essays = data.network(), gather_essays(data.essays, marks)
    counted, matches = count_essays(essays, network, data.essay_rulings)
    origins = (
        pd.DataFrame()
        if essays.empty
        else word_origins(essays.assign(day=data.days(essays)), opens, data.resources, network, words_read)
    )
    return {"essays": counted, "essay_concepts": matches, "word_origins": origins}


def use_tables(data: CourseData, opens: pd.DataFrame) -> dict[str, pd.DataFrame]:
    library = use.use_by_resource(opens, data.resources)
    is_personal = [names_anyone(texts, data.roll) for texts in library[["resource", "title", "url"]].values]
    return {
        "use": use.use_by_week(opens),
        "library": library.assign(is_personal=pd.array(is_personal, bool)),
        "sittings": use.sittings(data.activity, opens),
    }
