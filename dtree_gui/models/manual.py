"""The manual's Markdown pages, as sections to list, look up and search."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dtree_gui.bundled import DOCS
from dtree_gui.core.base.words import is_translated

GUIDE = DOCS / "guide.md"
CHINESE_GUIDE = DOCS / "zh" / "guide.md"  # it has the same sections, in the same order


class ManualSection(NamedTuple):
    page: Path
    level: int
    title: str
    place: str  # the titles of the page and of the section
    text: str


def anchor(title: str) -> str:
    """The name by which links refer to a heading, as GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


@cache
def sections(page: Path) -> list[ManualSection]:
    found = re.findall(r"^(#+) (.+)((?:\n(?!#).*)*)", page.read_text("utf-8"), re.MULTILINE)
    return [
        ManualSection(page, len(h), name, f"{found[0][1]} ▸ {name}", text)
        for h, name, text in found
    ]


def topic(name: str) -> ManualSection:
    """The section of the user's guide that has this anchor in English."""
    return every_section()[[anchor(section.title) for section in sections(GUIDE)].index(name)]


def every_section() -> list[ManualSection]:
    """The guide in the user's language, then the pages that its last section lists."""
    listed = re.findall(r"\]\((.+?\.md)\)", sections(GUIDE)[-1].text)
    pages = [CHINESE_GUIDE if is_translated() else GUIDE, *map(DOCS.joinpath, listed)]
    return [section for page in pages for section in sections(page)]


def contents() -> list[ManualSection]:
    return [s for s in every_section() if s.level == 1 or s.page.name == GUIDE.name]


def search(words: list[str]) -> list[ManualSection]:
    """The sections that hold all the words: first those with most of them in their title."""

    def count(text: str) -> int:
        return sum(word.casefold() in re.sub(r"\]\(.*?\)", "", text).casefold() for word in words)

    found = [s for s in every_section() if count(s.title + s.text) == len(words)]
    return sorted(found, key=lambda section: -count(section.title))
