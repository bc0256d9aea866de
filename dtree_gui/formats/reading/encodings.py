"""Which encoding a text file has: chardet says, or else the user is asked."""

import codecs
import re
from contextlib import suppress
from typing import BinaryIO

import chardet

from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.other_kinds import not_a_table
from dtree_gui.formats.reading.questions import CELLS_SHOWN, Answer, OpenQuestion

_DETECTED_BYTES = 1 << 22
_LONGEST_LINE_END = 1 << 17
# Below this, chardet is wrong on nine small tables in ten.
_MIN_CONFIDENCE = 0.025
_FEW_FOREIGN_BYTES = 6
_MAX_ANSWERS = 8
_CHARACTERS_SEARCHED = 20_000
_CELL_END = re.compile(r'[,;\t|"\r\n]')
_NO_LETTER = re.compile("[\x80-\x9f\ue000-\uf8ff]")  # controls, and those for private use
_ASCII = bytes(range(128))


def usual_encodings() -> dict[str, str]:
    """The encodings that spreadsheets save in, with their titles, the commonest first."""
    return {
        "utf-8": "UTF-8",
        "cp1252": translate("ReadingDialog", "Windows-1252 (Western European)"),
        "gb18030": translate("ReadingDialog", "GBK (Simplified Chinese)"),
        "cp950": translate("ReadingDialog", "Big5 (Traditional Chinese)"),
        "cp932": translate("ReadingDialog", "Shift-JIS (Japanese)"),
        "cp949": translate("ReadingDialog", "EUC-KR (Korean)"),
        "cp1251": translate("ReadingDialog", "Windows-1251 (Cyrillic)"),
        "cp1250": translate("ReadingDialog", "Windows-1250 (Central European)"),
        "cp1253": translate("ReadingDialog", "Windows-1253 (Greek)"),
        "cp1254": translate("ReadingDialog", "Windows-1254 (Turkish)"),
        "cp1255": translate("ReadingDialog", "Windows-1255 (Hebrew)"),
        "cp1256": translate("ReadingDialog", "Windows-1256 (Arabic)"),
        "cp1257": translate("ReadingDialog", "Windows-1257 (Baltic)"),
        "cp1258": translate("ReadingDialog", "Windows-1258 (Vietnamese)"),
        "cp874": translate("ReadingDialog", "Windows-874 (Thai)"),
        "euc-jp": translate("ReadingDialog", "EUC-JP (Japanese)"),
        "mac-roman": translate("ReadingDialog", "Mac Roman (Western European)"),
        "utf-16": "UTF-16",
        "utf-16-le": "UTF-16 LE",
        "utf-16-be": "UTF-16 BE",
    }


def detect_encoding(file: BinaryIO, schema: Schema | None) -> str:
    """The encoding, by chardet on the first 4 MB that are not ASCII, and by a tree's own words."""
    sample = _sample(file)
    if not sample:
        return "utf-8"
    found = chardet.detect(sample, max_bytes=len(sample), prefer_superset=True)
    encoding = found["encoding"]
    if encoding is None:
        raise not_a_table(found["mime_type"])
    confidence = found["confidence"]
    if confidence < _MIN_CONFIDENCE or _is_far_fetched(sample, encoding, confidence):
        answers = _answers(sample, encoding)
        known = {w for f in (schema.columns if schema else ()) for w in (f.name, *f.values)}
        fitting = [answer for answer in answers if known.intersection(answer.cells)]
        if len(fitting) == 1:
            return str(fitting[0].value)
        if len(answers) > 1:
            question = translate(
                "Reading", "The file has too few letters beyond English to tell its encoding."
            )
            raise OpenQuestion("encoding", question, answers)
    return encoding


def _sample(file: BinaryIO) -> bytes:
    """The first block that is not plain ASCII. NULs and escapes count, for UTF-16 and ISO-2022."""
    file.seek(0)
    while sample := file.read(_DETECTED_BYTES) + file.readline(_LONGEST_LINE_END):
        is_start = file.tell() == len(sample)
        if not sample.isascii() or (is_start and (b"\0" in sample or b"\x1b$" in sample)):
            break
    return sample


def _is_far_fetched(sample: bytes, encoding: str, confidence: float) -> bool:
    """Whether chardet's guess rests on so few bytes, as in `°C`, that it is not to be trusted."""
    foreign = set(sample.translate(None, _ASCII))
    if encoding.lower().startswith("utf") or not 0 < len(foreign) <= _FEW_FOREIGN_BYTES:
        return False
    text = sample.decode(encoding, "replace")
    if len(text) < len(sample):
        return len(foreign) == 1
    is_surer = confidence > 2 * _MIN_CONFIDENCE or encoding.lower().startswith("windows")
    names = usual_encodings().keys() - {"mac-roman"} if is_surer else {"cp1252", "cp874"}
    return all(text != sample.decode(name, "replace") for name in names)


def _answers(sample: bytes, guess: str) -> list[Answer]:
    """The encodings that fit and give different text. chardet's guess is always among them."""
    titles = {name: title for name, title in usual_encodings().items() if "utf" not in name}
    names_by_text: dict[str, str] = {}
    guessed = sample.decode(guess, "replace")
    for name in [*titles, guess.lower()]:
        with suppress(UnicodeError):
            text = codecs.getincrementaldecoder(name)().decode(sample)
            fits = len(names_by_text) < _MAX_ANSWERS - 1 and not _NO_LETTER.search(text)
            if fits or text == guessed:
                names_by_text.setdefault(text, name)
    return [
        Answer(name, titles.get(name, guess), _foreign_cells(text))
        for text, name in names_by_text.items()
    ]


def _foreign_cells(text: str) -> list[str]:
    first = re.search(r"[^\x00-\x7f]", text)
    start = text.rfind("\n", 0, first.start()) + 1 if first else 0
    cells = _CELL_END.split((text + "\n")[start : start + _CHARACTERS_SEARCHED])
    cells = cells[:-1] or cells  # the last may be cut short
    return list(dict.fromkeys(cell for cell in cells if not cell.isascii()))[:CELLS_SHOWN]
