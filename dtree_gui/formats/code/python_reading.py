"""The functions with which an exported module reads cells. Tests hold them to the reader's results.

A module gets only those that its tree needs.
"""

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
def _category(row, name, any_case=False, missing=(), false_true=None):
    """The cell as text, or None."""
    cell = _cell(row, name)
    text = _text(cell)
    if false_true and not isinstance(cell, str) and text in ("False", "True"):
        return false_true[text == "True"]
    if not text or text in missing:
        return None
    return text.casefold() if any_case else text
'''

CODE = r'''
def _code(row, name, any_case=False, missing=(), marks="."):
    """A category in which 1, 1.0 and "1" are one number. 007, $7 and long IDs stay text."""
    text, number = _category(row, name, any_case, missing), _number(row, name, marks)
    if text is None or number is None or re.search(rf"^0\d+$|{_MONEY}", text):
        return text
    if text.lstrip("-").isdecimal() and abs(number) >= 2**53:
        return text
    return None if number in missing else number
'''

NUMBER = r'''
def _number(row, name, marks=".,", missing=()):
    """The cell as a float, or None. `marks` are the decimal marks to try, in order."""
    cell = _cell(row, name)
    text = _text(cell)
    is_number = isinstance(cell, numbers.Number) and not isinstance(cell, bool)
    number = float(cell) if is_number else _spelt(text, marks)
    return None if text in missing or number in missing or not math.isfinite(number) else number


def _spelt(text, marks):
    """The value of 1,234.5, 12%, -$3 or (4.50). Other text is NaN."""
    found = re.fullmatch(_NUMBER, re.sub(r"^\((?!\d+\))(.*)\)$", r"-\1", text))
    for mark in marks if found else "":
        if digits := re.fullmatch(_DIGITS.replace("MARK", re.escape(mark)), found["digits"]):
            sign = "-" if "-" in found["sign"] else ""
            whole = re.sub("[^0-9]", "", digits["whole"])
            power = int(found["power"] or 0) - (2 if found["unit"] == "%" else 0)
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
