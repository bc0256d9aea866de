"""The fonts that pictures are set in. matplotlib is imported only when one is first needed."""

import threading
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dtree_gui.bundled import resource_path

_LATIN = ("Segoe UI", "Helvetica Neue", "Liberation Sans", "Arial", "Noto Sans")
CHINESE = (
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Heiti SC",
    "SimHei",
    "Droid Sans Fallback",
)
_OTHER_SCRIPTS = (
    "DejaVu Sans",  # comes with matplotlib, and has the mathematical signs
    "Yu Gothic",
    "Malgun Gothic",
    "Nirmala UI",
    "Leelawadee UI",
    "Ebrima",
    "Myanmar Text",
    "Microsoft Himalaya",
    "Mongolian Baiti",
    "Microsoft Yi Baiti",
    "Segoe UI Symbol",
    "Apple SD Gothic Neo",
    "Arial Unicode MS",
)
# Noto has a family for nearly every script, named after it. These are the exceptions.
_NOTO_FAMILIES = {
    **dict.fromkeys(("Han", "Hiragana", "Katakana", "Hangul", "Bopomofo"), "Noto Sans CJK SC"),
    **dict.fromkeys(("Latin", "Greek", "Cyrillic"), "Noto Sans"),
    "Tibetan": "Noto Serif Tibetan",
    "Emoji": "Noto Emoji",
    "": "Noto Sans Symbols 2",
}
_EMOJI = range(0x1F300, 0x1FB00)
_REGULAR, _BOLD = 400, 700

_registering = threading.RLock()
_files_in_use: set[str] = set()


@dataclass(frozen=True)
class Face:
    """A font face: one weight of one family."""

    family: str
    file: str
    index: int  # within a file that holds several
    bold: bool


def script_of(character: str) -> str:
    """Unicode's name for the character's script; empty for signs that belong to none."""
    from fontTools.unicodedata import script, script_name

    if ord(character) in _EMOJI:
        return "Emoji"
    code = script(character)
    is_wide = unicodedata.east_asian_width(character) in "WF"
    if is_wide and code == "Zyyy" and unicodedata.category(character) != "So":
        return "Han"  # Chinese punctuation
    return "" if code.startswith("Z") else str(script_name(code))


def family_for(character: str) -> str:
    """The name of a free font family that covers the character's script."""
    script = script_of(character)
    return _NOTO_FAMILIES.get(script, f"Noto Sans {script}")


def faces(text: str, bold: bool) -> Iterator[Face]:
    """The faces to try for `text`, in order: the usual ones, then those made for its scripts."""
    for family in _usual_families():
        yield _nearest_face(family, bold)
    for family in dict.fromkeys(map(family_for, text)):
        if family in _installed(afresh=True):
            yield _nearest_face(family, bold)


def forget_if_moved() -> bool:
    """Forget the chosen fonts if a file of theirs has gone, and say whether one has."""
    with _registering:
        moved = not all(Path(file).exists() for file in _files_in_use)
        if moved:
            _files_in_use.clear()
            for chosen in (_installed, _usual_families, _nearest_face):
                chosen.cache_clear()
        return moved


@cache
def _usual_families() -> tuple[str, ...]:
    installed = _installed(afresh=False)
    if installed.isdisjoint(CHINESE):
        installed = _installed(afresh=True)
    latin = [family for family in _LATIN if family in installed][:1] or ["DejaVu Sans"]
    others = [family for family in CHINESE + _OTHER_SCRIPTS if family in installed]
    return tuple(dict.fromkeys(latin + others))


@cache
def _installed(afresh: bool) -> frozenset[str]:
    """The installed font families. `afresh` rescans, as matplotlib's cached list may be stale."""
    from matplotlib import get_data_path
    from matplotlib.font_manager import findSystemFonts, fontManager

    with _registering:
        listed = fontManager.ttflist
        fontManager.ttflist = [entry for entry in listed if Path(entry.fname).exists()]
        if afresh or len(fontManager.ttflist) < len(listed):
            _register(findSystemFonts() + findSystemFonts([f"{get_data_path()}/fonts/ttf"]))
        _register(findSystemFonts([str(resource_path("fonts"))]))
        return frozenset(fontManager.get_font_names())


def _register(files: list[str]) -> None:
    from matplotlib.font_manager import fontManager

    known = {entry.fname for entry in fontManager.ttflist}
    for file in sorted(set(files) - known):
        # Bitmap and damaged fonts cannot be loaded; matplotlib's own scan skips them too.
        with suppress(OSError, RuntimeError):
            fontManager.addfont(file)


@cache
def _nearest_face(family: str, bold: bool) -> Face:
    from matplotlib.font_manager import fontManager, weight_dict

    def weight_of(name: str | int) -> int:
        return weight_dict[name] if isinstance(name, str) else name

    entry = min(
        (entry for entry in fontManager.ttflist if entry.name == family),
        key=lambda entry: (
            entry.style != "normal",
            entry.stretch != "normal",
            abs(weight_of(entry.weight) - (_BOLD if bold else _REGULAR)),
        ),
    )
    with _registering:
        _files_in_use.add(entry.fname)
    return Face(family, entry.fname, entry.index, weight_of(entry.weight) >= 600)
