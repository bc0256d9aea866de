"""Random actions fired at the real window, mostly without waiting for the one before."""

import os
import random
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from dtree_gui.bundled import samples
from dtree_gui.controllers.data.editing import MAX_CELLS_WITHOUT_A_JOB, PREVIEW_JOB
from dtree_gui.controllers.shell.exporting import Scope
from dtree_gui.core.base.progress import no_progress
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Pruning
from dtree_gui.models.preferences import Language, ThemeChoice
from dtree_gui.models.projects import open_project
from dtree_gui.views.data.columns_dialog import ColumnsDialog
from dtree_gui.views.data.formula_dialog import FormulaDialog
from tests.window_driver import choose, pause

SEEDS = int(os.environ.get("DTREE_STRESS_SEEDS", "2"))
STEPS = 80
DEFAULT, DISCARD = 0, 1


def noisy_table(folder, seed, row_count):
    rows = np.random.default_rng(seed).integers(0, 9, (row_count, 5))
    lines = (f"{a},{b or ''},v{c},{d}.5,c{(a + c + (e > 6)) % 3}\n" for a, b, c, d, e in rows)
    path = folder / "noisy.csv"
    path.write_text("a,b,c,d,y\n" + "".join(lines))
    return path


class Monkey:
    def __init__(self, user, folder, seed):
        self.user, self.folder, self.random = user, folder, random.Random(seed)
        self.files = [sample.file for sample in samples()] + [noisy_table(folder, seed, 400)] * 3
        self.files += [folder / name for name in ("absent.csv", "saved.dtree", "model.dtree")]
        weights = {"build": 5, "select_node": 4, "steer": 4, "history": 3, "open": 2, "edit": 5}
        names = [name[3:] for name in dir(self) if name.startswith("do_")]
        self.actions = [name for name in names for _ in range(weights.get(name, 1))]

    def step(self):
        self.user.prompts.answers[:] = [self.pick([DISCARD, DISCARD, DISCARD, None])]
        getattr(self, f"do_{self.pick(self.actions)}")()
        pause(self.pick([0, 0, 1, 5, 30]))

    def pick(self, options):
        return self.random.choice(list(options))

    def trigger(self, command, file=None):
        self.user.prompts.files[:] = [file] if file else []
        command.trigger()

    def do_open(self):
        self.trigger(self.user.commands.open, self.pick(self.files))

    def do_reload_or_close(self):
        self.trigger(self.pick([self.user.commands.reload] * 3 + [self.user.commands.close]))

    def do_build(self):
        self.trigger(self.user.commands.build)

    def do_cancel(self):
        self.trigger(self.user.window.status.cancel)

    def do_history(self):
        self.trigger(self.pick([self.user.commands.undo, self.user.commands.redo]))

    def do_bring_back(self):
        if builds := self.user.state.builds:
            self.user.parts.evaluation_pane.builds.build_chosen.emit(self.pick(builds))

    def do_choose_columns(self):
        if table := self.user.state.table:
            if self.random.random() < 0.2:
                self.user.setup.label_chosen.emit(self.pick(table.names))
            self.user.setup.columns.selectRow(self.random.randrange(len(table.columns)))
            self.user.setup.columns.type_actions[self.pick(ColumnType)].trigger()

    def do_choose_settings(self):
        document = self.user.document
        if document.state.table:
            document.set_method(self.pick(document.state.problem.methods))
            document.set_settings(replace(document.state.settings, pruning=self.pick(Pruning)))

    def do_choose_validation(self):
        if self.user.state.table:
            self.user.prompts.files[:] = [self.user.state.source_path or self.files[0]]
            self.user.setup.settings.validation_file_requested.emit()

    def do_select_node(self):
        if tree := self.user.state.tree:
            self.user.workspace.tree.canvas.picked.emit(self.pick([None, *tree.live[:9].tolist()]))

    def do_steer(self):
        steering, inspector = self.user.parts.steering, self.user.parts.inspector
        edits = [steering.prune_action, steering.grow_action] * 2
        lesson = [inspector.pruning_action, inspector.practise_action]
        self.trigger(self.pick([*edits, *lesson, inspector.back_action, inspector.next_action]))
        card = self.user.parts.node_pane.practice
        if card.check.isVisible():
            card.choice.setCurrentIndex(self.pick(range(card.choice.count())))
            card.check.click()

    def do_navigate(self):
        navigation = self.user.parts.navigation
        self.trigger(self.pick([*navigation.zooming, *navigation.arranging, *navigation.tabs]))

    def do_sort(self):
        if count := self.user.data.model.columnCount():
            header = self.user.data.view.horizontalHeader()
            header.setSortIndicator(self.random.randrange(-1, count), self.pick(Qt.SortOrder))

    def do_select_row(self):
        if count := self.user.data.model.rowCount():
            self.user.data.view.selectRow(self.random.randrange(count))

    def do_edit(self):
        data = self.user.data
        if not (data.model.edited and data.model.rowCount()):
            return
        row, column = self.random.randrange(data.model.rowCount()), self.random.randrange(3)
        self.user.select_cells((row, min(column, data.model.columnCount() - 1)))
        commands = [command for group in data.commands.groups for command in group]
        commands.remove(data.commands.leave_out_where)
        commands.remove(data.commands.new_column)
        commands.remove(data.commands.describe_columns)
        if self.random.random() < 0.4:
            self.user.press(self.pick(["7", "x", "2.5", "<F2>", "<Up>"]), wait=False)
            self.user.press(self.pick(["<Tab>", "<Return>", "z"]), wait=False)
        else:
            self.trigger(self.pick(commands))

    def do_describe_columns(self):
        self.trigger(self.user.data.commands.describe_columns)
        for dialog in self.user.data.findChildren(ColumnsDialog):
            row, column = self.random.randrange(dialog.sheet.rowCount()), self.random.randrange(4)
            dialog.sheet.cell(row, column).setText(self.pick(["1=a; 2=b", "1", "x", ""]))
            dialog.ok.click()
            dialog.done(0)

    def do_derive(self):
        self.trigger(self.user.data.commands.new_column)
        for dialog in filter(FormulaDialog.isVisible, self.user.window.findChildren(FormulaDialog)):
            for box in (dialog.source, dialog.operation):
                box.setCurrentIndex(self.random.randrange(box.count()))
            self.user.wait(lambda: not self.user.jobs.is_running(PREVIEW_JOB))
            dialog.accept() if dialog.add.isEnabled() else dialog.reject()

    def do_start_or_move_table(self):
        commands = self.user.commands
        self.trigger(self.pick([commands.new_table, commands.use_another_file]), self.files[0])

    def do_keep_recovery_copy(self):
        self.user.program.recovery.write()

    def do_keep_column(self):
        if choices := self.user.state.choices:
            self.user.document.mark_known_beforehand([self.pick(list(choices.types))])

    def do_choose_test_plan(self):
        if self.user.state.table:
            row = self.user.parts.evaluation_pane.test_on
            for box in row.kind, row.column, row.value:
                if count := min(box.count(), 6):  # short of the file, which opens a dialog
                    choose(box, box.itemText(self.random.randrange(count)))

    def do_focus(self):
        if tree := self.user.state.tree:
            self.user.document.set_focus(self.pick([None, *tree.schema.label.values]))
            self.user.document.set_cost(self.pick([None, 5]))

    def do_name(self):
        if self.user.state.tree:
            self.user.prompts.answers[:] = [self.pick(["customers", ""]), "left"]
            self.trigger(self.user.parts.findings_pane.own_words)
            self.user.prompts.answers.clear()

    def do_arrange(self):
        workspace = self.user.workspace
        views = [workspace.plot_command, workspace.tree.toolbar.pruned]
        self.trigger(self.pick([*workspace.panels, *views, self.user.parts.presentation.present]))

    def do_predict(self):
        dialog = self.user.parts.predicting.dialog
        dialog.close() if dialog.isVisible() else self.trigger(self.user.commands.predict)

    def do_predict_file(self):
        self.trigger(self.user.parts.batch.predict_file, self.user.state.source_path)

    def do_write(self):
        commands = self.user.commands
        choices = [
            (commands.save_as, self.folder / "saved.dtree"),
            (commands.export_model, self.folder / "model.dtree"),
            (commands.export, self.folder / "rules.csv"),
            (self.user.parts.exporting.copy_picture[Scope.AS_FOLDED], None),
        ]
        self.trigger(*self.pick(choices))

    def do_change_appearance(self):
        appearance, roll = self.user.program.appearance, self.random.random()
        if roll < 0.15:
            appearance.set_theme(self.pick(ThemeChoice))
        elif roll < 0.4 and self.user.parts.options.language_menu.isEnabled():
            appearance.set_language(self.pick([Language.ENGLISH, Language.CHINESE]))


class Editor(Monkey):
    """Stays with one table, and checks at once that commands see what was typed before them."""

    def __init__(self, user, folder, seed, row_count):
        super().__init__(user, folder, seed)
        self.files = [noisy_table(folder, seed, row_count)]
        self.actions = [
            *["edit", "type_and_command", "build", "history"] * 3,
            *["choose_columns", "choose_settings", "steer"] * 2,
            *["select_node", "sort", "focus", "cancel", "paste", "grow_file", "keep_recovery_copy"],
        ]

    def do_paste(self):
        QGuiApplication.clipboard().setText(self.pick(["5", "1\t2\n3\t4"]))
        self.user.select_cells((self.random.randrange(9), 0))
        self.trigger(self.user.data.commands.paste)

    def do_grow_file(self):
        with self.files[0].open("a") as file:
            file.write("1,2,v3,4.5,c0\n")
        self.trigger(self.user.commands.reload)

    def do_type_and_command(self):
        user, word = self.user, f"w{self.random.randrange(10**9)}"
        user.parts.gate.finish_edits()  # or its row might be one that is being deleted
        if not (user.data.model.edited and user.data.model.rowCount()):
            return
        user.select_cells((self.random.randrange(user.data.model.rowCount()), 0))
        user.press(word, *self.pick([[], ["<Return>"]]), wait=False)
        user.prompts.answers[:] = [DEFAULT]
        self.trigger(
            self.pick([user.commands.build, user.commands.save_as]), self.folder / "t.dtree"
        )
        assert any(word in column.texts() for column in user.state.edited.whole.columns)


def content_of(state):
    """The table with its rows' uses, the set-up and the tree, in a form that can be compared."""
    whole, overlay, tree = state.edited.whole, state.edited.overlay, state.tree
    table = whole.names, cells_of(whole), overlay.uses[overlay.ids].tolist()
    types = [state.choices.types[name] for name in whole.names]
    setup = state.choices.label, state.choices.regression, types, state.settings, state.cost
    setup += (state.known_beforehand, state.names)
    rules = tree and (
        tree.schema.label.name == state.choices.label and tree.focus,  # else it follows no choice
        tree.nodes.feature[tree.live].tolist(),
        tree.is_leaf[tree.live].tolist(),
    )
    return table, setup, rules


def assert_undoing_and_redoing_everything_changes_nothing(user):
    before, step_count = user.state, len(user.state.past)
    for _ in range(step_count):
        user.commands.undo.trigger()
    assert not user.state.edited.edits
    for _ in range(step_count):
        user.commands.redo.trigger()
    assert content_of(user.state) == content_of(before)
    assert user.state.out_of_date == before.out_of_date


def assert_what_is_saved_reopens_the_same(user, path):
    user.prompts.answers[:], user.prompts.files[:] = [DEFAULT], [path]
    user.do(user.commands.save_as)
    assert not user.document.has_unsaved_work
    reopened = open_project(path)
    assert content_of(reopened) == content_of(user.state)
    assert reopened.out_of_date == user.state.out_of_date


def assert_the_panel_agrees_with_the_tree(user):
    state = user.state
    if state.tree and not state.out_of_date:
        assert state.settings == state.fit.recipe.settings
        if focus := state.tree.focus:
            form = user.setup.label
            assert (form.focus_box.currentText(), form.cost_box.value()) == (
                focus.name,
                focus.cost or 0,
            )


def assert_nothing_is_stale(user):
    state, data = user.state, user.data.model
    whole = state.edited.whole if state.edited else None
    assert data.table in ([whole, state.row_filter.table] if state.row_filter else [whole])
    if whole and not state.row_filter:
        assert sorted(data.rows) == list(range(whole.row_count))
    assert user.workspace.tree.selected == state.selected_node
    if state.fit is None:
        assert (state.selected_node, state.lit_node, state.evaluation) == (None, None, None)
        return
    assert user.workspace.tree.canvas.tree_layout.tree is state.shown_tree
    assert {state.selected_node, state.lit_node} <= {None, *state.shown_tree.live.tolist()}
    if state.row_filter and not state.out_of_date:
        table, rows = state.fit.recipe.table, state.fit.table_rows_at(state.selected_node)
        assert sorted(data.rows + 1) == list(map(table.row_number, rows))
    if state.fit.recipe:
        assert state.tree.schema.label.name in state.fit.recipe.table.names
    dialog = user.parts.predicting.dialog
    assert dialog.tree is state.tree or not dialog.isVisible()


def assert_unsaved_work_could_be_recovered(user):
    user.program.recovery.write()
    user.wait()
    copy, state = user.program.recovery.copy, user.state
    assert (copy is not None) == user.document.has_unsaved_work
    if copy:
        back = copy.read(no_progress)
        assert (back.name, back.choices, back.settings) == (
            state.name,
            state.choices,
            state.settings,
        )
        assert cells_of(back.table) == cells_of(state.table)
        assert (back.tree and back.tree.leaf_count) == (state.tree and state.tree.leaf_count)


def cells_of(table):
    return table and [column.texts() for column in table.columns]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_actions_crash_nothing_and_show_nothing_stale(user, tmp_path, seed):
    monkey = Monkey(user, tmp_path, seed)
    user.build(monkey.files[seed % 6])
    for step in range(1, STEPS + 1):
        monkey.step()
        if step % 20 == 0:
            user.wait(lambda: user.jobs.is_idle and not user.workspace.tree.is_busy)
            assert_nothing_is_stale(user)
            assert_unsaved_work_could_be_recovered(user)

    user.open(tmp_path / "noisy.csv", answer=DISCARD)
    user.commands.build.trigger()
    user.prompts.answers[:] = [DISCARD]
    assert user.window.close() and user.jobs.is_idle
    assert list(user.log.with_name("recovery").glob("*")) == []


@pytest.mark.parametrize("row_count", [40, MAX_CELLS_WITHOUT_A_JOB // 4])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_commands_lose_no_work(user, tmp_path, seed, row_count):
    editor = Editor(user, tmp_path, seed, row_count)
    user.build(editor.files[0])
    for _ in range(3):
        for _ in range(15):
            editor.step()
        user.parts.gate.finish_edits()
        user.wait()
        assert_the_panel_agrees_with_the_tree(user)
        assert_unsaved_work_could_be_recovered(user)
        assert_undoing_and_redoing_everything_changes_nothing(user)
        assert_what_is_saved_reopens_the_same(user, tmp_path / "saved.dtree")
