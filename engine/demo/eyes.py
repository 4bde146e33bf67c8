"""A simulated student reading a page in front of a 60 Hz eye tracker."""

import numpy as np
import pandas as pd

from studytrail.engine.demo.learners import Learner

RATE_HZ, PIXELS_PER_DEGREE = 60, 38
_LINES, _FIRST_LINE, _LINE_HEIGHT, _LEFT, _RIGHT = 12, 150, 46, 220, 1060


def reading_samples(learner: Learner, random: np.random.Generator) -> pd.DataFrame:
    """time_ms, x, y, pupil. Weaker readers look longer and go back more; careless ones skip lines."""
    places = []
    for line in range(_LINES):
        x: float = _LEFT if random.random() < 0.45 + 0.55 * learner.diligence or not line else _RIGHT
        while x < _RIGHT:
            places.append((x, _FIRST_LINE + line * _LINE_HEIGHT + random.normal(0, 4)))
            goes_back = random.random() < 0.25 * (1 - learner.ability)
            x = max(x + random.normal(-70 if goes_back else 105, 15), _LEFT)
    holds = (
        random.gamma(9, (330 - 130 * learner.ability) / 9 * RATE_HZ / 1000, len(places)).round().astype(int)
        + 4
    )
    path = np.repeat(np.array(places), holds, axis=0)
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
