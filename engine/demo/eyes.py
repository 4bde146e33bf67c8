"""Two simulated screens, a page of notes and a quiz question, and a student looking at them at 60 Hz."""

import io
import textwrap
from functools import cache

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw, ImageFont

from .learners import Learner
from .syllabus import syllabus

RATE_HZ, PIXELS_PER_DEGREE, SCREEN = 60, 38, (1280, 720)
NOTES, QUESTION, QUESTION_CONCEPT = "file-notes", "quiz question", "file"
_ASKED = "Where does a relative path start from?"
_OPTIONS = ("The script's folder", "The home folder", "The working directory", "The top of the disk")
_RIGHT = 2

Place = tuple[float, float]


@cache
def screens() -> tuple[dict[str, bytes], pd.DataFrame]:
    """Each screen as a PNG, and its areas: a box for each word of the notes and each option of the question."""
    font, pictures = ImageFont.load_default(38), {}
    areas: list[dict[str, object]] = []
    notes = " ".join(step.says for step in syllabus().steps if step.concept == QUESTION_CONCEPT)
    for stimulus, lines in ((NOTES, textwrap.wrap(notes, 48)), (QUESTION, [_ASKED, *_OPTIONS])):
        pen = ImageDraw.Draw(page := Image.new("RGB", SCREEN, "white"))
        for row, line in enumerate(lines):
            left, top = 160.0, 110 + 110 * row
            for text in line.split() if stimulus == NOTES else [line]:
                pen.text((left, top), text, "black", font)
                right = left + pen.textlength(f"{text} ", font)
                word = {"aoi": f"word {len(areas) + 1}", "word": text.strip(".,")}
                option = (
                    {"aoi": f"option {row}", "correct": "yes" if row - 1 == _RIGHT else "no"}
                    if row
                    else {"aoi": "question"}
                )
                areas.append(
                    {
                        "stimulus": stimulus,
                        "x0": round(left),
                        "y0": top - 8,
                        "x1": round(right),
                        "y1": top + 52,
                    }
                    | (word if stimulus == NOTES else option)
                )
                left = right
        page.save(content := io.BytesIO(), "PNG")
        pictures[stimulus] = content.getvalue()
    return pictures, pd.DataFrame(areas)


def reading_notes(learner: Learner, random: np.random.Generator) -> pd.DataFrame:
    """Weaker readers go back more, and careless ones skip words."""
    words, places, at = _centres(NOTES), [], 0
    while at < len(words):
        places.append(words[at])
        goes_back = random.random() < 0.3 * (1 - learner.ability)
        at = max(at - 1, 0) if goes_back else at + 1 + (random.random() > 0.3 + 0.7 * learner.diligence)
    return _samples(places, learner, random).assign(stimulus=NOTES)


def answering(learner: Learner, is_right: bool, random: np.random.Generator) -> pd.DataFrame:
    """One who gets it wrong may never reach the right option, or may go to and fro."""
    (x, y), *options = _centres(QUESTION)
    stops_early = not is_right and random.random() < 0.35
    order = (
        [0, 1, 0]
        if stops_early
        else [0, 1, 2, 3, *[0, _RIGHT] * random.poisson(0.3 if is_right else 1.2), _RIGHT if is_right else 0]
    )
    places = [(x + step, y) for step in range(-280, 300, 110)] + [
        (options[at][0] + step, options[at][1]) for at in order for step in (-80, 60)
    ]
    return _samples(places, learner, random).assign(stimulus=QUESTION)


def _centres(stimulus: str) -> list[Place]:
    boxes = screens()[1].query("stimulus == @stimulus")
    return list(zip((boxes.x0 + boxes.x1) / 2, (boxes.y0 + boxes.y1) / 2, strict=True))


def _samples(places: list[Place], learner: Learner, random: np.random.Generator) -> pd.DataFrame:
    holds = (
        random.gamma(9, (380 - 130 * learner.ability) / 9 * RATE_HZ / 1000, len(places)).round().astype(int)
        + 4
    )
    path = np.repeat(np.array(places) + random.normal(0, 7, (len(places), 2)), holds, axis=0)
    leaving = np.cumsum(holds)[:-1] - 1
    path[leaving] = (path[leaving] + path[leaving + 1]) / 2
    path += random.normal(0, 1.6, path.shape)

    seconds = np.arange(len(path)) / RATE_HZ
    pupil = 3.4 + 0.4 * (1 - learner.ability) * (1 - np.exp(-seconds / 6)) + 0.06 * np.sin(seconds / 1.7)
    samples = pd.DataFrame(
        {"x": path[:, 0], "y": path[:, 1], "pupil": pupil + random.normal(0, 0.02, len(path))}
    )
    for start in random.integers(30, len(path) - 30, random.poisson(seconds[-1] / 5)):
        samples.iloc[start : start + random.integers(6, 14)] = np.nan
    return samples.assign(time_ms=seconds * 1000).round(2)
