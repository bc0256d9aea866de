"""Export and Copy: of the whole tree, of the tree as folded, or of a subtree."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QImage, QImageReader
from PySide6.QtWidgets import QMenu

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.evaluation.tab import evaluation_of
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.drawing.pictures.options import NATURAL, PictureOptions
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.code.sql_dialects import SQL_DIALECTS
from dtree_gui.formats.documents.tree_text import tree_text
from dtree_gui.formats.export import (
    ExportFormat,
    FormatGroup,
    export,
    export_formats,
    format_for,
    picture,
)
from dtree_gui.formats.export_options import ExportOptions
from dtree_gui.formats.project import EXTENSION
from dtree_gui.formats.project.source_table import inputs_behind
from dtree_gui.models.state import State
from dtree_gui.views.shell.main_window import MainWindow
from dtree_gui.views.shell.print_dialog import PrintDialog
from dtree_gui.views.widgets.controls import action, menu

LARGEST_PICTURE_MB = 512  # room for the largest picture that is drawn


class Scope(Enum):
    WHOLE = auto()
    AS_FOLDED = auto()
    SUBTREE = auto()


class ExportController(QObject):
    model_written = Signal(object)  # its path

    def __init__(self, window: MainWindow, context: Context) -> None:
        super().__init__(window)
        self._context, self._commands = context, window.commands
        self.formats_menu = menu(window, translate("Menus", "E&xport As"))
        self.copy_menu = menu(window, translate("Menus", "&Copy Picture"))
        self.worked_solution = action(
            self,
            translate("Export", "Export Worked Solution…"),
            translate("Export", "Write every step of the growth, with its arithmetic"),
        )
        self.worked_solution.triggered.connect(self._export_worked_solution)
        self._needing_rows = [self.worked_solution]
        self.format_items: dict[str, QAction] = {}
        self.picture_menu = self._add_group(FormatGroup.PICTURE, translate("Menus", "&Picture"))
        self.document_menu = self._add_group(FormatGroup.DOCUMENT, translate("Menus", "&Document"))
        self._add_group(FormatGroup.RULES, translate("Menus", "&Rules"))
        self.code_menu = self._add_group(FormatGroup.CODE, translate("Menus", "C&ode"))
        self.export_picture = self._add_scopes(self.picture_menu, self._export_picture, "…")
        self.print_dialog = PrintDialog(window)
        self.print_dialog.accepted.connect(self._export_for_print)
        self.for_print = action(
            self,
            translate("Print", "For Print…"),
            translate("Print", "Black on white, at a journal's width and resolution"),
        )
        self.for_print.triggered.connect(self.print_dialog.open)
        self.picture_menu.addAction(self.for_print)
        self.copy_picture = self._add_scopes(self.copy_menu, self._copy_picture, "")
        self.copy_picture[Scope.WHOLE].setShortcut("Ctrl+Shift+C")
        self._add_options()
        self._add_dialects()
        self._commands.export.triggered.connect(self._export_any)
        self._commands.export_model.triggered.connect(self._export_model)
        self._commands.copy_text.triggered.connect(self._copy_text)
        context.document.tree_changed.connect(self._enable)
        context.document.selection_changed.connect(self._enable)
        context.document.replaced.connect(self._enable)
        context.document.exercise_changed.connect(self._enable)
        self._enable()

    def add_subtree_items(self, node_menu: QMenu, node: int) -> None:
        """Offer the node's subtree in its context menu."""
        self._context.document.select_node(node)
        if self._context.document.state.is_exercise:
            return
        node_menu.addSeparator()
        for text, scoped in (
            (translate("Export", "Export This Subtree…"), self.export_picture),
            (translate("Export", "Copy This Subtree"), self.copy_picture),
        ):
            node_menu.addAction(text).triggered.connect(scoped[Scope.SUBTREE].trigger)

    def _add_scopes(
        self, to: QMenu, chosen: Callable[[Scope], None], ending: str
    ) -> dict[Scope, QAction]:
        words = {
            Scope.WHOLE: (
                translate("Export", "Whole Tree"),
                translate("Export", "Every node, whatever is folded and whatever the zoom"),
            ),
            Scope.AS_FOLDED: (
                translate("Export", "As Folded"),
                translate("Export", "The nodes that are unfolded now, whatever the zoom"),
            ),
            Scope.SUBTREE: (
                translate("Export", "Selected Subtree"),
                translate("Export", "The selected node and everything under it"),
            ),
        }
        items = {scope: action(to, text + ending, tip) for scope, (text, tip) in words.items()}
        for scope, item in items.items():
            item.triggered.connect(partial(chosen, scope))
            to.addAction(item)
        return items

    def _add_group(self, group: FormatGroup, title: str) -> QMenu:
        submenu = menu(self.formats_menu, title)
        self.formats_menu.addMenu(submenu)
        for _, formats in groupby(_formats_of(group), lambda known: known.shows_evaluation):
            for known in formats:
                item = action(self, f"{known.title} ({known.extension})…", known.title)
                item.triggered.connect(partial(self._export, [known], Scope.WHOLE))
                self.format_items[known.extension] = item
                submenu.addAction(item)
                if known.needs_rows:
                    self._needing_rows.append(item)
            submenu.addSeparator()
        return submenu

    def _add_options(self) -> None:
        document = self._context.document
        self.set_title = action(
            self,
            translate("Export", "Title…"),
            translate("Export", "Put your own title over pictures, reports and slides"),
        )
        self.set_title.triggered.connect(self._ask_title)
        self.every_candidate = action(
            self,
            translate("Export", "Work Out Every Candidate"),
            translate("Export", "Else a solution works out each winner, with a table of the rest"),
        )
        self.every_candidate.setCheckable(True)
        self.every_candidate.triggered.connect(self._choose_candidates)
        document.working_changed.connect(self._enable)
        self.document_menu.addAction(self.every_candidate)
        self.picture_menu.addSeparator()
        for submenu in (self.picture_menu, self.document_menu):
            submenu.addAction(self.set_title)

    def _add_dialects(self) -> None:
        self.dialects = QActionGroup(self)
        for name, title in [(None, translate("Export", "Standard SQL")), *SQL_DIALECTS.items()]:
            item = action(self.dialects, title, translate("Export", "Write SQL for this database"))
            item.setCheckable(True)
            item.setData(name)
        self.dialects.triggered.connect(self._choose_dialect)
        submenu = menu(self.code_menu, translate("Menus", "SQL &Dialect"))
        submenu.addActions(self.dialects.actions())
        self.code_menu.addMenu(submenu)

    def _ask_title(self) -> None:
        question = translate("Export", "The title over pictures, reports and slides:")
        document, prompts = self._context.document, self._context.prompts
        typed = prompts.ask_text(translate("Export", "Title"), question, document.state.title)
        if typed is not None:
            document.set_title(typed.strip())

    def _choose_dialect(self, item: QAction) -> None:
        self._context.document.set_sql_dialect(item.data())

    def _choose_candidates(self, every: bool) -> None:
        document = self._context.document
        document.set_working(replace(document.state.working, every_candidate=every))

    def _has_rows(self) -> bool:
        state = self._context.document.state
        return bool(state.revealed_tree and state.fit and state.fit.dataset is not None)

    def _export_any(self) -> None:
        usable = [known for known in export_formats() if self._has_rows() or not known.needs_rows]
        self._export(usable, Scope.WHOLE)

    def _export_model(self) -> None:
        self._export(_formats_of(FormatGroup.MODEL), Scope.WHOLE)

    def _export_worked_solution(self) -> None:
        self._export(list(filter(_is_solution, export_formats())), Scope.WHOLE)

    def _export_picture(self, scope: Scope) -> None:
        self._export(_formats_of(FormatGroup.PICTURE), scope)

    def _export_for_print(self) -> None:
        formats = sorted(_formats_of(FormatGroup.PICTURE), key=lambda it: it.extension != ".tif")
        self._export(formats, Scope.WHOLE, wanted=self.print_dialog.options)

    def _export(
        self, formats: Sequence[ExportFormat], scope: Scope, *, wanted: PictureOptions = NATURAL
    ) -> None:
        state = self._context.document.state
        if state.fit is None:
            return
        project = [state.project_path] if state.project_path else []
        stem = state.stem + _name_ending(formats[0])
        chosen = self._context.choose_format(translate("Export", "Export"), formats, stem, project)
        if chosen is None:
            return
        path, known = chosen
        # A model opens as it was folded; that hides nothing for good.
        view = _view(state, Scope.AS_FOLDED if path.suffix.lower() == EXTENSION else scope)
        options = ExportOptions(
            state.name,
            view,
            state.evaluation,
            state.title,
            state.working,
            state.sql_dialect,
            state.breakdown.within(state.fit),
            wanted,
        )
        work = partial(_write, path, known, state, state.fit, options)
        title = translate("Export", "Writing “{name}”…").format(name=path.name)
        self._context.jobs.write(path, title, work, partial(self._announce, path))

    def _announce(self, path: Path, notes: list[str]) -> None:
        self._context.notify_saved(path)
        if notes:
            self._context.prompts.tell(translate("Export", "Export"), "\n\n".join(notes))
        if path.suffix.lower() == EXTENSION:
            self.model_written.emit(path)

    def _copy_picture(self, scope: Scope) -> None:
        state = self._context.document.state
        if (fit := state.fit) is None:
            return
        options = ExportOptions(view=_view(state, scope), title=state.title)

        def draw(progress: Progress) -> QImage:
            png = picture("png", fit, options, progress)
            QImageReader.setAllocationLimit(LARGEST_PICTURE_MB)
            return QImage.fromData(png)

        self._context.copy(draw, self._put_picture)

    def _copy_text(self) -> None:
        if tree := self._context.document.state.tree:
            self._context.copy(partial(tree_text, tree), self._put_text)

    def _put_picture(self, picture: QImage) -> None:
        QGuiApplication.clipboard().setImage(picture)
        self._context.notify(translate("Export", "Copied the picture"))

    def _put_text(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self._context.notify(translate("Export", "Copied the tree as text"))

    def _enable(self) -> None:
        state, commands = self._context.document.state, self._commands
        submenus = (self.formats_menu, self.picture_menu, self.copy_menu)
        for item in (commands.export, commands.export_model, commands.copy_text, *submenus):
            item.setEnabled(state.revealed_tree is not None)
        self.copy_picture[Scope.WHOLE].setEnabled(state.revealed_tree is not None)
        for scoped in (self.export_picture, self.copy_picture):
            scoped[Scope.SUBTREE].setEnabled(state.selected_node is not None)
        self.every_candidate.setChecked(state.working.every_candidate)
        for item in self.dialects.actions():
            item.setChecked(item.data() == state.sql_dialect)
        for item in self._needing_rows:
            item.setEnabled(self._has_rows())


def _formats_of(group: FormatGroup) -> list[ExportFormat]:
    return [known for known in export_formats() if known.group is group]


def _is_solution(known: ExportFormat) -> bool:
    return known.needs_rows and not known.shows_evaluation


def _write(
    path: Path,
    known: ExportFormat,
    state: State,
    fit: Fit,
    options: ExportOptions,
    progress: Progress,
) -> list[str]:
    behind = inputs_behind(state.project_path, path) if state.project_path else []
    if format_for(path, behind, known).shows_evaluation and options.evaluation is None:
        options = replace(options, evaluation=evaluation_of(state, part(progress, 0, 0.8)))
        progress = part(progress, 0.8, 1)
    options = replace(options, comparison=state.comparison, builds=state.builds)
    return export(path, fit, options, state.input_paths, progress, known)


def _name_ending(known: ExportFormat) -> str:
    if known.extension.count(".") > 1:
        return ""  # it says what the file is
    if known.group is FormatGroup.DOCUMENT:
        return translate("Export", "-steps") if known.needs_rows else translate("Export", "-report")
    return (
        translate("Export", "-model")
        if known.group is FormatGroup.MODEL
        else translate("Export", "-tree")
    )


def _view(state: State, scope: Scope) -> ViewState:
    shown = state.view or ViewState()
    if scope is Scope.AS_FOLDED:
        return shown
    if scope is Scope.SUBTREE and state.selected_node is not None:
        return replace(shown, folded=frozenset(), top=state.selected_node)
    return replace(shown, folded=frozenset(), top=ROOT)
