"""Tests, question by question and concept by concept."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...model.lookup import lookup
from ...text.concepts import ConceptNetwork, split_list
from ...text.terms import words
from .counting import SettledMarks
from .gains import margin_of_mean
from .tables import MOVES, QUESTIONS

FEWEST_STUDENTS = 15
WEAK = 0.5


@dataclass(frozen=True)
class QuestionFindings:
    """`reliability` has each assessment's alpha and standard error; `mastery` each student's share in each concept."""

    questions: pd.DataFrame
    reliability: pd.DataFrame
    moves: pd.DataFrame
    mastery: pd.DataFrame


def analyse_questions(
    marks: SettledMarks, network: ConceptNetwork, own_concepts: Mapping[tuple[str, str], str]
) -> QuestionFindings:
    answers = _with_fractions(marks.answers[marks.answers.status.isin(["graded", "missing"])])
    rows = []
    tests = []
    for assessment, own in answers.groupby("assessment"):
        whose = pd.MultiIndex.from_frame(own[["student", "item"]])
        points = (own.fraction * own.worth).set_axis(whose).unstack("item")
        points = points[own["item"].unique()]
        about = own.groupby("item").agg(
            students=("student", "size"),
            difficulty=("fraction", "mean"),
            concept=("concept", "last"),
            worth=("worth", "max"),
        )
        alpha, error = _reliability(points.dropna(), about.worth.sum())
        tests.append((assessment, alpha, error))
        is_pre = marks.assessments.phase[assessment] == "pre"
        for item in points:
            concept = about.concept[item]
            if not isinstance(concept, str):
                concept = "; ".join(network.names[at] for at in network.find(words(item)))
            students = about.students[item]
            difficulty = about.difficulty[item]
            discrimination = _discrimination(points, item)
            rows.append(
                {
                    "assessment": assessment,
                    "item": item,
                    "concept": own_concepts.get((assessment, item), concept),
                    "students": students,
                    "difficulty": difficulty,
                    "discrimination": discrimination,
                    "fault": _fault(students, difficulty, discrimination, is_pre=is_pre),
                }
            )
    questions = QUESTIONS.select(pd.DataFrame(rows))
    reliability = pd.DataFrame(tests, columns=["assessment", "alpha", "error"]).set_index("assessment")
    by_concept = _by_concept(answers, questions, marks)
    question_moves = _moves(answers.assign(subject=answers["item"]), marks, "question")
    concept_moves = _moves(by_concept, marks, "concept")
    return QuestionFindings(
        questions=questions,
        reliability=reliability.astype(float),
        moves=pd.concat([question_moves, concept_moves]),
        mastery=_mastery(by_concept, marks),
    )


def _with_fractions(answers: pd.DataFrame) -> pd.DataFrame:
    """A question that states no maximum is worth the best score on it, and at least 1."""
    question = [answers.assessment, answers["item"]]
    stated = answers.max_score.groupby(question).transform("max")
    best = answers.score.groupby(question).transform("max")
    worth = stated.fillna(best.clip(lower=1))
    return answers.assign(worth=worth, fraction=(answers.score.fillna(0) / worth).clip(0, 1))


def _mastery(by_concept: pd.DataFrame, marks: SettledMarks) -> pd.DataFrame:
    taught = by_concept[lookup(by_concept.assessment, marks.assessments.phase) != "pre"]
    shares = taught.groupby(["student", "subject"], as_index=False).agg(
        share=("fraction", "mean"), questions=("fraction", "size")
    )
    return shares.rename(columns={"subject": "concept"})


def _reliability(points: pd.DataFrame, out_of: float) -> tuple[float, float]:
    """Cronbach's alpha, and the standard error of measurement as a fraction of the maximum."""
    students, count = points.shape
    spread = points.sum(axis=1).var()
    if students < FEWEST_STUDENTS or count < 3 or not spread > 0:
        return math.nan, math.nan
    alpha = count / (count - 1) * (1 - points.var().sum() / spread)
    return alpha, math.sqrt(spread * (1 - min(max(alpha, 0), 1))) / out_of


def _discrimination(points: pd.DataFrame, item: str) -> float:
    """The correlation of a question with the rest of its test."""
    own = points[item].dropna()
    rest = points.loc[own.index].drop(columns=item).mean(axis=1).dropna()
    if len(rest) < FEWEST_STUDENTS or len(points.columns) < 3:
        return math.nan
    if not min(own[rest.index].std(), rest.std()) > 1e-12:
        return math.nan
    return float(own.corr(rest))


def _fault(students: int, difficulty: float, discrimination: float, *, is_pre: bool) -> str:
    """Before any teaching, a hard question that students guess at is no fault."""
    if students < FEWEST_STUDENTS:
        return ""
    if is_pre:
        return "nearly everyone knew it already" if difficulty > 0.9 else ""
    if discrimination < -0.1:
        return "stronger students did worse: check the key"
    if difficulty < 0.15:
        return "nearly everyone got it wrong"
    if difficulty > 0.95:
        return "nearly everyone got it right"
    return "does not tell stronger from weaker" if discrimination < 0.1 else ""


def _by_concept(answers: pd.DataFrame, questions: pd.DataFrame, marks: SettledMarks) -> pd.DataFrame:
    """A row for each answer and concept. A whole assessment counts as one answer where it names a concept."""
    of_questions = answers.drop(columns="concept").merge(questions[["assessment", "item", "concept"]])
    of_assessments = marks.counted.dropna(subset=["concept", "fraction"])
    rows = pd.concat([of_questions, of_assessments])[["student", "assessment", "concept", "fraction"]]
    lists = {cell: split_list(cell) for cell in rows.concept.unique()}
    return (
        rows.assign(subject=rows.concept.astype(object).map(lists))
        .explode("subject")
        .dropna(subset="subject")
        .astype({"subject": "str"})
    )


def _moves(rows: pd.DataFrame, marks: SettledMarks, kind: str) -> pd.DataFrame:
    """How each question or concept moved, among students who met it both times."""
    paired = rows[["student", "assessment", "subject", "fraction"]].merge(marks.pairs, on="assessment")
    halves = (
        paired.groupby(["test", "subject", "student", "phase"], sort=False).fraction.mean().unstack("phase")
    )
    complete = halves.reindex(columns=["pre", "post"]).dropna()
    moves = []
    for (test, subject), both in complete.groupby(level=["test", "subject"], sort=False):
        margin = margin_of_mean(np.asarray(both.post - both.pre, float)) if len(both) >= 5 else math.nan
        moves.append((test, kind, subject, len(both), both.pre.mean(), both.post.mean(), margin))
    return pd.DataFrame(moves, columns=MOVES.column_names)
