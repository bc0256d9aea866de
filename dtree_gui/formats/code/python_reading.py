"""The fixed end of every exported Python module. A test holds it to the reader's own results."""

READING_CODE = r'''
_NEW = object()  # a category that the training table did not have
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_NARROW.update(zip(map(ord, "\xa0\u2009\u202f\u3000\u2212\u2019\uffe5\uffe1"), "    -'¥£"))
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫฿元円])"
_NUMBER = re.compile(
    rf"(?:([-+]?)(?:{_CURRENCY} ?)?|{_CURRENCY} ?([-+]))([.,]?[0-9](?:[0-9.,' ]*[0-9])?)\.?"
    rf"(?:[eE]([-+]?[0-9]{{1,4}}))?(?: ?(%|{_CURRENCY}))?"
)
_DIGITS = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}([{other}' ])(?:[0-9]{{3}}\2|[0-9]{{2}},)*[0-9]{{3}})"
        rf"(?:[{mark}]([0-9]+))?"
    )
    for mark, other in (".,", ",.")
}


def _read(row):
    """The cells that the tree tests, as its own numbers and spellings."""
    if not all(name in row for name in _COLUMNS):
        cells = {_text(name): cell for name, cell in row.items()}
        absent = [name for name in _COLUMNS if _text(name) not in cells]
        if absent:
            raise KeyError(f"the row lacks {absent}; give None for a missing value")
        row = {name: cells[_text(name)] for name in _COLUMNS}
    return {name: _value(row[name], column) for name, column in _COLUMNS.items()}


def _value(cell, column):
    text = _text(cell)
    if not isinstance(cell, str) and text in ("None", "nan", "NaN", "NaT", "<NA>"):
        return None
    if not isinstance(cell, str) and text in ("False", "True") and "booleans" in column:
        return column["booleans"][text == "True"]
    is_number = isinstance(cell, numbers.Number) and not isinstance(cell, bool)
    mark = column["decimal mark"]
    number = float(cell) if is_number else _number(text, mark)
    if text in column["missing"] or number in column["missing"]:
        return None
    if "values" not in column:
        if number is None:
            number = _number(text, "," if mark == "." else ".")
        return number if number is not None and math.isfinite(number) else None
    is_code = text.isdecimal() and len(text) > 1 and (text[0] == "0" or float(text) >= 2**53)
    if number is None or not math.isfinite(number) or is_code or re.search(_CURRENCY, text):
        return column["values"].get(text.casefold() if column["any case"] else text, _NEW)
    return column["values"].get(number, _NEW)


def _text(cell):
    text = str(cell) if isinstance(cell, str) else re.sub(" 00:00:00$", "", str(cell))
    text = text.strip().strip("\ufeff\u200b\u200e\u200f").strip()
    return unicodedata.normalize("NFC", text).translate(_NARROW)


def _number(text, mark):
    """The value of 1,234.5, 12%, -$3 or (4.50), or None."""
    if text[:1] == "(" and text[-1:] == ")" and not text[1:-1].isdecimal():
        text = "-" + text[1:-1]
    found = _NUMBER.fullmatch(text) if len(text) <= 400 else None
    digits = found and _DIGITS[mark].fullmatch(found[3])
    if not digits:
        return None
    whole = re.sub("[^0-9]", "", digits[1])
    power = int(found[4] or 0) - (2 if found[5] == "%" else 0)
    return float(f"{found[1] or found[2] or ''}{whole}.{digits[3] or 0}e{power}")
'''
