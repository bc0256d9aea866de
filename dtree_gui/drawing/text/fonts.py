"""The fonts that pictures are set in. matplotlib is imported only when one is first needed."""

import threading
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
    "Segoe UI Symbol",
    "Apple SD Gothic Neo",
    "Arial Unicode MS",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
)
_REGULAR, _BOLD = 400, 700

_registering = threading.Lock()


@dataclass(frozen=True)
class Face:
    """One weight of one family."""

    family: str
    file: str
    index: int  # within a file that holds several
    bold: bool


def font_families() -> list[str]:
    """What to pass as `family=` to any matplotlib text, so that every script has its glyphs."""
    with _registering:
        return list(_installed_families())


@cache
def faces(bold: bool) -> tuple[Face, ...]:
    """The face of each family that is nearest the weight, in the order to try them."""
    return tuple(_nearest_face(family, _BOLD if bold else _REGULAR) for family in font_families())


@cache
def _installed_families() -> tuple[str, ...]:
    from matplotlib.font_manager import findSystemFonts, fontManager

    _register(findSystemFonts([str(resource_path("fonts"))]))
    if not set(CHINESE).intersection(fontManager.get_font_names()):
        # matplotlib's list is cached on disk, and misses fonts installed since.
        _register(findSystemFonts())
    installed = set(fontManager.get_font_names())
    latin = [family for family in _LATIN if family in installed][:1] or ["DejaVu Sans"]
    others = [family for family in CHINESE + _OTHER_SCRIPTS if family in installed]
    return tuple(dict.fromkeys(latin + others))


def _register(files: list[str]) -> None:
    from matplotlib.font_manager import fontManager

    known = {entry.fname for entry in fontManager.ttflist}
    for file in sorted(set(files) - known):
        # Bitmap and damaged fonts cannot be loaded; matplotlib's own scan skips them too.
        with suppress(OSError, RuntimeError):
            fontManager.addfont(file)


def _nearest_face(family: str, weight: int) -> Face:
    from matplotlib.font_manager import fontManager, weight_dict

    def weight_of(name: str | int) -> int:
        return weight_dict[name] if isinstance(name, str) else name

    entry = min(
        (entry for entry in fontManager.ttflist if entry.name == family),
        key=lambda entry: (
            not Path(entry.fname).exists(),
            entry.style != "normal",
            entry.stretch != "normal",
            abs(weight_of(entry.weight) - weight),
        ),
    )
    return Face(family, entry.fname, entry.index, weight_of(entry.weight) >= 600)
