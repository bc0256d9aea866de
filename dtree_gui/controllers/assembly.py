"""Puts the panes into a bare window and gives each its controller."""

from itertools import chain

from PySide6.QtWidgets import QMenu

from dtree_gui.controllers.canvas.canvas import CanvasController
from dtree_gui.controllers.canvas.presentation import PresentationController
from dtree_gui.controllers.context import Context
from dtree_gui.controllers.data.editing import EditingController
from dtree_gui.controllers.data.rows import DataController
from dtree_gui.controllers.data.taking_out import TakingOutController
from dtree_gui.controllers.evaluation.tab import EvaluationController
from dtree_gui.controllers.findings.naming import NamingController
from dtree_gui.controllers.findings.tab import FindingsController
from dtree_gui.controllers.inspector.node import InspectorController
from dtree_gui.controllers.inspector.steering import SteeringController
from dtree_gui.controllers.plot.plot import PlotController
from dtree_gui.controllers.predict.batch import BatchController
from dtree_gui.controllers.predict.form import PredictController
from dtree_gui.controllers.reading.rereading import ReadingController
from dtree_gui.controllers.setup.building import BuildController
from dtree_gui.controllers.setup.label_question import LabelQuestionController
from dtree_gui.controllers.setup.panel import SetupController
from dtree_gui.controllers.shell.appearance import Appearance
from dtree_gui.controllers.shell.exercises import ExercisesController
from dtree_gui.controllers.shell.exporting import ExportController
from dtree_gui.controllers.shell.frame import FrameController
from dtree_gui.controllers.shell.gate import Gate
from dtree_gui.controllers.shell.help import HelpController
from dtree_gui.controllers.shell.history import HistoryController
from dtree_gui.controllers.shell.navigation import NavigationController
from dtree_gui.controllers.shell.opening import OpeningController
from dtree_gui.controllers.shell.options import OptionsController
from dtree_gui.controllers.shell.recent_files import RecentFiles
from dtree_gui.controllers.shell.saving import SavingController
from dtree_gui.core.base.words import set_terms, translate
from dtree_gui.core.explanation.notation import BOOKS
from dtree_gui.models.preferences import Preferences
from dtree_gui.views.evaluation.pane import EvaluationPane
from dtree_gui.views.findings.pane import FindingsPane
from dtree_gui.views.inspector.pane import InspectorPane
from dtree_gui.views.shell.main_window import MainWindow
from dtree_gui.views.shell.workspace import Workspace
from dtree_gui.views.widgets.controls import fill_menu


class Assembly:
    """Only wiring. Every controller is a child of a widget, and goes when the window does."""

    def __init__(
        self, window: MainWindow, context: Context, preferences: Preferences, appearance: Appearance
    ) -> None:
        self.window, self._context = window, context
        context.document.working_changed.connect(self._follow_notation)  # before any view does
        self._follow_notation()
        self.workspace = Workspace()
        window.add_page(self.workspace)
        self._wire_table()
        self._wire_files(preferences)
        self._wire_tree()
        self._wire_tabs()
        self.navigation = NavigationController(self.workspace, context.document)
        self.options = OptionsController(window, appearance, preferences, context.jobs)
        self.help = HelpController(window)
        self._fill_menus()
        self._fill_toolbar()

    def _follow_notation(self) -> None:
        set_terms(BOOKS[self._context.document.state.working.notation].terms)

    def _wire_table(self) -> None:
        data = self.workspace.data
        for command in chain.from_iterable(data.commands.groups):
            command.triggered.connect(self.workspace.show_table)
        editing = EditingController(data, self._context)
        self.workspace.setup.columns.new_column_requested.connect(editing.ask_for_formula)
        self.gate = Gate(self.window, data.view, editing, self._context.jobs)
        self.taking_out = TakingOutController(data, self._context)

    def _wire_files(self, preferences: Preferences) -> None:
        window, context = self.window, self._context
        self.recent = RecentFiles(window, preferences)
        saver = SavingController(window.commands, context, self.recent, self.gate)
        ReadingController(self.workspace.data.reading_bar, context, window.commands, self.gate)
        self.opening = OpeningController(window, context, saver, self.recent)
        self.opening.table_started.connect(self.workspace.data.view.start_typing)
        self.frame = FrameController(window, self.workspace, context, saver, preferences)

    def _wire_tree(self) -> None:
        window, workspace, context = self.window, self.workspace, self._context
        SetupController(workspace.setup, context)
        LabelQuestionController(question := workspace.data.label_question, context.document)
        question.regression_chosen.connect(workspace.setup.label.regression_chosen)
        CanvasController(workspace.tree, context)
        PlotController(workspace.plot, context)
        self.building = BuildController(window.commands, context)
        HistoryController(window.commands, context)
        workspace.setup.build_requested.connect(self.building.build)
        workspace.banner.build_requested.connect(self.building.build)
        self.predicting = PredictController(window, context)
        DataController(workspace.data, context).row_read.connect(self.predicting.set_row)
        workspace.data.row_activated.connect(window.commands.predict.trigger)
        self.batch = BatchController(window, context)
        self.exercises = ExercisesController(context)
        self.exporting = ExportController(window, context)
        self.exporting.model_written.connect(self.recent.add)

    def _wire_tabs(self) -> None:
        workspace, context = self.workspace, self._context
        self.node_pane = InspectorPane()
        self.evaluation_pane, self.findings_pane = EvaluationPane(), FindingsPane()
        workspace.tabs.add(
            self.node_pane,
            translate("Workspace", "Node"),
            translate("Workspace", "Why the selected node splits as it does, with the arithmetic"),
        )
        workspace.tabs.add(
            self.evaluation_pane,
            translate("Workspace", "Evaluation"),
            translate("Workspace", "How well the tree does on rows that it has not seen"),
        )
        workspace.tabs.add(
            self.findings_pane,
            translate("Workspace", "Findings"),
            translate("Workspace", "The groups that the tree found, with a rule for each"),
        )
        self.inspector = InspectorController(self.node_pane, context)
        self.inspector.replay.stepped.connect(lambda: workspace.show_tab(0))
        self.inspector.practice.begun.connect(workspace.show_exercise)
        self.inspector.practice.tree_needed.connect(self.building.build_then)
        steps = self.inspector.back_action, self.inspector.next_action
        self.presentation = PresentationController(self.window, workspace, context.document, *steps)
        self.presentation.present.toggled.connect(self.node_pane.set_presenting)
        self.steering = SteeringController(self.node_pane, context)
        workspace.tree.menu_opening.connect(self.steering.fill_menu)
        self.evaluation = EvaluationController(self.evaluation_pane, context)
        self.evaluation.build_requested.connect(self.building.build)
        self.findings = FindingsController(self.findings_pane, context)
        self.findings.build_requested.connect(self.building.build)
        self.findings.first_tree_shown.connect(
            lambda wanted: workspace.tabs.setCurrentWidget(
                self.findings_pane if wanted else self.node_pane
            )
        )
        workspace.tree.menu_opening.connect(self.exporting.add_subtree_items)
        self.naming = NamingController(self.window, self.findings_pane.own_words, context)
        for opening in workspace.tree.menu_opening, self.findings_pane.list.menu_opening:
            opening.connect(self.taking_out.add_node_items)
            opening.connect(self.naming.add_node_items)

    def _fill_menus(self) -> None:
        window, commands = self.window, self.window.commands
        exporting, navigation = self.exporting, self.navigation
        inspector, steering = self.inspector, self.steering
        table = self.workspace.data.commands
        fill_menu(
            window.file_menu,
            [commands.new_table, commands.open, self.recent.recent_menu, self.recent.samples_menu],
            [commands.reload, commands.change_reading, commands.use_another_file],
            [commands.save, commands.save_as, table.save_table],
            [
                commands.export,
                exporting.formats_menu,
                commands.export_model,
            ],
            [commands.close, commands.quit],
        )
        fill_menu(
            window.edit_menu,
            [commands.undo, commands.redo],
            [exporting.copy_menu, commands.copy_text, commands.paste],
        )
        fill_menu(window.table_menu, *table.groups, [table.copy_shown, table.save_shown])
        fill_menu(
            window.tree_menu,
            [commands.build, commands.cancel],
            [commands.predict, self.batch.predict_file],
            [steering.split_action, steering.prune_action, steering.grow_action],
            [inspector.back_action, inspector.next_action, inspector.whole_tree_action],
            [inspector.pruning_action, inspector.practise_action, inspector.working_menu],
            [self.findings_pane.own_words, exporting.worked_solution, self.exercises.command],
        )
        fill_menu(
            window.view_menu,
            navigation.zooming,
            [*navigation.arranging, self.workspace.tree.toolbar.pruned],
            [*self.workspace.panels, self.presentation.present],
            [*navigation.tabs, self.workspace.plot_command, navigation.next_pane],
            [self.options.theme_menu, self.options.language_menu],
        )
        fill_menu(window.help_menu, [commands.help, commands.about])

    def _fill_toolbar(self) -> None:
        window, commands, exporting = self.window, self.window.commands, self.exporting
        window.add_tools(commands.open, commands.save)
        window.add_tools(commands.build, commands.predict, self.batch.predict_file, commands.export)
        window.add_tools(self.inspector.practise_action)
        window.add_tools(commands.undo, commands.redo)
        exports = QMenu(window)
        fill_menu(
            exports,
            exporting.formats_menu.actions(),
            [commands.export_model],
            [exporting.copy_menu],
        )
        window.add_tool_menu(commands.export, exports)
