"""What should be known before a tree's figures are trusted, for the top of a tab."""

from collections.abc import Sequence

from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.controls import (
    STRETCH,
    Callout,
    column,
    plain_label,
    push_button,
    row,
)


class Warnings(Callout):
    """The warnings on amber, with the remedy for a column that gives the label away."""

    def __init__(self) -> None:
        super().__init__(warns=True)
        self.text = plain_label(wrap=True, selectable=True)
        self.ignore = push_button(
            translate("Evaluation", "Ignore and Build Again"),
            translate("Evaluation", "Build the tree without what gives the label away"),
        )
        self.setLayout(column(self.text, row(self.ignore, STRETCH)))

    def show_warnings(self, warnings: Sequence[str], *, can_ignore: bool = False) -> None:
        self.text.setText("\n".join(warnings))
        self.ignore.setVisible(can_ignore)
        self.setVisible(bool(warnings))
