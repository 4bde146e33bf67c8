"""Tests, question by question and concept by concept."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...model.lookup import lookup
from ...text.concepts import ConceptNetwork, split_list
from ...text.terms import words
from .counting import Marks
from .gains import margin_of_mean

FEWEST_STUDENTS = 15
WEAK = 0.5


@dataclass(frozen=True)
class Questions:
    """`reliability` has each assessment's alpha and standard error; `mastery` each student's share in each concept."""

    questions: pd.DataFrame
    reliability: pd.DataFrame
    moves: pd.DataFrame
    mastery: pd.DataFrame


def analyse_questions(
    marks: Marks, network: ConceptNetwork, own_concepts: dict[tuple[str, str], str]
) -> Questions:
    answers = marks.answers[marks.answers.status.isin(["graded", "missing"])]
    question = [answers.assessment, answers["item"]]
    worth = (
        answers.max_score.groupby(question)
        .transform("max")
        .fillna(answers.score.groupby(question).transform("max").clip(lower=1))
    )
    answers = answers.assign(worth=worth, fraction=(answers.score.fillna(0) / worth).clip(0, 1))
    rows, tests = [], []
    for assessment, own in answers.groupby("assessment"):
        points = (
            (own.fraction * own.worth)
            .set_axis(pd.MultiIndex.from_frame(own[["student", "item"]]))
            .unstack("item")
        )
        points = points[own["item"].unique()]
        about = own.groupby("item").agg(
            students=("student", "size"),
            difficulty=("fraction", "mean"),
            concept=("concept", "last"),
            worth=("worth", "max"),
        )
        tests.append((assessment, *_reliability(points.dropna(), about.worth.sum())))
        for item in points:
            named = (
                about.concept[item]
                if isinstance(about.concept[item], str)
                else "; ".join(network.names[at] for at in network.find(words(item)))
            )
            facts = (about.students[item], about.difficulty[item], _discrimination(points, item))
            fault = _fault(*facts, is_pre=marks.assessments.phase[assessment] == "pre")
            rows.append((assessment, item, own_concepts.get((assessment, item), named), *facts, fault))
    questions = pd.DataFrame(
        rows, columns=["assessment", "item", "concept", "students", "difficulty", "discrimination", "fault"]
    )
    questions = questions.astype(dict.fromkeys(("assessment", "item", "concept"), "str"))
    by_concept = _by_concept(answers, questions, marks)
    taught = by_concept[lookup(by_concept.assessment, marks.assessments.phase) != "pre"]
    return Questions(
        questions,
        pd.DataFrame(tests, columns=["assessment", "alpha", "error"]).set_index("assessment").astype(float),
        pd.concat(
            [
                _moves(answers.assign(subject=answers["item"]), marks, "question"),
                _moves(by_concept, marks, "concept"),
            ]
        ),
        taught.groupby(["student", "subject"], as_index=False)
        .agg(share=("fraction", "mean"), questions=("fraction", "size"))
        .rename(columns={"subject": "concept"}),
    )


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
    if (
        len(rest) < FEWEST_STUDENTS
        or points.shape[1] < 3
        or not min(own[rest.index].std(), rest.std()) > 1e-12
    ):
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
    if difficulty < 0.15 or difficulty > 0.95:
        return f"nearly everyone got it {'wrong' if difficulty < 0.5 else 'right'}"
    return "does not tell stronger from weaker" if discrimination < 0.1 else ""


def _by_concept(answers: pd.DataFrame, questions: pd.DataFrame, marks: Marks) -> pd.DataFrame:
    """A row for each answer and concept. A whole assessment counts as one answer where it names a concept."""
    of_questions = answers.drop(columns="concept").merge(questions[["assessment", "item", "concept"]])
    rows = pd.concat([of_questions, marks.counted.dropna(subset=["concept", "fraction"])])[
        ["student", "assessment", "concept", "fraction"]
    ]
    lists = {cell: split_list(cell) for cell in rows.concept.unique()}
    return (
        rows.assign(subject=rows.concept.astype(object).map(lists))
        .explode("subject")
        .dropna(subset="subject")
        .astype({"subject": "str"})
    )


def _moves(rows: pd.DataFrame, marks: Marks, kind: str) -> pd.DataFrame:
    """How each question or concept moved, among students who met it both times."""
    paired = rows[["student", "assessment", "subject", "fraction"]].merge(marks.pairs, on="assessment")
    halves = (
        paired.groupby(["test", "subject", "student", "phase"], sort=False).fraction.mean().unstack("phase")
    )
    moves = []
    for (test, subject), both in (
        halves.reindex(columns=["pre", "post"]).dropna().groupby(level=[0, 1], sort=False)
    ):
        margin = margin_of_mean(np.asarray(both.post - both.pre, float)) if len(both) >= 5 else math.nan
        moves.append((test, kind, subject, len(both), both.pre.mean(), both.post.mean(), margin))
    return pd.DataFrame(moves, columns=["test", "kind", "subject", "students", "pre", "post", "margin"])
