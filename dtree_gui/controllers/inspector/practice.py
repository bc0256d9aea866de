"""An exercise on the open tree: a question at each node, its marking, and a tally."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from dtree_gui.controllers.context import Context, saving_title
from dtree_gui.controllers.inspector.replay import show_whole_tree
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import phrase, translate
from dtree_gui.core.explanation.practice import (
    Exercise,
    Marking,
    StudentAnswer,
    mark,
    with_answered_tie,
)
from dtree_gui.core.explanation.replay import Replay
from dtree_gui.core.explanation.split_search import has_search, search_at
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.documents.marked_exercise import save_marked
from dtree_gui.views.inspector.pane import InspectorPane
from dtree_gui.views.shell.prompts import FileType

JOB = "practice"


class PracticeController(QObject):
    answered = Signal(int, object)  # a node, and the Answer whose working is about to be shown
    tree_needed = Signal(object)  # what to call once it is built
    begun = Signal()

    def __init__(self, pane: InspectorPane, context: Context) -> None:
        super().__init__(pane)
        self._card, self._bar, self._context = pane.practice, pane.steps, context
        self._document, self._jobs = context.document, context.jobs
        self._exercise: Exercise | None = None
        self._ended: Exercise | None = None  # the one whose tally is shown
        self._question = 0
        self._bar.practise_action.triggered.connect(self._start)
        self._card.save.clicked.connect(self._save)
        self._bar.next_action.triggered.connect(self._go_on)
        self._card.go_on.clicked.connect(self._go_on)
        self._card.finish.clicked.connect(self._finish)
        self._card.answered.connect(self._mark)
        self._document.steps_changed.connect(self._follow_stage)
        self._document.selection_changed.connect(self._follow_selection)
        self._document.tree_changed.connect(self._card.hide)
        self._document.changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        """An exercise takes one cut or two groups for an answer, and CHAID makes more."""
        state = self._document.state
        self._bar.practise_action.setEnabled(bool(state.recipe) and not state.settings.is_chaid)

    def _start(self) -> None:
        if self._document.state.fit is None or self._document.state.out_of_date:
            self.tree_needed.emit(self._begin)
        else:
            self._begin()

    def _begin(self) -> None:
        if fit := self._document.state.fit:
            self._exercise, self._question = Exercise.on(Replay(fit).grown), 0
            self._document.show_stage(self._exercise.stage)
            self.begun.emit()
            self._ask(self._exercise)

    def _ask(self, exercise: Exercise) -> None:
        self._jobs.cancel(JOB)
        self._document.select_node(exercise.nodes[self._question])
        self._card.ask(exercise.tree, exercise.nodes[self._question])
        self._show_position(can_go_on=False)

    def _mark(self, answer: StudentAnswer) -> None:
        exercise, state = self._exercise, self._document.state
        assert exercise and state.fit and state.fit.grown_on
        fit, training = state.fit, state.fit.grown_on
        tree, node = exercise.tree, exercise.nodes[self._question]

        def work(progress: Progress) -> tuple[Marking, Tree | None]:
            half = part(progress, 0, 0.5)
            search = search_at(tree, training, node, half) if has_search(tree, node) else None
            marking = mark(tree, node, search, answer, state.working.digits)
            if not (search and marking.is_right):
                return marking, None
            return marking, with_answered_tie(fit, search, answer, part(progress, 0.5, 1))

        def show(result: tuple[Marking, Tree | None]) -> None:
            (marking, chosen), going_on = result, exercise
            if chosen:
                self._exercise = None  # or leaving its stage would show the tally
                self._document.alter_tree(fit, chosen, phrase("Practice", "Choose Among Ties"))
                going_on = Exercise.on(chosen.unpruned())
                marking.comments.append(translate("Practice", "The tree goes on with yours."))
            self._exercise = replace(going_on, markings=(*exercise.markings, marking))
            self.answered.emit(node, answer)
            self._document.show_stage(self._exercise.stage)
            self._document.select_node(node)
            self._card.show_marking(marking)
            self._show_position(can_go_on=True)

        self._jobs.run(JOB, translate("Inspector", "Working out the node…"), work, show)

    def _go_on(self) -> None:
        if exercise := self._exercise:
            self._question = len(exercise.markings)
            if self._question < len(exercise.nodes):
                self._ask(exercise)
            else:
                self._finish()
        else:
            self._card.hide()

    def _finish(self) -> None:
        show_whole_tree(self._document)

    def _save(self) -> None:
        context, state, exercise = self._context, self._document.state, self._ended
        types = [FileType(translate("Practice", "Word document"), [".docx"])]
        title = translate("Practice", "Save Result")
        stem = state.stem + translate("Practice", "-marked")
        if exercise and (path := context.choose_output(title, types, stem)):
            work = partial(save_marked, path, exercise, state.name)
            context.jobs.write(path, saving_title(path), work, lambda _: context.notify_saved(path))

    def _show_position(self, *, can_go_on: bool) -> None:
        text = translate("Practice", "Question {number:,}").format(number=self._question + 1)
        self._bar.show_position(text, back=False, forward=can_go_on, is_staged=True)

    def _follow_stage(self) -> None:
        """End the exercise once its stage is left, and show its tally."""
        stage, exercise = self._document.state.stage, self._exercise
        if stage and stage.is_exercise:
            return
        self._exercise = None
        self._jobs.cancel(JOB)
        self._card.hide()
        if exercise and exercise.markings and stage is None:
            self._ended = exercise
            self._card.show_tally(exercise.tally)

    def _follow_selection(self) -> None:
        """Show the question's card only while its node is selected. Elsewhere, Next leads back."""
        if exercise := self._exercise:
            is_here = self._document.state.selected_node == exercise.nodes[self._question]
            self._card.setVisible(is_here)
            self._show_position(can_go_on=not is_here or len(exercise.markings) > self._question)
