"""What should be known before a tree's figures are trusted, for the top of a tab."""

from collections.abc import Collection, Sequence

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.leaks import Sign
from dtree_gui.views.widgets.controls import (
    STRETCH,
    Callout,
    column,
    plain_label,
    push_button,
    row,
)


class Warnings(Callout):
    """The warnings on amber, with the two answers about a column that may give the label away."""

    def __init__(self) -> None:
        super().__init__(warns=True)
        self.text = plain_label(wrap=True, selectable=True)
        self.ignore = push_button(
            translate("Evaluation", "Ignore and Build Again"),
            translate("Evaluation", "Build the tree without what gives the label away"),
        )
        self.keep = push_button(
            translate("Evaluation", "It Is"),
            translate("Evaluation", "It is known before the label is: keep it, and stop asking"),
        )
        self.setLayout(column(self.text, row(self.ignore, self.keep, STRETCH)))

    def show_warnings(self, warnings: Sequence[str], leaks: Collection[Sign] = ()) -> None:
        """`leaks` has the sign of each suspected column that can still be answered for."""
        self.text.setText("\n".join(warnings))
        self.ignore.setVisible(bool(leaks))
        self.keep.setVisible(bool(leaks))
        if Sign.RUNS_WITH_THE_ROWS in leaks:  # its warning asks no question
            self.keep.setText(translate("Evaluation", "Keep"))
        elif len(leaks) > 1:
            self.keep.setText(translate("Evaluation", "They Are"))
        else:
            self.keep.setText(translate("Evaluation", "It Is"))
        self.setVisible(bool(warnings))
