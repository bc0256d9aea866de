"""What the reader asks where a file can be read in several ways and nothing in it tells which."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import list_text, sentences_text, translate
from dtree_gui.formats.reading.options import ReadOptions

CELLS_SHOWN = 3
_LONGEST_CELL = 24


@dataclass(frozen=True)
class Answer:
    """One way to read the file, and what a few of its cells then are."""

    value: str | int
    title: str
    cells: Sequence[str]

    @property
    def example(self) -> str:
        """The first cells on one line, set apart by something other than commas."""
        cells = (" ".join(cell.split()) for cell in self.cells[:CELLS_SHOWN])
        return " | ".join(c if len(c) <= _LONGEST_CELL else c[:_LONGEST_CELL] + "…" for c in cells)


class OpenQuestion(InputError):
    """Raised when the user must choose. Each answer is a value for `option` of `ReadOptions`."""

    def __init__(self, option: str, question: str, answers: Sequence[Answer]) -> None:
        self.option, self.question = option, question
        # Each language lists the values that its readers' files most often need.
        usual = translate("Likeliest answers", "cp1252 . mdy ymd").split()
        self.answers = sorted(answers, key=lambda answer: answer.value not in usual)
        reading = translate("Reading", "“{cells}” ({title})")
        readings = (reading.format(cells=a.example, title=a.title) for a in self.answers)
        choice = translate("Reading", "It can be read as {readings}.")
        super().__init__(sentences_text([question, choice.format(readings=list_text(readings))]))

    def answered(self, options: ReadOptions, answer: Answer) -> ReadOptions:
        """The options with which to read again."""
        return replace(options, **{self.option: answer.value})  # type: ignore[arg-type]
