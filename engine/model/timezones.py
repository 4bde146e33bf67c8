"""Time zones. The store keeps UTC; a bare date is kept as its midnight and never shifts."""

from functools import cache
from zoneinfo import available_timezones

import numpy as np
import pandas as pd
import tzlocal

from ..errors import StudytrailError


@cache
def zone_names() -> dict[str, str]:
    """Every zone's name, by its lower-case spelling."""
    return {name.lower(): name for name in sorted(available_timezones())}


def checked_zone(name: str) -> str:
    try:
        return zone_names()[name.strip().lower()]
    except KeyError:
        raise StudytrailError(
            f'"{name}" is not a time zone. Give a name such as Europe/London, America/Chicago or UTC.'
        ) from None


def computer_zone() -> str:
    return zone_names().get((tzlocal.get_localzone_name() or "").lower(), "UTC")


def on_wall_clock(time: pd.Series, date_only: pd.Series, zone: str) -> pd.Series:
    """Stored times as a clock in `zone` showed them."""
    local = time.dt.tz_localize("UTC").dt.tz_convert(zone).dt.tz_localize(None)
    return local.mask(date_only.fillna(False).astype(bool), time)


def from_wall_clock(clock: pd.Series, zone: str) -> pd.Series:
    """In UTC. Of an hour that happened twice it is the first, and one that was skipped runs on."""
    is_first = np.ones(len(clock), bool)
    return clock.dt.tz_localize(zone, ambiguous=is_first, nonexistent=pd.Timedelta(hours=1)).dt.tz_convert(
        None
    )


def week_of(time: pd.Series) -> pd.Series:
    """The Monday on or before each time."""
    return time.dt.normalize() - pd.to_timedelta(time.dt.day_of_week, unit="D")
