"""Areas of interest in the shapes that other tools write, and pictures of what was looked at."""

import io
import re

import numpy as np
import pandas as pd

from ...errors import UnusableFileError
from ...model.options import ReadOptions
from ..files.sources import Source
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet
from .samples import file_stem, numbers

_CORNERS = ("x0", "y0", "x1", "y1")
_LARGEST_SIDE = 1600
_MOST_PIXELS = 60_000_000


def _boxes(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    cells = sheet.known()
    if "width" in sheet.found:
        cells = cells.assign(
            x1=(numbers(sheet, "x0") + numbers(sheet, "width")).astype(str),
            y1=(numbers(sheet, "y0") + numbers(sheet, "height")).astype(str),
        )
    if "aoi" not in sheet.found:
        kind = sheet.text("word") if "word" in sheet.found else sheet.text("level").replace("", "area")
        cells["aoi"] = kind + " " + (kind.groupby(kind).cumcount() + 1).astype("str")
    return [
        sheet.draft(
            "areas", cells if "stimulus" in sheet.found else cells.assign(stimulus=file_stem(sheet.name))
        )
    ]


def _results_page(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    """One row: the left and right edge of a list of results, then the top and bottom of each."""
    left = sheet.text("left").iloc[0]
    right = sheet.text("right").iloc[0]
    edges = [sheet.text(at).iloc[0] for at in sheet.others]
    boxes = [
        (f"result {at + 1}", left, top, right, bottom)
        for at, (top, bottom) in enumerate(zip(edges[::2], edges[1::2], strict=False))
    ]
    return [
        sheet.draft(
            "areas",
            pd.DataFrame(boxes, [sheet.cells.index[0]] * len(boxes), ["aoi", *_CORNERS]).assign(
                stimulus=file_stem(sheet.name)
            ),
        )
    ]


def is_picture(source: Source) -> bool:
    return bool(
        re.match(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|BM....\0\0\0\0", source.head(12), re.DOTALL)
    )


def picture_draft(source: Source) -> Draft:
    """Drawn again as a JPEG, so that nothing of the file but its pixels reaches a browser."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(b"".join(source.chunks()))) as picture:
            width, height = picture.size
            if width * height > _MOST_PIXELS:
                raise ValueError("too many pixels")
            flat = Image.alpha_composite(
                Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")
            ).convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UnusableFileError(
            f"{source.name} is a damaged or huge picture. Save it again, at the screen's size."
        ) from error
    flat.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
    content = io.BytesIO()
    flat.save(content, "JPEG", quality=80)
    extra = {
        "content": np.array([content.getvalue()], object),
        "width": np.array([width]),
        "height": np.array([height]),
    }
    return Draft(
        "pictures",
        source.name,
        pd.DataFrame({"stimulus": [file_stem(source.name)]}, [1]),
        "a picture of a stimulus",
        extra=extra,
    )


_ABOUT = {
    "stimulus": "stimulus|image",
    "aoi": "aoi|area|name|label",
    "word": "word|token",
    "correct": "correct",
    "item": "item|question",
    "level": "level",
}
_NAME = "areas of interest"
LAYOUTS = (
    Layout(
        _NAME,
        _ABOUT | {"x0": "x0|left", "y0": "y0|top", "x1": "x1|right", "y1": "y1|bottom"},
        _CORNERS,
        _boxes,
    ),
    Layout(_NAME, _ABOUT | {"x0": "x1", "y0": "y1", "x1": "x2", "y1": "y2"}, _CORNERS, _boxes),
    Layout(
        _NAME,
        _ABOUT | {"x0": "x|left", "y0": "y|top", "width": "width|w", "height": "height|h"},
        ("x0", "y0", "width", "height"),
        _boxes,
        coverage=0.6,
    ),
    Layout(
        _NAME,
        {"left": "left position", "right": "right position"},
        ("left", "right"),
        _results_page,
        sign="topaoipos1",
    ),
)
