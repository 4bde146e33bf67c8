"""The simulated course as tables in our own file formats."""

import datetime as dt
from collections.abc import Iterator
from random import Random

import numpy as np
import pandas as pd

from . import eyes
from .learners import Learner, make_learners
from .searching import Row, Work, resource_id
from .syllabus import FIRST_DAY, syllabus

_TEST = "Python basics"
_MOST_RECORDED = 40
_MOST_RATED = 12


def simulate(students: int = 40, seed: int = 0) -> dict[str, pd.DataFrame]:
    """A table for each format. Times have no zone, and are in `syllabus.ZONE`."""
    random = Random(seed)
    learners = make_learners(students, random)
    starters = [learner for learner in learners if learner.stops_after]
    assignments = syllabus().assignments
    activity = [
        row
        for learner in learners
        for assignment in assignments[: learner.stops_after]
        for row in Work(learner, assignment, random).do()
    ]
    tables = {
        "roster": _roster(learners),
        "concepts": (
            {"concept": concept, "group": group, "synonyms": synonyms}
            for group, concepts in syllabus().concepts.items()
            for concept, synonyms in concepts.items()
        ),
        "resources": _resources(),
        "activity": activity,
        "scores": [
            row for learner in starters for row in (*_marks(learner, random), *_quizzes(learner, random))
        ],
        "essays": [row for learner in starters for row in _essays(learner, random)],
        "ratings": [row for learner in starters[:_MOST_RATED] for row in ratings(learner, random, logs=2)],
    }
    frames = {kind: pd.DataFrame(list(rows)) for kind, rows in tables.items()}
    return frames | _gaze(starters[:_MOST_RECORDED], frames["scores"], np.random.default_rng(seed))


def ratings(learner: Learner, random: Random, logs: int) -> Iterator[Row]:
    """A noisy view of the hidden trait, and so not the rubric's own formula."""
    for assignment in syllabus().assignments[: min(logs, learner.stops_after)]:
        level = min(5, max(1, round(0.5 + 5 * learner.planning + random.gauss(0, 0.4))))
        yield {"student": learner.id, "level": level, "assignment": assignment.name}


def _roster(learners: list[Learner]) -> Iterator[Row]:
    for learner in learners:
        left = syllabus().assignments[learner.stops_after].start.date() if learner.leaves else None
        email = f"{learner.id}@example.edu"
        yield {
            "student": learner.id,
            "name": learner.name,
            "email": email,
            "section": learner.section,
            "left": left,
        }


def _resources() -> Iterator[Row]:
    for concept in dict.fromkeys(step.concept for step in syllabus().steps):
        sentences = [step.says for step in syllabus().steps if step.concept == concept]
        for form, kind, text in (
            ("notes", "text", sentences),
            ("video", "video", sentences[-1:]),
            ("diagram", "image", []),
        ):
            name = resource_id(concept, form)
            yield {
                "resource": name,
                "title": f"{form.capitalize()}: {concept}",
                "url": f"https://course.example.edu/{name}",
                "format": kind,
                "concepts": concept,
                "text": " ".join(text),
            }


def _marks(learner: Learner, random: Random) -> Iterator[Row]:
    for assignment in syllabus().assignments[: learner.stops_after]:
        if random.random() < 0.12 * (1 - learner.diligence):
            continue
        share = min(1, max(0.05, random.gauss(0.3 + 0.8 * learner.ability, 0.08)))
        yield {
            "student": learner.id,
            "assessment": assignment.name,
            "score": round(share * 20) if random.random() > 0.02 else "excused",
            "max_score": 20,
            "time": (assignment.due - dt.timedelta(days=random.choice((0, 0, 1)))).date(),
            "due": assignment.due.date(),
        }


def _quizzes(learner: Learner, random: Random) -> Iterator[Row]:
    """One question for each concept. Those with a hard step are learnt less."""
    hard = {step.concept for step in syllabus().steps if step.hard}
    for phase, day in _sittings(learner):
        for number, concept in enumerate(dict.fromkeys(step.concept for step in syllabus().steps), 1):
            chance = 0.1 + 0.5 * learner.ability**2
            if phase == "post":
                chance += (1 - chance) * learner.ability * (0.7 if concept in hard else 1.3)
            yield {
                "student": learner.id,
                "assessment": f"{_TEST} {phase}-test",
                "item": f"Q{number}",
                "concept": concept,
                "score": int(random.random() < chance),
                "max_score": 1,
                "time": day.date(),
            }


def _essays(learner: Learner, random: Random) -> Iterator[Row]:
    for phase, day in _sittings(learner):
        known = random.sample(syllabus().steps, round(learner.ability * (3 if phase == "pre" else 13)))
        opening = "I think a program is a series of orders." if phase == "pre" else "Here is what I know now."
        text = " ".join([opening, *(step.says for step in known)])
        yield {
            "student": learner.id,
            "phase": phase,
            "test": _TEST,
            "text": text,
            "time": day + dt.timedelta(hours=8),
        }


def _sittings(learner: Learner) -> list[tuple[str, dt.datetime]]:
    assignments = syllabus().assignments
    sittings = [("pre", FIRST_DAY)]
    if learner.stops_after == len(assignments):
        sittings.append(("post", assignments[-1].due + dt.timedelta(days=1)))
    return sittings


def _gaze(
    learners: list[Learner], scores: pd.DataFrame, random: np.random.Generator
) -> dict[str, pd.DataFrame]:
    """Each reads the notes and then, in the post-test, answers the question on them."""
    is_the_question = (scores.concept == eyes.QUESTION_CONCEPT) & scores.assessment.str.endswith("post-test")
    asked = scores[is_the_question].set_index("student")
    samples = []
    recordings = []
    for turn, learner in enumerate(learners):
        notes_day = syllabus().assignments[1].start
        made = {"Reading the notes": (eyes.reading_notes(learner, random), notes_day)}
        if learner.id in asked.index:
            is_right = asked.score[learner.id] == 1
            _, test_day = _sittings(learner)[-1]
            made["Post-test question"] = (eyes.answering(learner, is_right, random), test_day)
        for recording, (rows, day) in made.items():
            samples.append(rows.assign(student=learner.id, recording=recording))
            recordings.append(
                {
                    "student": learner.id,
                    "recording": recording,
                    "started": day + dt.timedelta(hours=10, minutes=5 * turn),
                    "accuracy": round(random.uniform(12, 30)),
                }
            )
    width, height = eyes.SCREEN
    _, areas = eyes.screens()
    question = f"{asked.assessment.iloc[0]}: {asked['item'].iloc[0]}"
    return {
        "gaze": pd.concat(samples),
        "recordings": pd.DataFrame(recordings).assign(
            pixels_per_degree=eyes.PIXELS_PER_DEGREE, screen_width=width, screen_height=height
        ),
        "areas": areas.assign(item=areas.stimulus.map({eyes.QUESTION: question})),
    }
