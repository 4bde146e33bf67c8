"""Dates and times as UTC, with one date order for a whole file."""

import datetime as dt
import re
from collections.abc import Mapping
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import BadFileError, UnansweredError
from ...model.options import ReadOptions
from ...model.timezones import from_wall_clock
from . import dates
from .numbers import parse_numbers

_CLOCK = re.compile(
    r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?(?:[.,]\d+)?))?\s*(?:(?P<half>[ap])\.?\s?m\b\.?)?"
    r"\s*(?P<zone>(?:[a-z]+)?\s?(?:[-+]\d\d?(?::?\d\d)?)?)(?:\s*\(.*\))?",
    re.IGNORECASE,
)
_BEFORE_DOTTED_CLOCK = r"(\d\D+\d{2,4}\.?,?\s+(?:klo?\.?\s+)?)"
# The sign of each in a value's day, its pattern, and its usual form. Chinese, Japanese and Korean put the half of
# the day first, and Finnish and Danish write 14.05.
_OTHER_CLOCKS = (
    ("上午|午前|오전", r"(?:上午|午前|오전)\s*(\d[\d:.]*)", r" \1 am"),
    ("下午|午後|오후", r"(?:下午|午後|오후)\s*(\d[\d:.]*)", r" \1 pm"),
    (r"\s\d\d?\.\d\d\.\d\d$", _BEFORE_DOTTED_CLOCK + r"(\d\d?)\.(\d\d)\.(\d\d)$", r"\1\2:\3:\4"),
    (r"\s\d\d?\.\d\d$", _BEFORE_DOTTED_CLOCK + r"(\d\d?)\.(\d\d)$", r"\1\2:\3"),
)
_OFFSET = re.compile(r"(?:utc|gmt|z)?\s?(?:([-+])(\d\d?):?(\d\d)?)?", re.IGNORECASE)
# Hours ahead of UTC. Where an abbreviation has several meanings, the course's zone must be one of them.
_ZONE_HOURS: dict[str, tuple[float, ...]] = {
    "PST": (-8,),
    "PDT": (-7,),
    "MST": (-7,),
    "MDT": (-6,),
    "CDT": (-5,),
    "EST": (-5,),
    "EDT": (-4,),
    "HST": (-10,),
    "AKST": (-9,),
    "AKDT": (-8,),
    "ADT": (-3,),
    "NST": (-3.5,),
    "NDT": (-2.5,),
    "BRT": (-3,),
    "WET": (0,),
    "WEST": (1,),
    "CET": (1,),
    "CEST": (2,),
    "MEZ": (1,),
    "MESZ": (2,),
    "EET": (2,),
    "EEST": (3,),
    "WAT": (1,),
    "CAT": (2,),
    "SAST": (2,),
    "EAT": (3,),
    "MSK": (3,),
    "PKT": (5,),
    "WIB": (7,),
    "HKT": (8,),
    "SGT": (8,),
    "AWST": (8,),
    "JST": (9,),
    "KST": (9,),
    "AEST": (10,),
    "AEDT": (11,),
    "NZST": (12,),
    "NZDT": (13,),
    "AST": (-4, 3),
    "BST": (1, 6),
    "CST": (-6, 8),
    "IST": (5.5, 1, 2),
}
# Numbers that are times: the range, the microseconds in one unit, and the number at 1970-01-01.
_COUNTED_TIMES = (
    (5e8, 4e9, 1e6, 0),
    (5e11, 4e12, 1e3, 0),
    (5e14, 4e15, 1, 0),
    (1.2e16, 1.5e16, 1, 116444736e8),
)
_SPREADSHEET_DAYS = (32_874, 73_050)
_DAY = 86_400_000_000


def parse_times(
    columns: Mapping[str, pd.Series], options: ReadOptions, where: str
) -> dict[str, pd.DataFrame]:
    """For each column of distinct values: `time` (NaT where unreadable), `date_only`, `zoneless` and `as_written`."""
    halves = {name: _halves(values) for name, values in columns.items()}
    possible = dates.possible_dates((text for day, _ in halves.values() for text in day.categories), where)
    order = _date_order(possible, options, where)
    zone = options.zone
    parsed = {}
    for name, (day, clock) in halves.items():
        days = np.array([possible[text].get(order) for text in day.categories], "M8[us]")[day.codes]
        times = _with_clocks(days, clock, zone, where)
        if np.isnat(days).any():
            counted = _counted_times(columns[name].to_numpy()[np.isnat(days)])
            times.loc[np.isnat(days)] = counted.set_axis(np.flatnonzero(np.isnat(days)))
        parsed[name] = _in_utc(times, zone).set_axis(columns[name].index)
    return parsed


def _halves(values: pd.Series) -> tuple[pd.Categorical, pd.Categorical]:
    """Each value cut before its clock. Both halves repeat, so few need parsing."""
    texts = pa.array(values, pa.large_string())
    day, clock = _cut(texts)
    for sign, pattern, usual_form in _OTHER_CLOCKS:
        # The few distinct days show whether all the values need rewriting.
        days = pa.array(day.categories, pa.large_string())
        if pc.any(pc.match_substring_regex(days, sign)).as_py():
            texts = pc.replace_substring_regex(texts, pattern, usual_form)
            day, clock = _cut(texts)
    return day, clock


def _cut(texts: pa.Array) -> tuple[pd.Categorical, pd.Categorical]:
    parts = pc.extract_regex(texts, r"(?s)^(?P<day>[^:]*?)[\sT,]*(?P<clock>\d\d?:.*)?$")
    return _half(parts, "day"), _half(parts, "clock")


def _half(parts: pa.StructArray, name: str) -> pd.Categorical:
    texts = pc.struct_field(parts, name).fill_null("")
    return pd.Categorical(texts.dictionary_encode().to_pandas())


def _date_order(possible: dict[str, dates.DateByOrder], options: ReadOptions, where: str) -> str:
    shown = dates.orders_shown(possible.values())
    if len(shown) == 1:
        return shown.pop()
    if options.date_order:
        return options.date_order
    if shown:
        day_first = next(text for text, found in possible.items() if list(found) == ["dmy"])
        month_first = next(text for text, found in possible.items() if list(found) == ["mdy"])
        raise BadFileError(
            f'{where} has dates with the day first ("{day_first}") and with the month first '
            f'("{month_first}"). Write them all one way, best as 2026-03-24.'
        )
    for text, found in possible.items():
        if len(set(found.values())) > 1:
            raise UnansweredError(
                f'{where}: every date reads both ways. Is "{text}" {found["dmy"]:%d %B} or {found["mdy"]:%d %B}?',
                "date_order",
                "--date-order dmy or --date-order mdy",
            )
    return "dmy"


def _with_clocks(days: np.ndarray, clock: pd.Categorical, zone: str, where: str) -> pd.DataFrame:
    clocks = np.array([_read_clock(text, zone, where) for text in clock.categories]).reshape(-1, 2)
    micros, zoneless = clocks[clock.codes].T
    return pd.DataFrame(
        {
            "time": days + micros.astype("m8[us]"),
            "date_only": np.asarray(clock == ""),
            "zoneless": zoneless.astype(bool),
        }
    )


def _read_clock(text: str, zone: str, where: str) -> tuple[float, bool]:
    """Microseconds after midnight (in UTC if a zone is named), and whether the zone is left to the course."""
    if not text:
        return 0, True
    clock = _CLOCK.fullmatch(text)
    if not clock:
        return np.nan, True
    hour = int(clock["hour"])
    minute = int(clock["minute"])
    second = float((clock["second"] or "0").replace(",", "."))
    if hour > (12 if clock["half"] else 24) or minute > 59 or second > 60:
        return np.nan, True
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"].lower() == "p" else 0)
    offset = _offset_minutes(clock["zone"].strip(), zone, where)
    return round(((hour * 60 + minute - (offset or 0)) * 60 + second) * 1e6), offset is None


def _offset_minutes(named: str, zone: str, where: str) -> float | None:
    if named.lower() in ("", "h", "uhr"):
        return None
    if offset := _OFFSET.fullmatch(named):
        sign, hours, minutes = offset.groups()
        return (-1 if sign == "-" else 1) * (int(hours or 0) * 60 + int(minutes or 0))
    meanings = _ZONE_HOURS.get(named.upper(), (np.nan,))
    if len(meanings) == 1:
        return meanings[0] * 60
    for hours in meanings:
        if dt.timedelta(hours=hours) in (
            ZoneInfo(zone).utcoffset(dt.datetime(2025, month, 15)) for month in (1, 7)
        ):
            return hours * 60
    raise UnansweredError(
        f'{where} gives times in "{named}", which names several zones and is not {zone}. Which is it?',
        "timezone",
        "--file-timezone, such as --file-timezone America/Halifax",
    )


def _counted_times(values: np.ndarray) -> pd.DataFrame:
    """Times written as a number: since 1970, since 1601 (Chrome), or a spreadsheet's day number."""
    number = parse_numbers(pd.Series(values, dtype="str"))
    is_day = number.between(*_SPREADSHEET_DAYS)
    micros = (((number - 25_569) * 86_400).round() * 1e6).where(is_day)
    for low, high, unit, origin in _COUNTED_TIMES:
        micros = micros.mask(number.between(low, high), (number - origin) * unit)
    return pd.DataFrame(
        {"time": micros.round().to_numpy().astype("M8[us]"), "date_only": False, "zoneless": is_day}
    )


def _in_utc(times: pd.DataFrame, zone: str) -> pd.DataFrame:
    read = times[times.time.notna()]
    # Spreadsheets write a column of bare dates as midnights.
    if read.zoneless.all() and (read.time.astype("int64") % _DAY == 0).all():
        times["date_only"] = True
    times["zoneless"] &= ~times.date_only & times.time.notna()
    times["as_written"] = times.time.where(times.zoneless)
    times["time"] = times.time.mask(times.zoneless, from_wall_clock(times.time, zone))
    return times
