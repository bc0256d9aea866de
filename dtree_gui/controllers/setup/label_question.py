"""Asks for the label where the table leaves it open, until a tree is built."""

from PySide6.QtCore import QObject

from dtree_gui.core.table.labels import labels_to_offer, may_be_regression
from dtree_gui.models.document import Document
from dtree_gui.views.setup.label_question import LabelQuestion


class LabelQuestionController(QObject):
    def __init__(self, question: LabelQuestion, document: Document) -> None:
        super().__init__(question)
        self._question, self._document = question, document
        question.label_chosen.connect(document.set_label)
        for changed in (document.table_changed, document.choices_changed, document.tree_changed):
            changed.connect(self._ask)
        self._ask()

    def _ask(self) -> None:
        recipe, tree = self._document.state.recipe, self._document.state.tree
        if recipe is None or (tree and tree.schema.label.name == recipe.choices.label):
            self._question.hide()
            return
        table, choices = recipe.table, recipe.choices
        is_offered = not choices.regression and may_be_regression(table.column(choices.label))
        self._question.ask([] if tree else labels_to_offer(table), choices.label, is_offered)
