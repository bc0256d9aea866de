"""What a file or the user says of a column: its description, value labels and missing codes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cells import CellRules, composed, trimmed, value_key
from dtree_gui.core.table.ordering import guessed_order

# A label may hold any of these separators, so one counts only before the next `code =`.
_BETWEEN_LABELS = re.compile(
    r"[;；\n](?=[^;；\n=<>]+=)|[,，、](?=\s*-?[\w.]+\s*=)|(?<![=\s;；,，、])\s+(?=-?\d+(?:\.\d+)?\s*=)"
)
_BETWEEN_CODES = re.compile(r"[,;，；、\n]|(?<=\d)\s+(?=-?\d)")


@dataclass(frozen=True)
class Codebook:
    """One column's entry in a codebook. A missing code may have a label too."""

    description: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)  # "1" -> "男"
    missing: tuple[str, ...] = ()

    @cached_property
    def value_labels(self) -> dict[str, str]:
        """The labels of the codes that are not missing."""
        missing = set(map(_key, self.missing))
        return {code: label for code, label in self.labels.items() if _key(code) not in missing}

    @cached_property
    def _labels_by_key(self) -> dict[float | str, str]:
        return {_key(code): label for code, label in self.labels.items()}

    @property
    def labels_text(self) -> str:
        """`1 = 男; 2 = 女`, as `typed_labels` reads it."""
        return "; ".join(f"{code} = {label}" for code, label in self.labels.items())

    @property
    def missing_text(self) -> str:
        return ", ".join(self.missing)

    def label(self, code: str) -> str:
        """The label of a code, however its number is spelt, or ''."""
        return self._labels_by_key.get(_key(code), "") if self.labels else ""

    def shown(self, cell: str) -> str:
        """A cell with its label, if it has one."""
        label = self.label(cell)
        return f"{cell} = {label}" if label and label != cell else cell

    def marks(self, usual: frozenset[str]) -> frozenset[str]:
        """The `usual` missing marks with the missing codes and their labels, less any value."""
        declared = {*self.missing, *filter(None, map(self.label, self.missing))}
        return usual.union(declared).difference(self.value_labels, self.value_labels.values())

    def renamed(self, renames: Mapping[str, str]) -> "Codebook":
        """The same after the user has renamed values: a plain value's new name is its label."""
        labels = {code: renames.get(label, label) for code, label in self.labels.items()}
        named = set(self.labels.values())
        return replace(self, labels={c: n for c, n in renames.items() if c not in named} | labels)

    def recoded(self, value: str, new: "Codebook") -> str:
        """What a code, or its label here, is called in another codebook."""
        code = next((code for code, label in self.labels.items() if label == value), value)
        return new.label(code) or code

    def in_order(self, values: Sequence[str], rules: CellRules) -> tuple[str, ...]:
        """The values in the order of their codes; without labels, in a guessed order."""
        names = dict(rules.renames)
        codes = {names.get(code, code): code for code in reversed(self.value_labels)}
        coded = {value: codes.get(value, value) for value in values}
        ranks = {code: rank for rank, code in enumerate(guessed_order(list(coded.values())))}
        return tuple(sorted(values, key=lambda value: ranks[coded[value]]))


def one_line(text: str) -> str:
    """A description, code or label as it is kept: printable, composed and on one line."""
    return composed(trimmed("".join(c for c in " ".join(text.split()) if c.isprintable())))


def typed_labels(text: str) -> dict[str, str]:
    """The labels in `1 = 男; 2 = 女`, `1=男 2=女` or `1:男，2:女`."""
    text = text.replace("＝", "=").strip().rstrip(";；,，")
    text = text if "=" in text else re.sub("[:：]", "=", text)
    labels: dict[str, str] = {}
    for pair in _BETWEEN_LABELS.split(text) if text else ():
        code, _, label = map(one_line, pair.strip().rstrip(";；,，").partition("="))
        if not (code and label):
            message = translate("Codebook", "“{text}” is not a code with its label, as 1 = Yes is.")
            raise InputError(message.format(text=one_line(pair)))
        if _key(code) in map(_key, labels):
            message = translate("Codebook", "The code {code} has two labels.")
            raise InputError(message.format(code=code))
        labels[code] = label
    return labels


def typed_codes(text: str) -> tuple[str, ...]:
    """The codes in a list such as `98, 99`."""
    return tuple(dict.fromkeys(filter(None, map(one_line, _BETWEEN_CODES.split(text)))))


def _key(code: str) -> float | str:
    return value_key(code, CellRules())
