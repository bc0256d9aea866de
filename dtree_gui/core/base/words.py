"""Every word shown to a user passes through `translate`, which the window can replace."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

_LONGEST_QUOTED = 40

Translator = Callable[[str, str], str]

# The contexts of the working, where a book's own terms take the place of the catalogue's.
_OF_THE_WORKING = {"Arithmetic", "Ranking", "Summary", "Pruning", "WorkedSolution"}
_OF_THE_WORKING |= {"Inspector", "Practice", "Exercises"}

_translator: Translator | None = None
_terms: Mapping[str, str] = {}


def set_translator(translator: Translator | None) -> None:
    """Install the look-up for the user's language; None gives English."""
    global _translator
    _translator = translator


def is_translated() -> bool:
    return _translator is not None


def set_terms(terms: Mapping[str, str]) -> None:
    """Have the working use a book's words for some of the translation's. Users' text is spared."""
    global _terms
    _terms = terms


def translate(context: str, text: str) -> str:
    """`text` in the user's language. Both arguments are literals, so they can be extracted."""
    if _translator is None:
        return text
    text = _translator(context, text)
    for usual, own in _terms.items() if context in _OF_THE_WORKING else ():
        text = text.replace(usual, own)
    return text


@dataclass(frozen=True)
class Phrase:
    """Words that are kept, such as a note, and so are translated each time they are shown."""

    context: str
    text: str
    values: Mapping[str, str | int | float]

    def __str__(self) -> str:
        return translate(self.context, self.text).format_map(self.values)


def phrase(context: str, text: str, /, **values: str | int | float) -> Phrase:
    """A Phrase whose `{name}` fields are filled from `values`."""
    return Phrase(context, text, values)


def weight_text(weight: float) -> str:
    """A number of rows, which is fractional where missing values were shared out."""
    if 0 < weight < 0.005:
        return "<0.01"
    weight = round(weight, 9)  # or two sums of the same rows can fall either side of 6.875
    return f"{weight:,.{2 if weight < 100 else 1}f}".rstrip("0").rstrip(".")


def rows_text(weight: float) -> str:
    """'1 row', '17 rows' or '7.93 rows'."""
    count = weight_text(weight)
    if count == "1":
        return translate("Counts", "1 row")
    return translate("Counts", "{count} rows").format(count=count)


def percent(share: float) -> str:
    """'81.2%', or a dash if undefined. Nothing short of all or none rounds to either."""
    if math.isnan(share):
        return "–"
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0 < share < 0.01:
        return rate_text(share)
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def rate_text(share: float) -> str:
    """A share in few digits, yet enough to tell rare things apart: 27%, 1.2%, 0.13%, 99.87%."""
    tail = min(share, 1 - share)
    if tail < 1e-12 or 0.1 <= share < 0.985:
        return f"{abs(share):.0%}"
    if tail < 1e-6:
        return "<0.0001%" if share < 0.5 else ">99.9999%"
    decimals = 1 - math.floor(math.log10(100 * tail))
    return f"{100 * share:.{decimals}f}".rstrip("0").rstrip(".") + "%"


def share_text(count: float, total: float) -> str:
    """'5/6 · 83%'. Only all of the rows make 100%, and only none of them 0%."""
    return f"{weight_text(count)}/{weight_text(total)} · {rate_text(count / total)}"


def leaves_text(count: int) -> str:
    """'1 leaf' or '5 leaves'."""
    if count == 1:
        return translate("Counts", "1 leaf")
    return translate("Counts", "{count:,} leaves").format(count=count)


def list_text(names: Iterable[str]) -> str:
    """'a, b, c', or 'a、b、c' in Chinese."""
    return translate("Joining", ", ").join(names)


def short_list(items: Iterable[object], most: int | None = None, *, more: bool = False) -> str:
    """A list of at most so many items. An ellipsis stands for the rest, or for `more`."""
    rest = iter(items)
    shown = list(map(str, islice(rest, most)))
    return ", ".join([*shown, "…"] if more or next(rest, None) is not None else shown)


def quoted_list(texts: Iterable[str], most: int | None = None, *, more: bool = False) -> str:
    """A short list of cells, each in quotes, for a one-line message: “a”, “b”, …"""
    lines = (" ".join(text.split()) for text in texts)
    shown = (t if len(t) <= _LONGEST_QUOTED else t[:_LONGEST_QUOTED] + "…" for t in lines)
    return short_list((f"“{text}”" for text in shown), most, more=more)


def sentences_text(sentences: Iterable[str]) -> str:
    """Sentences as one paragraph, leaving out empty ones. Chinese has no space between them."""
    pair, paragraph = translate("Joining", "{sentence} {next}"), ""
    for sentence in filter(None, sentences):
        paragraph = pair.format(sentence=paragraph, next=sentence) if paragraph else sentence
    return paragraph
