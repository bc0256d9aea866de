"""Writing a tree in any format. A new format is one function and one row of `export_formats`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from io import BytesIO
from pathlib import Path

from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.atomic import atomic_write, check_target
from dtree_gui.formats.code.dot import dot_text
from dtree_gui.formats.code.nested import nested_json
from dtree_gui.formats.code.pmml import pmml_text
from dtree_gui.formats.code.python import python_text
from dtree_gui.formats.code.sql import sql_text, typed_sql_text
from dtree_gui.formats.documents.report import report_html
from dtree_gui.formats.documents.tree_text import tree_text
from dtree_gui.formats.documents.worked_solution import worked_solution
from dtree_gui.formats.export_options import ExportOptions
from dtree_gui.formats.project import EXTENSION, Project
from dtree_gui.formats.project.loading import holds_rows
from dtree_gui.formats.project.saving import write_project
from dtree_gui.formats.tables.rule_files import rules_csv, rules_text

Render = Callable[[Fit, ExportOptions, Progress], str | bytes]  # text is written as UTF-8

_PLAIN = ExportOptions()


class Group(Enum):
    """Formats that belong together in a menu."""

    PICTURE = auto()
    TEXT = auto()
    CODE = auto()
    MODEL = auto()


@dataclass(frozen=True)
class ExportFormat:
    """One way to write a tree."""

    extension: str
    title: str
    group: Group
    render: Render
    needs_rows: bool = False
    shows_evaluation: bool = False


def export_formats() -> tuple[ExportFormat, ...]:
    """Every format, in menu order."""
    row, picture, text, code = ExportFormat, Group.PICTURE, Group.TEXT, Group.CODE
    typed_sql = translate("Export", "SQL for typed columns")
    return (
        row(".png", translate("Export", "PNG picture"), picture, partial(_picture, "png")),
        row(".svg", translate("Export", "SVG picture"), picture, partial(_picture, "svg")),
        row(".pdf", translate("Export", "PDF picture"), picture, partial(_picture, "pdf")),
        row(".html", translate("Export", "Report"), text, report_html, shows_evaluation=True),
        row(".txt", translate("Export", "Rules as text"), text, _of_tree(rules_text)),
        row(".csv", translate("Export", "Rules as a table"), text, _of_tree(rules_csv)),
        row(".text", translate("Export", "Indented tree"), text, _of_tree(tree_text)),
        row(".md", translate("Export", "Worked solution"), text, _solution, needs_rows=True),
        row(".py", translate("Export", "Python function"), code, _of_tree(python_text)),
        row(".sql", translate("Export", "SQL expression"), code, _of_tree(sql_text)),
        row(".typed.sql", typed_sql, code, _of_tree(typed_sql_text)),
        row(".pmml", translate("Export", "PMML model"), code, _of_tree(pmml_text)),
        row(".json", translate("Export", "Nested dict"), code, _of_tree(nested_json)),
        row(".dot", translate("Export", "Graphviz graph"), code, _of_tree(dot_text)),
        row(EXTENSION, translate("Export", "Model without rows"), Group.MODEL, _model),
    )


def format_for(path: Path, inputs: Iterable[Path] = ()) -> ExportFormat:
    """The format that `path` names. Refuses, before any work, a path that `export` would refuse."""
    formats = {known.extension: known for known in export_formats()}
    endings = [extension for extension in formats if path.name.lower().endswith(extension)]
    if not endings:
        message = translate("Export", "“{name}” does not end in a known format: {extensions}")
        raise OutputError(message.format(name=path.name, extensions=" ".join(formats)))
    check_target(path, inputs)
    known = formats[max(endings, key=len)]
    if known.group is Group.MODEL and holds_rows(path):
        message = translate(
            "Export",
            "“{name}” is a project with its rows, and a model will not replace it. "
            "Choose another name.",
        )
        raise OutputError(message.format(name=path.name))
    return known


def export(
    path: str | Path,
    fit: Fit,
    options: ExportOptions = _PLAIN,
    inputs: Iterable[Path] = (),
    progress: Progress = no_progress,
) -> None:
    """Write the format that the extension names: atomically, and never over one of `inputs`."""
    content = format_for(Path(path), inputs).render(fit, options, progress)
    with atomic_write(Path(path)) as file:
        # Only the title, a file's name, can be invalid Unicode.
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


def _of_tree(render: Callable[[Tree, Progress], str | bytes]) -> Render:
    return lambda fit, _, progress: render(fit.tree, progress)


def _picture(file_format: str, fit: Fit, options: ExportOptions, progress: Progress) -> bytes:
    from dtree_gui.drawing.pictures.picture import picture_bytes  # matplotlib is slow to import

    view = options.view
    return picture_bytes(fit.tree, file_format, view.folded, view.top, view.direction, progress)


def _solution(fit: Fit, options: ExportOptions, progress: Progress) -> str:
    return worked_solution(fit, options.title, progress)


def _model(fit: Fit, options: ExportOptions, progress: Progress) -> bytes:
    file = BytesIO()
    write_project(file, Project.model(fit.tree, options.view), progress)
    return file.getvalue()
