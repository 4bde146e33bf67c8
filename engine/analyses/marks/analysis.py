"""What the marks show: of each assessment, each student's gain, and each question and concept."""

from collections.abc import Mapping

import pandas as pd

from ...text.concepts import ConceptNetwork
from ..declaration import Analysis, Progress, Results
from .counting import SettledMarks
from .exports import EXPORTS
from .gains import student_gains
from .questions import analyse_questions
from .tables import ASSESSMENTS, GAINS, MARKS, MASTERY, MOVES, PAIRS, QUESTIONS


def analyse_marks(
    settled_marks: SettledMarks,
    network: ConceptNetwork,
    question_concepts: Mapping[tuple[str, str], str],
    progress: Progress,
) -> Results:
    progress("Working out gains", 0)
    found = analyse_questions(settled_marks, network, question_concepts)
    return {
        ASSESSMENTS: ASSESSMENTS.select(_assessments(settled_marks, found.reliability.alpha)),
        PAIRS: settled_marks.pairs,
        MARKS: MARKS.select(settled_marks.counted),
        GAINS: student_gains(settled_marks, found.reliability.error),
        QUESTIONS: found.questions,
        MOVES: found.moves,
        MASTERY: found.mastery,
    }


def _assessments(marks: SettledMarks, alpha: pd.Series) -> pd.DataFrame:
    scores = marks.counted.groupby("assessment").score
    assessments = marks.assessments.assign(
        marked=scores.count(),
        median=scores.median(),
        mean=scores.mean(),
        mean_of_attempts=marks.attempts.groupby("assessment").score.mean(),
        alpha=alpha,
    )
    return assessments.fillna({"marked": 0}).reset_index()


ANALYSIS = Analysis(analyse_marks, (ASSESSMENTS, PAIRS, MARKS, GAINS, QUESTIONS, MOVES, MASTERY), EXPORTS)
