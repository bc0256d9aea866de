"""Dates, times of day and durations, which a tree knows as seconds."""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import list_text, translate
from dtree_gui.core.table.cells import DateOrder, folded

MINUTE, HOUR, DAY = 60, 3_600, 86_400
EPOCH = datetime(1970, 1, 1)
FIRST_SHORT_YEAR = 1950  # so 49 is 2049, as Windows has it
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_LONGEST = 60
_GLANCED_AT = 200
_MAX_HOURS_WRITTEN = 100
_MAX_EXAMPLES = 3
_MAX_JUDGED = 5_000
_LAST_DAY = 31
_MIN_MONTHS = 3
# Beyond these years, a date far from the rest stands for no start or no end, as 9999-12-31 does.
_NO_START, _NO_END = ((datetime(year, 1, 2) - EPOCH).total_seconds() for year in (1900, 2098))
_FAR = 20 * 365 * DAY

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
_CLOCK_OF_A_DATE = (
    r"(?P<half_before>[上下]午)? ?(?P<hour>\d\d?)[:时点](?P<minute>[0-5]\d|\d(?=分))"
    r"(?:[:分](?P<second>[0-5]\d(?:[.,]\d+)?|\d(?=秒))秒?|分)? ?(?P<half>[ap]\.?m\.?)?"
    # A name such as CST stands for several zones, so only an offset moves a time.
    r" ?(?:z|utc|[a-z]{2,3}t)?(?P<zone>[-+](?:\d\d(?::?\d\d)?|\d(?::\d\d)?))?"
)
_GAP = r"(?:[-/]|\. ?)"
DATES = tuple(
    rf"{day}(?:,? ?(?:星期|周)[一二三四五六日天])?(?:(?:t|,? *(?:at )?){_CLOCK_OF_A_DATE})?"
    for day in (
        rf"(?P<year>\d{{4}}){_GAP}(?P<month>\d\d?){_GAP}(?P<day>\d\d?)(?!\d)\.?",
        rf"(?P<a>\d\d?){_GAP}(?P<b>\d\d?){_GAP}{_YEAR}(?!\d)",  # in any DateOrder
        r"(?P<year>\d{4}) ?年 ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?[日号])?",
        rf"{_WEEKDAY}{_DAY}[-/ ]?{_MONTH}[-/, ]*{_YEAR}(?!\d)",
        rf"{_WEEKDAY}{_MONTH}[-/ ]{_DAY}[-/, ]+{_YEAR}(?!\d)",
        rf"(?P<year>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}(?!\d)",
        rf"{_MONTH}(?:-|[-, ]+(?=\d{{4}})){_YEAR}$",  # Excel's Mar-24 is a month
        r"(?P<year>\d{4})[-/](?P<month>\d\d)$",
        r"(?P<month>\d\d)[-/](?P<year>(?:19|20)\d\d)$",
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
_ISO_MOMENT = re.compile(r"[1-9]\d{3}-\d\d-\d\d[ T]\d\d:\d\d:[0-5]\d", re.ASCII)
_CLOCK, _ELAPSED, _SPELT_OUT = (re.compile(p, re.ASCII) for p in (CLOCK, ELAPSED, SPELT_OUT))


class Scale(StrEnum):
    """What the seconds of a date feature count from, and so how they are read and written."""

    DAY = "day"  # from 1970-01-01 to the day's start: a cell's time of day is dropped
    MOMENT = "moment"  # from 1970-01-01 00:00; a time with a zone is turned into UTC
    LOCAL = "local"  # a moment as it is written, whatever its zone
    CLOCK = "clock"  # from midnight
    DURATION = "duration"
    STOPWATCH = "stopwatch"  # a duration in which 59:30 is minutes and seconds

    @property
    def is_calendar(self) -> bool:
        return self in (Scale.DAY, Scale.MOMENT, Scale.LOCAL)


class DateOrderError(InputError):
    """A column's dates do not show whether the day, the month or the year comes first."""

    def __init__(self, column: str, cells: Sequence[str]) -> None:
        self.column, self.cells = column, cells[:_MAX_EXAMPLES]
        orders = [DateOrder.YMD] * _may_start_with_years(cells) + [DateOrder.DMY, DateOrder.MDY]
        self.readings = {
            order: [_iso_date(cell, order, Scale.DAY) for cell in self.cells]
            for order in orders
            if not np.isnan(seconds_of(self.cells, Scale.DAY, order)).all()
        }
        message = translate("Reading", "In “{name}”, “{cell}” can be read as {dates}.")
        dates = list_text([dates[0] for dates in self.readings.values()])
        super().__init__(message.format(name=column, cell=cells[0], dates=dates))


def is_date(text: str) -> bool:
    """Whether `text` has the form of a date, with or without a time."""
    return not text.isdecimal() and _date_parts(text) is not None


def is_time(text: str) -> bool:
    """Whether `text` has the form of a date, a time of day or a duration."""
    return is_date(text) or bool(_iso_duration(text, Scale.DURATION))


def has_zone(text: str) -> bool:
    """Whether `text` is a date and time some hours off UTC."""
    return bool(((_date_parts(text) or {}).get("zone") or "").strip("+-0:"))


def may_have_zones(texts: Iterable[str]) -> bool:
    """Whether any text has a sign after its time. It is far quicker than `has_zone`."""
    return re.search("[:：时点].*[-+−－＋]", "\n".join(texts)) is not None


def seconds_of(texts: Iterable[str], scale: Scale, order: DateOrder | None) -> Floats:
    """Each text as seconds on `scale`. NaN if it is no time, or needs an `order` and has none."""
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


def order_clues(
    texts: Iterable[str], expected: DateOrder | None = None
) -> tuple[DateOrder | None, list[str]]:
    """The commonest date order among the unambiguous texts, and the ambiguous texts."""
    open_texts = [text for text in texts if not text[:3].isdigit() and _open_fields(text)]
    if expected in (None, DateOrder.YMD) and _may_start_with_years(open_texts, bool(expected)):
        is_sure = expected or not all(0 < _open_fields(text)[0] <= _LAST_DAY for text in open_texts)
        return DateOrder.YMD if is_sure else None, open_texts
    lead, doubtful = 0, []
    for text in open_texts:
        a, b, _ = _open_fields(text)
        lead += (a > 12) - (b > 12)
        if a != b and min(a, b) > 0 and max(a, b) <= 12:
            doubtful.append(text)
    return (None if lead == 0 else DateOrder.DMY if lead > 0 else DateOrder.MDY), doubtful


def monthly_order(texts: Sequence[str]) -> DateOrder | None:
    """The order in which ambiguous dates are all the first of a month, over several years."""
    firsts, seconds, years = ({_open_fields(text)[at] for text in texts} for at in range(3))
    if len(years) < 2 or len(firsts | seconds) < _MIN_MONTHS:
        return None
    return DateOrder.DMY if firsts == {1} else DateOrder.MDY if seconds == {1} else None


def has_unsure_century(text: str) -> bool:
    """Whether a two-digit year is one that programs disagree on: is 45 1945 or 2045?"""
    year = (_date_parts(text) or {}).get("year", "")
    return len(year) == 2 and _LAST_DAY < int(year) < FIRST_SHORT_YEAR % 100


def time_text(seconds: float, scale: Scale) -> str:
    """'2024-03-01', '2024-03-01 09:30', '09:30' or '5 days 03:00', which read back the same."""
    if scale.is_calendar:
        days, rest = divmod(round(seconds, 6), DAY)
        day = (EPOCH + timedelta(days)).date().isoformat()
        return day if scale is Scale.DAY else f"{day} {_clock_text(rest)}"
    if seconds >= _MAX_HOURS_WRITTEN * HOUR:
        days, rest = divmod(round(seconds, 6), DAY)
        return f"{days:.0f} days" + (f" {_clock_text(rest, True)}" if rest else "")
    text = _clock_text(abs(seconds), scale is Scale.STOPWATCH)
    if scale is Scale.STOPWATCH:
        text = text.removeprefix("00:")
    return ("-" if seconds < 0 else "") + (text if scale is Scale.CLOCK else text.removeprefix("0"))


def rough_time_text(seconds: float, scale: Scale) -> str:
    """The `time_text` of a time rounded to the nearest second."""
    return time_text(round(seconds), scale)


def mean_duration_text(seconds: float, scale: Scale, spread: float) -> str:
    """'0:05:00': to the second, or to the hundredth among durations that differ by little."""
    if not math.isfinite(seconds):
        return "–"
    text = time_text(round(seconds, 2 if 0 < spread < MINUTE else 0), scale)
    return f"{text}:00" if scale is Scale.DURATION and text.count(":") == 1 else text


def time_between(lower: float, upper: float) -> float:
    """The roundest time near the middle, with lower <= t < upper."""
    if upper - lower > _FAR and upper > _NO_END:
        return lower
    if upper - lower > _FAR and lower < _NO_START:
        return upper - DAY
    middle, reach = (lower + upper) / 2, (upper - lower) / 4
    for step in (DAY, HOUR, MINUTE, 1):
        # Times that are all whole days, say, are cut at a whole day.
        if lower % step == upper % step == 0:
            return float(math.floor(middle / step) * step)
        if abs((nearest := round(middle / step) * step) - middle) <= reach:
            return float(nearest)
    rounded = round(middle, 6)
    return rounded if lower <= rounded < upper else lower


def _clock_text(seconds: float, with_seconds: bool = False) -> str:
    minutes, rest = divmod(round(seconds * 1e6), MINUTE * 10**6)
    text = f"{minutes // 60:02}:{minutes % 60:02}"
    if rest or with_seconds:
        text += f":{rest / 1e6:09.6f}".rstrip("0").removesuffix(".")
    return text


def _plain(text: str) -> str:
    return folded(text).lower() if len(text) <= _LONGEST else ""


def date_match(text: str) -> re.Match[str] | None:
    """Where each field of a date stands, by the first of `DATES` that fits."""
    text = _plain(text)
    return next(filter(None, (pattern.fullmatch(text) for pattern in _DATES)), None)


@lru_cache(maxsize=8192)  # a column is asked for its order, then its scale, then its dates
def _date_parts(text: str) -> dict[str, str] | None:
    return found.groupdict() if (found := date_match(text)) else None


def _open_fields(text: str) -> tuple[int, ...]:
    """The three numbers of a date whose order is ambiguous, such as 4/9/12; else nothing."""
    parts = _date_parts(text) or {}
    return (int(parts["a"]), int(parts["b"]), int(parts["year"])) if "a" in parts else ()


def _may_start_with_years(texts: Sequence[str], is_expected: bool = False) -> bool:
    """Whether dates such as 23/03/24 could all be year first, with the last field varying most."""
    fields = [_open_fields(text) for text in texts[:_MAX_JUDGED]]
    if not fields or not all(0 < b <= 12 and 0 < last <= _LAST_DAY for _, b, last in fields):
        return False
    firsts, _, lasts = map(set, zip(*fields, strict=True))
    is_padded = all(text[:2].isdigit() for text in texts[:_MAX_JUDGED])
    return is_padded and (is_expected or len(firsts) < len(lasts) or min(firsts) > _LAST_DAY)


def _iso_date(text: str, order: DateOrder | None, scale: Scale) -> str:
    """The cell in the one form that pandas is asked to read, or ''."""
    if scale is Scale.MOMENT and _ISO_MOMENT.fullmatch(text):  # what long logs are made of
        return text
    if (parts := _date_parts(text)) is None:
        return ""
    if "a" in parts and order is DateOrder.YMD:
        parts = parts | {"year": parts["a"]}
        _, month, day = _open_fields(text)
    elif "a" in parts:
        a, b = int(parts["a"]), int(parts["b"])
        if order is None and a != b and max(a, b) <= 12:
            return ""
        day, month = (a, b) if (order is DateOrder.DMY if order else a > 12) else (b, a)
    else:
        day, named = int(parts.get("day") or 1), parts["month"]
        month = int(named) if named.isdecimal() else MONTHS.index(named[:3]) + 1
    year = int(parts["year"])
    if len(parts["year"]) <= 2:
        year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
    date = f"{year:04}-{month:02}-{day:02}" if year else ""
    if scale is Scale.DAY or not parts["hour"]:
        return date
    zone = re.sub(r"(?<=[-+])(?=\d\b)", "0", parts["zone"] or "")
    return f"{date}T{_iso_clock(parts)}{zone if scale is Scale.MOMENT else ''}"


def _iso_clock(parts: dict[str, str]) -> str:
    hour = int(parts["hour"])
    if half := parts["half"] or parts["half_before"]:
        hour = hour % 12 + (12 if half[0] in "p下" else 0)
    second = (parts["second"] or "").replace(",", ".")[:9]
    return f"{hour:02}:{parts['minute']:0>2}:{second:0>2}"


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
