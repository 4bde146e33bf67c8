"""The size of a degree of sight on a screen."""

import math


def pixels_per_degree(width_px: float, width_mm: float, distance_mm: float) -> float:
    return width_px / width_mm * distance_mm * math.tan(math.radians(1)) if width_mm > 0 else math.nan
