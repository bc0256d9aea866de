"""The functions with which an exported module reads cells. Tests hold them to the reader's results.

A module gets only those that its tree needs.
"""

from dtree_gui.core.table import cells, times

CELLS = r'''
def _cell(row, name):
    """The row's cell in that column, even if the row pads the name."""
    if name in row:
        return row[name]
    for other, cell in row.items():
        if _text(other) == _text(name):
            return cell
    raise KeyError(f"the row lacks {name!r}; give None for a missing value")


def _text(cell):
    """The cell as trimmed text, with full-width forms made narrow. None and NaN are empty."""
    text = str(cell)
    if not isinstance(cell, str):
        text = re.sub("^(None|nan|NaN|NaT|<NA>)$| 00:00:00$", "", text)
    text = text.strip().strip("\ufeff\u200b\u200e\u200f").strip()
    return unicodedata.normalize("NFC", text).translate(_NARROW)


_NARROW = str.maketrans("\xa0\u2009\u202f\u3000−’￥￡", "    -'¥£")
_NARROW.update({wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)})
'''

CATEGORY = r'''
def _category(row, name, any_case=False, missing=(), false_true=None, blank=None):
    """The cell as text, or None."""
    cell = _cell(row, name)
    text = _text(cell)
    if false_true and not isinstance(cell, str) and text in ("False", "True"):
        return false_true[text == "True"]
    if not text or text in missing:
        return None if text else blank
    return text.casefold() if any_case else text
'''

CODE = r'''
def _code(row, name, any_case=False, missing=(), marks=".", blank=None):
    """A category in which 1, 1.0 and "1" are one number. 007, $7 and long IDs stay text."""
    text = _category(row, name, any_case, missing, blank=blank)
    number = _number(row, name, marks, accounting=False)
    if text is None or number is None or re.search(rf"^0\d+$|{_MONEY}", text):
        return text
    if text.lstrip("-").isdecimal() and abs(number) >= 2**53:
        return text
    return None if number in missing else number
'''

NUMBER = r'''
def _number(row, name, marks=".,", missing=(), units=None, accounting=True):
    """The cell as a float, or None. `marks` are the decimal marks to try, in order."""
    cell = _cell(row, name)
    text = _text(cell)
    is_number = isinstance(cell, numbers.Number) and not isinstance(cell, bool)
    number = float(cell) if is_number else _spelt(text, marks, units or {}, accounting)
    return None if text in missing or number in missing or not math.isfinite(number) else number


def _spelt(text, marks, units, accounting):
    """The value of 1,234.5, 12%, -$3 or (4.50), or NaN. `units` have their powers of ten."""
    unit = next((u for u in units if re.fullmatch(rf".*[0-9] ?{re.escape(u)}", text)), "")
    text = text.removesuffix(unit).rstrip()
    for form, usual in _ACCOUNTING if accounting else ():
        text = re.sub(form, usual, text)
    found = re.fullmatch(_NUMBER, re.sub(r"^\((?!\d+\))(.*)\)$", r"-\1", text))
    for mark in marks if found else "":
        if digits := re.fullmatch(_DIGITS.replace("MARK", re.escape(mark)), found["digits"]):
            sign = "-" if "-" in found["sign"] else ""
            whole = re.sub("[^0-9]", "", digits["whole"])
            power = int(found["power"] or 0) - (2 if found["unit"] == "%" else 0)
            power += units.get(unit, 0)
            return float(f"{sign}{whole}.{digits['fraction'] or 0}e{power}")
    return math.nan


_MONEY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫฿元円])"
_NUMBER = (
    rf"(?P<sign>[-+]?(?:{_MONEY} ?)?|{_MONEY} ?[-+])(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)\.?"
    rf"(?:[eE](?P<power>[-+]?[0-9]{{1,4}}))?(?: ?(?P<unit>%|{_MONEY}))?"
)
_DIGITS = (  # in thousands or lakhs, set apart by anything but the decimal mark
    r"(?P<whole>\d*|[1-9]\d{0,2}(?!MARK)(\D)(?:\d{3}\2|\d{2},)*\d{3})(?:MARK(?P<fraction>\d+))?"
)
'''
NUMBER += "_ACCOUNTING = (  # as in $ -, $ (5) and 5-\n"
NUMBER += "".join(f'    (r"{form}", r"{usual}"),\n' for form, usual in cells.ACCOUNTING_FORMS)
NUMBER += ")\n"


def _pattern(name: str, *patterns: str) -> str:
    """A statement that gives the module the product's own patterns."""
    return "".join([f"{name} = (\n", *(f'    r"{pattern}",\n' for pattern in patterns), ")\n"])


DATE = r'''
def _date(row, name, order=None, with_time=False, missing=(), zoned=True):
    """The cell as a datetime in UTC, or None. `order` says if 4/9/12 is dmy, mdy or ymd."""
    text = _text(_cell(row, name))
    found = _parts(_DATES, text.removesuffix(".0") if len(text) == 10 else text)
    if found is None or text in missing:
        return None
    if "a" in found and order == "ymd":
        day, month, found["year"] = int(found["year"]), int(found["b"]), found["a"]
    elif "a" in found:
        a, b = int(found["a"]), int(found["b"])
        if order is None and a != b and max(a, b) <= 12:
            raise ValueError(f"{name!r} is {text!r}, which may have the day or the month first")
        day, month = (a, b) if a > 12 or (order == "dmy" and b <= 12) else (b, a)
    else:
        day, month = int(found.get("day") or 1), found["month"]
        month = int(month) if month.isdecimal() else _MONTHS.index(month[:3]) + 1
    year = int(found["year"])
    if len(found["year"]) <= 2:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    try:
        date = datetime(year, month, day)
    except ValueError:
        return None
    if not (with_time and found["hour"]):
        return date
    sign, hours, minutes = re.match(r"(.)(\d\d?):?(.*)", (zoned and found["zone"]) or "+0").groups()
    offset = timedelta(hours=int(sign + hours), minutes=int(sign + (minutes or "0")))
    return date + _clock(found) - offset if _clock(found) < timedelta(1) else None


'''
DATE += f"_FIRST_SHORT_YEAR = {times.FIRST_SHORT_YEAR}\n_MONTHS = {times.MONTHS!r}\n"
DATE += _pattern("_DATES", *times.DATES)

TIME = r'''
def _time(row, name, stopwatch=False, missing=()):
    """A time of day or a duration as a timedelta, or None. On a stopwatch, 59:30 is minutes."""
    text = _text(_cell(row, name))
    found = _parts(_TIMES, text)
    if found is None or text in missing:
        return None
    if "hour" in found:
        return _clock(found)
    if "first" not in found:
        return timedelta(**{unit: float(count or 0) for unit, count in found.items()})
    counts = [found["first"], found["middle"], found["last"] or "0"]
    if not found["last"] and (stopwatch or found["fraction"]):
        counts = ["0", *counts[:2]]
    seconds = float(counts[2] + (found["fraction"] or "").replace(",", ".")[:7])
    clock = timedelta(hours=int(counts[0]), minutes=int(counts[1]), seconds=seconds)
    return timedelta(int(found["days"] or 0)) + (-clock if found["sign"] else clock)


'''
TIME += _pattern("_TIMES", times.ELAPSED, times.CLOCK, times.SPELT_OUT)

CLOCK = r'''
def _parts(patterns, text):
    """The named groups of the first pattern that matches, or None."""
    matches = (re.fullmatch(pattern, text.lower(), re.ASCII) for pattern in patterns)
    return next((found.groupdict() for found in matches if found), None)


def _clock(found):
    """The time since midnight."""
    hour = int(found["hour"])
    if half := found["half"] or found["half_before"]:
        hour = hour % 12 + (12 if half[0] in "p下" else 0)
    seconds = float((found["second"] or "0").replace(",", ".")[:9])
    return timedelta(hours=hour, minutes=int(found["minute"]), seconds=seconds)
'''
