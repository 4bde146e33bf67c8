"""EyeLink's ASC: samples between messages, in blocks from START to END. It is a log, not a table."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from ...errors import BadFileError
from ..files.decoding import utf8_chunks
from ..files.sources import Source
from ..tables.drafts import Draft
from .samples import one_gaze, one_pupil, recording_drafts

_LAYOUT = "an EyeLink recording"
_NOT_A_SAMPLE = re.compile(rb"\n[^\d\n][^\n]*")
_EVENT = re.compile(r"E(FIX|SACC|BLINK) +([LR])\s+([\d.]+)\s+([\d.]+)\s+\S+(?:\s+(\S+)\s+(\S+))?")
_KINDS = {"FIX": "fixation", "SACC": "saccade", "BLINK": "blink"}


@dataclass
class _Block:
    eyes: int
    stimulus: str
    samples: list[memoryview] = field(default_factory=list)
    events: list[tuple[str, ...]] = field(default_factory=list)


def is_eyelink(opening: str) -> bool:
    return bool(
        re.search(
            r"^\*\* (CONVERTED FROM|DATE:|TYPE: EDF)|^(START|SAMPLES)\s+\S+\s+(LEFT|RIGHT)",
            opening,
            re.MULTILINE,
        )
    )


def eyelink_drafts(source: Source) -> list[Draft]:
    blocks, messages = _blocks(b"".join([b"\n", *utf8_chunks(source)]))
    sampled = []
    for block in blocks:
        table = _samples(source.name, block)
        if len(table):
            sampled.append((block, table))
    if sampled:
        measured = {
            name: np.concatenate([table[name] for _, table in sampled])
            for name in ("time_ms", "x", "y", "pupil")
        }
        codes, names = pd.factorize(pd.Series([block.stimulus for block, _ in sampled]))
        stimulus = pd.Series(
            pd.Categorical.from_codes(
                np.repeat(codes.astype(np.int32), [len(table) for _, table in sampled]), names
            )
        )
        return recording_drafts(
            source.name, _LAYOUT, "gaze", measured, {"stimulus": stimulus}, _about(messages)
        )
    events = pd.DataFrame(
        [(*event, block.stimulus) for block in blocks for event in block.events],
        columns=["kind", "eye", "start_ms", "end_ms", "x", "y", "stimulus"],
    )
    events = events[events.eye == events.eye.mode().max()]
    measured = {
        name: pd.to_numeric(events[name], errors="coerce").to_numpy(float)
        for name in ("start_ms", "end_ms", "x", "y")
    }
    return recording_drafts(
        source.name,
        _LAYOUT,
        "gaze_events",
        measured,
        {"kind": events.kind.map(_KINDS), "stimulus": events.stimulus},
        _about(messages),
    )


def _blocks(content: bytes) -> tuple[list[_Block], str]:
    """The blocks, and every line that is not a sample."""
    blocks: list[_Block] = []
    lines = []
    view = memoryview(content)
    done = 0
    is_open = False
    shown = ""
    for other in _NOT_A_SAMPLE.finditer(content):
        if is_open:
            blocks[-1].samples.append(view[done : other.start()])
        done = other.end()
        line = other.group().decode(errors="replace").strip()
        if line.startswith("START"):
            eyes = sum(eye in line for eye in ("LEFT", "RIGHT"))
            blocks.append(_Block(eyes, shown))
            is_open = True
        elif line.startswith("END"):
            is_open = False
            shown = ""
        elif picture := re.search(r"IMGLOAD \w+ (?:\S*[/\\])?(?P<file>\S+)", line):
            shown = picture["file"]
        elif trial := re.search(r"TRIALID\s+(?P<id>\S+)", line):
            shown = shown or f"Trial {trial['id']}"
        elif is_open:
            event = _EVENT.match(line)
            if event:
                blocks[-1].events.append(event.groups())
                continue
        if is_open and shown and ("IMGLOAD" in line or not blocks[-1].stimulus):
            blocks[-1].stimulus = shown
        lines.append(line)
    if is_open:
        blocks[-1].samples.append(view[done:])
    return blocks, "\n".join(lines)


def _samples(file: str, block: _Block) -> pd.DataFrame:
    text = b"".join(block.samples).strip()
    # They keep the whole file in memory.
    block.samples.clear()
    if not text:
        return pd.DataFrame()
    text = text.replace(b",", b".") if b"," in text[:200] else text
    text = text if b"\t" in text[:40] else re.sub(rb" +", b"\t", text)
    wanted = [f"f{at}" for at in range(1 + 3 * max(block.eyes, 1))]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text + b"\n"),
            pyarrow.csv.ReadOptions(autogenerate_column_names=True),
            # A file that was cut off ends in part of a line.
            pyarrow.csv.ParseOptions(delimiter="\t", invalid_row_handler=lambda _: "skip"),
            pyarrow.csv.ConvertOptions(
                include_columns=wanted,
                column_types=dict.fromkeys(wanted, pa.float64()),
                null_values=["", *(" " * pad + "." for pad in range(9))],
            ),
        )
    except (pa.ArrowInvalid, pa.ArrowKeyError) as error:
        raise BadFileError(
            f"{file} has a sample line that is not numbers. Convert it again with edf2asc."
        ) from error
    time_ms = table.column(0).to_numpy()
    # Each eye has three: x, y and pupil.
    columns = [column.to_numpy() for column in table.columns[1:]]
    gaze = one_gaze(*zip(columns[0::3], columns[1::3], strict=True))
    return pd.DataFrame(
        {"time_ms": time_ms, "x": gaze.real, "y": gaze.imag, "pupil": one_pupil(*columns[2::3])}, copy=False
    )


def _about(messages: str) -> dict[str, object]:
    def last(pattern: str) -> float:
        return float(next(reversed(re.findall(pattern, messages)), np.nan))

    corner = r"(?:GAZE|DISPLAY)_COORDS\s+[\d.]+\s+[\d.]+\s+"
    number = r"(\d+\.?\d*)"
    per_degree = last(rf"\bRES\s+{number}")
    date = re.search(
        r"\*\* DATE: \w+ (?P<month>\w+) +(?P<day>\d+) (?P<clock>\d\d:\d\d:\d\d) (?P<year>\d{4})", messages
    )
    return {
        # The far corner is given as the last pixel, or as the size.
        "screen_width": (last(corner + number) + 1) // 2 * 2,
        "screen_height": (last(rf"{corner}[\d.]+\s+{number}") + 1) // 2 * 2,
        "pixels_per_degree": per_degree or np.nan,
        "accuracy": last(rf"VALIDATION .* ERROR {number} avg") * per_degree,
        "rate_hz": last(rf"\bRATE\s+{number}"),
        "started": "{day} {month} {year} {clock}".format_map(date.groupdict()) if date else "",
    }
