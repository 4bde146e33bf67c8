"""Screens, and how the names of stimuli are matched."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

HEAT_SHAPE = (54, 96)
# What gaze given as fractions is drawn on, where nobody has said how large the screen was.
USUAL_SCREEN = (1920, 1080)


def stimulus_key(name: str) -> str:
    """The same for "Page 6.PNG" and "page_6_aois"."""
    bare = re.sub(r"(?i)(\.[a-z]{3,4}|[-_ ](aois?|areas))+$", "", name)
    return " ".join(re.findall(r"[^\W_]+", bare.casefold()))


def best_match(stimulus: str, names: Iterable[str]) -> str | None:
    """The name that is the stimulus's, or failing that the only one that ends with it."""
    key = stimulus_key(stimulus)
    keys = {name: stimulus_key(name) for name in names}
    for name, other in keys.items():
        if other == key:
            return name
    ending = [name for name, other in keys.items() if key and other.endswith(f" {key}")]
    return ending[0] if len(ending) == 1 else None


def heat_of(looks: pd.DataFrame, frame: tuple[float, float, float, float]) -> np.ndarray:
    """Each cell's share of the looking time. `frame` is left, top, right, bottom."""
    from scipy.ndimage import gaussian_filter

    left, top, right, bottom = frame
    lasted = looks.end_ms - looks.start_ms + 1
    cells, _, _ = np.histogram2d(
        looks.y, looks.x, HEAT_SHAPE, [(top, bottom), (left, right)], weights=lasted / max(lasted.sum(), 1)
    )
    return gaussian_filter(cells, sigma=1.6)
