"""Dates, times of day and durations, which a tree knows as seconds."""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.numbers import threshold_between
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cells import DateOrder, folded

MINUTE, HOUR, DAY = 60, 3_600, 86_400
EPOCH = datetime(1970, 1, 1)
FIRST_SHORT_YEAR = 1950  # so 49 is 2049, as Windows has it
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_LONGEST = 60
_GLANCED_AT = 200
_MOST_HOURS_WRITTEN = 100
_MOST_EXAMPLES = 3

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
# The patterns are matched against a whole cell, folded and in lower case.
CLOCK = (
    r"(?P<half_before>[上下]午)? ?(?P<hour>\d\d?):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d(?:[.,]\d+)?))? ?(?P<half>[ap]\.?m\.?)?"
)
_ZONE = r" ?(?:z|utc|gmt)?(?P<zone>[-+]\d\d(?::?\d\d)?)?"
DATES = tuple(
    rf"{day}(?:(?:t|,? *){CLOCK}{_ZONE})?"
    for day in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        # Day and month in either order. 1.2.10 is more often a version than a date.
        rf"(?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.]{_YEAR}(?!\d)",
        r"(?P<year>\d{4}) ?年 ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?[日号])?",
        rf"{_WEEKDAY}{_DAY}[-/ ]?{_MONTH}[-/, ]*{_YEAR}(?!\d)",
        rf"{_WEEKDAY}{_MONTH}[- ]{_DAY}[-, ]+{_YEAR}(?!\d)",
        rf"{_MONTH}[-, ]+(?P<year>\d{{4}})$",
        r"(?P<year>\d{4})[-/](?P<month>\d\d)$",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)$",
    )
)
ELAPSED = (
    r"(?P<sign>-(?=\d+:))?(?:(?P<days>-?\d+) days?,? \+?)?"
    r"(?P<first>\d+):(?P<middle>[0-5]\d)(?::(?P<last>[0-5]\d))?(?P<fraction>[.,]\d+)?"
)
# As in 1h 30m, 2 days, 1小时30分 and PT1H30M.
SPELT_OUT = (
    r"(?=.*\d)p?(?:(?P<days>\d+) ?(?:d|days?|天) ?)?t?"
    r"(?:(?P<hours>\d+) ?(?:h|hrs?|hours?|小?时) ?)?"
    r"(?:(?P<minutes>\d+) ?(?:m|mins?|minutes?|分钟?) ?)?"
    r"(?:(?P<seconds>\d+(?:\.\d+)?) ?(?:s|secs?|seconds?|秒))?"
)
_DATES = [re.compile(pattern, re.ASCII) for pattern in DATES]
_EITHER_ORDER = _DATES[1]
_ISO_MOMENT = re.compile(r"[1-9]\d{3}-\d\d-\d\d[ T]\d\d:\d\d:[0-5]\d", re.ASCII)
_CLOCK, _ELAPSED, _SPELT_OUT = (re.compile(p, re.ASCII) for p in (CLOCK, ELAPSED, SPELT_OUT))


class Scale(StrEnum):
    """What the seconds of a date feature count from, and so how they are read and written."""

    DAY = "day"  # from 1970-01-01 to the day's start: a cell's time of day is dropped
    MOMENT = "moment"  # from 1970-01-01 00:00; a time with a zone is turned into UTC
    CLOCK = "clock"  # from midnight
    DURATION = "duration"
    STOPWATCH = "stopwatch"  # a duration in which 59:30 is minutes and seconds

    @property
    def is_calendar(self) -> bool:
        return self in (Scale.DAY, Scale.MOMENT)


class DateExample(NamedTuple):
    """A cell, and the date that it is under each order."""

    cell: str
    dmy: str
    mdy: str


class DateOrderError(InputError):
    """Nothing says whether a column's dates have the day or the month first."""

    def __init__(self, column: str, cells: Sequence[str]) -> None:
        self.column = column
        self.examples = tuple(
            DateExample(cell, *(_iso_date(cell, order, Scale.DAY) for order in DateOrder))
            for cell in cells[:_MOST_EXAMPLES]
        )
        message = translate(
            "Reading",
            "In “{name}”, “{cell}” is {dmy} if the day comes first, and {mdy} if the month does.",
        )
        super().__init__(message.format(name=column, **self.examples[0]._asdict()))


def is_date(text: str) -> bool:
    """Whether `text` has the form of a date, with or without a time."""
    return not text.isdecimal() and _date_parts(text) is not None


def is_time(text: str) -> bool:
    """Whether `text` has the form of a date, a time of day or a duration."""
    return is_date(text) or bool(_iso_duration(text, Scale.DURATION))


def has_zone(text: str) -> bool:
    """Whether `text` is a date and time some hours off UTC."""
    return bool(((_date_parts(text) or {}).get("zone") or "").strip("+-0:"))


def seconds_of(texts: Iterable[str], scale: Scale, order: DateOrder | None) -> Floats:
    """Each text on that scale, or NaN. With no `order`, so is a date that needs one."""
    if scale.is_calendar:
        dates = pd.Series([_iso_date(text, order, scale) for text in texts], dtype=object)
        moments = pd.to_datetime(dates, format="ISO8601", errors="coerce", utc=True)
        elapsed = moments.dt.tz_localize(None).to_numpy("M8[us]") - np.datetime64(EPOCH)
    else:
        durations = pd.Series([_iso_duration(text, scale) for text in texts], dtype=object)
        elapsed = pd.to_timedelta(durations, errors="coerce").to_numpy("m8[us]")
    seconds: Floats = elapsed / np.timedelta64(1, "s")
    return seconds


def scale_of(texts: Sequence[str]) -> Scale:
    """The scale that suits a column's distinct cells."""
    glanced = texts[:_GLANCED_AT]
    dates = sum(bool(_date_parts(text)) for text in glanced)
    if dates >= sum(bool(_iso_duration(text, Scale.DURATION)) for text in glanced):
        clocks = (_iso_clock(p) for p in map(_date_parts, texts) if p and p.get("hour"))
        return Scale.MOMENT if any(clock.strip("0:.") for clock in clocks) else Scale.DAY
    elapsed = [parts for text in texts if (parts := _ELAPSED.fullmatch(_plain(text)))]
    short = [parts for parts in elapsed if not parts["last"]]
    over_a_day = any(int(parts["first"]) >= 24 for parts in short)
    if any(parts["fraction"] for parts in short) or (over_a_day and len(short) < len(elapsed)):
        return Scale.STOPWATCH
    times = [text for text in map(_plain, texts) if _iso_duration(text, Scale.DURATION)]
    clocks_only = all((p := _CLOCK.fullmatch(text)) and int(p["hour"]) < 24 for text in times)
    return Scale.CLOCK if clocks_only else Scale.DURATION


def order_clues(texts: Iterable[str]) -> tuple[DateOrder | None, list[str]]:
    """The order that most of the texts which allow only one have, and those that allow both."""
    lead, doubtful = 0, []
    for text in texts:
        if not text[:3].isdigit() and (parts := _EITHER_ORDER.fullmatch(_plain(text))):
            a, b = int(parts["a"]), int(parts["b"])
            lead += (a > 12) - (b > 12)
            if a != b and min(a, b) > 0 and max(a, b) <= 12:
                doubtful.append(text)
    return (None if lead == 0 else DateOrder.DMY if lead > 0 else DateOrder.MDY), doubtful


def time_text(seconds: float, scale: Scale) -> str:
    """'2024-03-01', '2024-03-01 09:30', '09:30' or '5 days 03:00', which read back the same."""
    if scale.is_calendar:
        days, rest = divmod(round(seconds, 6), DAY)
        day = (EPOCH + timedelta(days)).date().isoformat()
        return day if scale is Scale.DAY else f"{day} {_clock_text(rest)}"
    if seconds >= _MOST_HOURS_WRITTEN * HOUR:
        days, rest = divmod(round(seconds, 6), DAY)
        return f"{days:.0f} days" + (f" {_clock_text(rest, True)}" if rest else "")
    text = _clock_text(abs(seconds), scale is Scale.STOPWATCH)
    if scale is Scale.STOPWATCH:
        text = text.removeprefix("00:")
    return ("-" if seconds < 0 else "") + (text if scale is Scale.CLOCK else text.removeprefix("0"))


def rough_time_text(seconds: float, scale: Scale) -> str:
    """The same to the nearest second."""
    return time_text(round(seconds), scale)


def time_between(lower: float, upper: float) -> float:
    """The roundest time near the middle, with lower <= t < upper."""
    middle, reach = (lower + upper) / 2, (upper - lower) / 4
    for step in (DAY, HOUR, MINUTE, 1):
        # Times that are all whole days, say, are cut at a whole day.
        if lower % step == upper % step == 0:
            return float(math.floor(middle / step) * step)
        if abs((nearest := round(middle / step) * step) - middle) <= reach:
            return float(nearest)
    rounded = round(threshold_between(lower, upper), 6)
    return rounded if lower <= rounded < upper else lower


def _clock_text(seconds: float, with_seconds: bool = False) -> str:
    minutes, rest = divmod(round(seconds * 1e6), MINUTE * 10**6)
    text = f"{minutes // 60:02}:{minutes % 60:02}"
    if rest or with_seconds:
        text += f":{rest / 1e6:09.6f}".rstrip("0").removesuffix(".")
    return text


def _plain(text: str) -> str:
    return folded(text).lower() if len(text) <= _LONGEST else ""


@lru_cache(maxsize=8192)  # a column is asked for its order, then its scale, then its dates
def _date_parts(text: str) -> dict[str, str] | None:
    text = _plain(text)
    for pattern in _DATES:
        if found := pattern.fullmatch(text):
            return found.groupdict()
    return None


def _iso_date(text: str, order: DateOrder | None, scale: Scale) -> str:
    """The cell in the one form that pandas is asked to read, or ''."""
    if scale is Scale.MOMENT and _ISO_MOMENT.fullmatch(text):  # what long logs are made of
        return text
    if (parts := _date_parts(text)) is None:
        return ""
    if "a" in parts:
        a, b = int(parts["a"]), int(parts["b"])
        if order is None and a != b and max(a, b) <= 12:
            return ""
        day, month = (a, b) if (order is DateOrder.DMY if order else a > 12) else (b, a)
    else:
        day, named = int(parts.get("day") or 1), parts["month"]
        month = int(named) if named.isdecimal() else MONTHS.index(named[:3]) + 1
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
    date = f"{year:04}-{month:02}-{day:02}" if year else ""
    if scale is Scale.DAY or not parts["hour"]:
        return date
    return f"{date}T{_iso_clock(parts)}{parts['zone'] or ''}"


def _iso_clock(parts: dict[str, str]) -> str:
    hour = int(parts["hour"])
    if half := parts["half"] or parts["half_before"]:
        hour = hour % 12 + (12 if half[0] in "p下" else 0)
    return f"{hour:02}:{parts['minute']}:{(parts['second'] or '00').replace(',', '.')[:9]}"


def _iso_duration(text: str, scale: Scale) -> str:
    """The cell in the one form that pandas is asked to read, or ''."""
    text = _plain(text)
    if found := _ELAPSED.fullmatch(text):
        units = [found["first"], found["middle"], found["last"] or "00"]
        if not found["last"] and (scale is Scale.STOPWATCH or found["fraction"]):
            units = ["0", *units[:2]]
        clock = ":".join(units) + (found["fraction"] or "").replace(",", ".")[:7]
        return f"{found['days']} days +{clock}" if found["days"] else (found["sign"] or "") + clock
    if found := _CLOCK.fullmatch(text):
        return _iso_clock(found.groupdict())
    if found := _SPELT_OUT.fullmatch(text):
        return " ".join(f"{count} {unit}" for unit, count in found.groupdict().items() if count)
    return ""
