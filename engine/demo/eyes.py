"""Two simulated screens, a page of notes and a quiz question, and a student looking at them at 60 Hz."""

import io
import textwrap
from functools import cache

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw, ImageFont

from .learners import Learner
from .syllabus import syllabus

RATE_HZ = 60
PIXELS_PER_DEGREE = 38
SCREEN = (1280, 720)
NOTES = "file-notes"
QUESTION = "quiz question"
QUESTION_CONCEPT = "file"
_ASKED = "Where does a relative path start from?"
_OPTIONS = ("The script's folder", "The home folder", "The working directory", "The top of the disk")
_RIGHT = 2

Place = tuple[float, float]


@cache
def screens() -> tuple[dict[str, bytes], pd.DataFrame]:
    """Each screen as a PNG, and its areas: a box for each word of the notes and each option of the question."""
    font = ImageFont.load_default(38)
    pictures = {}
    areas: list[dict[str, object]] = []
    notes = " ".join(step.says for step in syllabus().steps if step.concept == QUESTION_CONCEPT)
    for stimulus, lines in ((NOTES, textwrap.wrap(notes, 48)), (QUESTION, [_ASKED, *_OPTIONS])):
        page = Image.new("RGB", SCREEN, "white")
        pen = ImageDraw.Draw(page)
        for row, line in enumerate(lines):
            left = 160.0
            top = 110 + 110 * row
            for text in line.split() if stimulus == NOTES else [line]:
                pen.text((left, top), text, "black", font)
                right = left + pen.textlength(f"{text} ", font)
                area: dict[str, object] = {
                    "stimulus": stimulus,
                    "x0": round(left),
                    "y0": top - 8,
                    "x1": round(right),
                    "y1": top + 52,
                }
                if stimulus == NOTES:
                    area |= {"aoi": f"word {len(areas) + 1}", "word": text.strip(".,")}
                elif row == 0:
                    area |= {"aoi": "question"}
                else:
                    area |= {"aoi": f"option {row}", "correct": "yes" if row - 1 == _RIGHT else "no"}
                areas.append(area)
                left = right
        content = io.BytesIO()
        page.save(content, "PNG")
        pictures[stimulus] = content.getvalue()
    return pictures, pd.DataFrame(areas)


def reading_notes(learner: Learner, random: np.random.Generator) -> pd.DataFrame:
    """Weaker readers go back more, and careless ones skip words."""
    words = _centres(NOTES)
    places = []
    at = 0
    while at < len(words):
        places.append(words[at])
        goes_back = random.random() < 0.3 * (1 - learner.ability)
        if goes_back:
            at = max(at - 1, 0)
        else:
            skips = random.random() > 0.3 + 0.7 * learner.diligence
            at += 2 if skips else 1
    return _samples(places, learner, random).assign(stimulus=NOTES)


def answering(learner: Learner, is_right: bool, random: np.random.Generator) -> pd.DataFrame:
    """One who gets it wrong may never reach the right option, or may go to and fro."""
    (x, y), *options = _centres(QUESTION)
    stops_early = not is_right and random.random() < 0.35
    if stops_early:
        order = [0, 1, 0]
    else:
        waverings = random.poisson(0.3 if is_right else 1.2)
        chosen = _RIGHT if is_right else 0
        order = [0, 1, 2, 3] + [0, _RIGHT] * waverings + [chosen]
    places = [(x + step, y) for step in range(-280, 300, 110)]
    for option in order:
        option_x, option_y = options[option]
        places += [(option_x - 80, option_y), (option_x + 60, option_y)]
    return _samples(places, learner, random).assign(stimulus=QUESTION)


def _centres(stimulus: str) -> list[Place]:
    _, areas = screens()
    boxes = areas[areas.stimulus == stimulus]
    return list(zip((boxes.x0 + boxes.x1) / 2, (boxes.y0 + boxes.y1) / 2, strict=True))


def _samples(places: list[Place], learner: Learner, random: np.random.Generator) -> pd.DataFrame:
    mean_hold_ms = 380 - 130 * learner.ability
    holds = random.gamma(9, mean_hold_ms / 9 * RATE_HZ / 1000, len(places)).round().astype(int) + 4
    path = np.repeat(np.array(places) + random.normal(0, 7, (len(places), 2)), holds, axis=0)
    leaving = np.cumsum(holds)[:-1] - 1
    path[leaving] = (path[leaving] + path[leaving + 1]) / 2
    path += random.normal(0, 1.6, path.shape)

    seconds = np.arange(len(path)) / RATE_HZ
    pupil = 3.4 + 0.4 * (1 - learner.ability) * (1 - np.exp(-seconds / 6)) + 0.06 * np.sin(seconds / 1.7)
    samples = pd.DataFrame(
        {"x": path[:, 0], "y": path[:, 1], "pupil": pupil + random.normal(0, 0.02, len(path))}
    )
    blinks = random.poisson(seconds[-1] / 5)
    for start in random.integers(30, len(path) - 30, blinks):
        samples.iloc[start : start + random.integers(6, 14)] = np.nan
    return samples.assign(time_ms=seconds * 1000).round(2)
