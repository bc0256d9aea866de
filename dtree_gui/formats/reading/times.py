"""The dates, times and durations of workbooks and DataFrames, as text that reads back as such."""

import datetime

_MICROSECOND = datetime.timedelta(microseconds=1)


def time_text(value: datetime.date | datetime.time | datetime.timedelta) -> str:
    """`2024-03-01`, `2024-03-01 08:30:00` or `08:30:00`; a duration is such as `26:30:00`."""
    if not isinstance(value, datetime.timedelta):
        return str(value).removesuffix(" 00:00:00")
    seconds, fraction = divmod(abs(value) // _MICROSECOND, 1_000_000)
    sign = "-" if value.days < 0 else ""
    clock = f"{sign}{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{clock}.{fraction:06}".rstrip("0") if fraction else clock
