"""Writing a tree in any format. A new format is one function and one row of `export_formats`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from io import BytesIO
from pathlib import Path

from dtree_gui.core.base.blocks import Block
from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.progress import Progress, no_progress, part, reporting
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.assessment import evaluate
from dtree_gui.core.evaluation.findings import findings
from dtree_gui.core.explanation.printing import with_short_cuts
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.pictures.options import PictureStyle
from dtree_gui.formats.atomic import atomic_write, check_target
from dtree_gui.formats.code.dot import dot_text
from dtree_gui.formats.code.nested import nested_json
from dtree_gui.formats.code.pmml import pmml_lines
from dtree_gui.formats.code.python import python_text
from dtree_gui.formats.code.sql import sql_lines, typed_sql_lines
from dtree_gui.formats.documents.report import report_blocks, slides_bytes
from dtree_gui.formats.documents.tree_text import tree_text
from dtree_gui.formats.documents.worked_solution import worked_solution
from dtree_gui.formats.documents.writers.html import html_lines
from dtree_gui.formats.documents.writers.markdown import markdown_lines
from dtree_gui.formats.export_options import ExportOptions
from dtree_gui.formats.project import EXTENSION, Project
from dtree_gui.formats.project.loading import holds_rows
from dtree_gui.formats.project.saving import write_project
from dtree_gui.formats.tables.rule_files import rules_csv, rules_lines, segments_sheet
from dtree_gui.formats.tables.table_files import sheet_bytes

# Text is written as UTF-8. What can run to hundreds of megabytes comes a line at a time.
Content = bytes | str | Iterator[str]
Render = Callable[[Fit, ExportOptions, Progress], Content]
Writer = Callable[[Iterable[Block]], Content]

_PLAIN = ExportOptions()


class FormatGroup(Enum):
    """What a format is for."""

    PICTURE = auto()
    DOCUMENT = auto()
    RULES = auto()
    CODE = auto()
    MODEL = auto()


@dataclass(frozen=True)
class ExportFormat:
    """One way to write a tree."""

    group: FormatGroup
    extension: str
    title: str
    render: Render
    needs_rows: bool = False
    shows_evaluation: bool = False


def export_formats() -> tuple[ExportFormat, ...]:
    """Every format, in menu order."""
    drawn, document, rules, code, model = (partial(ExportFormat, group) for group in FormatGroup)
    report = partial(document, shows_evaluation=True)
    segments = partial(rules, shows_evaluation=True)
    solution = partial(document, needs_rows=True)
    return (
        drawn(".png", translate("Export", "PNG picture"), partial(picture, "png")),
        drawn(".svg", translate("Export", "SVG picture"), partial(picture, "svg")),
        drawn(".pdf", translate("Export", "PDF picture"), partial(picture, "pdf")),
        drawn(".tif", translate("Export", "TIFF picture for print"), partial(picture, "tif")),
        report(".docx", translate("Export", "Report for Word"), _report(_word)),
        report(".html", translate("Export", "Report as a web page"), _report(html_lines)),
        report(".pptx", translate("Export", "Slides for PowerPoint"), slides_bytes),
        report(".paper.docx", translate("Export", "Paper for a journal"), _paper, needs_rows=True),
        solution(
            ".solution.docx", translate("Export", "Worked solution for Word"), _solution(_word)
        ),
        solution(
            ".solution.html",
            translate("Export", "Worked solution as a web page"),
            _solution(html_lines),
        ),
        solution(
            ".md", translate("Export", "Worked solution in Markdown"), _solution(markdown_lines)
        ),
        segments(".segments.xlsx", translate("Export", "Segments for Excel"), _segments(".xlsx")),
        segments(".segments.csv", translate("Export", "Segments as CSV"), _segments(".csv")),
        rules(".txt", translate("Export", "Rules as text"), _of_tree(rules_lines)),
        rules(".csv", translate("Export", "Rules as a table"), _of_tree(rules_csv)),
        rules(".text", translate("Export", "Indented tree"), _of_tree(tree_text)),
        code(".py", translate("Export", "Python function"), _of_tree(python_text)),
        code(".typed.sql", translate("Export", "SQL for typed columns"), _sql(typed_sql_lines)),
        code(".sql", translate("Export", "SQL for untidy columns"), _sql(sql_lines)),
        code(".pmml", translate("Export", "PMML model"), _of_tree(pmml_lines)),
        code(".json", translate("Export", "Nested dict"), _of_tree(nested_json)),
        code(".dot", translate("Export", "Graphviz graph"), _of_tree(dot_text)),
        model(EXTENSION, translate("Export", "Model without rows"), _model),
    )


def format_for(
    path: Path, inputs: Iterable[Path] = (), chosen: ExportFormat | None = None
) -> ExportFormat:
    """The `chosen` format, or else the one that `path` names. Refuses what `export` would."""
    formats = {known.extension: known for known in export_formats()}
    endings = [extension for extension in formats if path.name.lower().endswith(extension)]
    if not (endings or chosen):
        message = translate(
            "Export", "The ending of “{name}” is not offered. These are: {extensions}"
        )
        raise OutputError(message.format(name=path.name, extensions=" ".join(formats)))
    check_target(path, inputs)
    known = chosen or formats[max(endings, key=len)]
    if known.group is FormatGroup.MODEL and holds_rows(path):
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
    chosen: ExportFormat | None = None,
) -> list[str]:
    """Write the `chosen` format, or the one that the extension names: atomically, and never
    over one of `inputs`.

    Returns notes for the user.
    """
    known = format_for(Path(path), inputs, chosen)
    if known.shows_evaluation and options.evaluation is None and fit.dataset is not None:
        options = replace(options, evaluation=evaluate(fit, part(progress, 0, 0.7)))
        progress = part(progress, 0.7, 1)
    notes: list[str] = []
    content = known.render(fit, replace(options, warn=notes.append), progress)
    with atomic_write(Path(path)) as file:
        for piece in [content] if isinstance(content, str | bytes) else map("{}\n".format, content):
            # Only a title or a file's name can be invalid Unicode.
            file.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
        progress(1)  # the last chance for a Cancel to leave the old file
    is_drawn = known.group in (FormatGroup.PICTURE, FormatGroup.DOCUMENT)
    return notes + (_font_notes(fit.tree) if is_drawn else [])


def _font_notes(tree: Tree) -> list[str]:
    from dtree_gui.drawing.text.coverage import font_note  # matplotlib is slow to import

    return list(filter(None, [font_note(tree)]))


def _of_tree(render: Callable[[Tree, Progress], Content]) -> Render:
    return lambda fit, _, progress: render(fit.tree, progress)


def _sql(write: Callable[[Tree, Progress, str | None], Content]) -> Render:
    return lambda fit, options, progress: write(fit.tree, progress, options.sql_dialect)


def picture(file_format: str, fit: Fit, options: ExportOptions, progress: Progress) -> bytes:
    """The tree as a PNG, TIFF, SVG or PDF file."""
    from dtree_gui.drawing.pictures.picture import picture_bytes  # matplotlib is slow to import

    wanted = options.picture
    if file_format == "tif":
        wanted = replace(wanted, style=wanted.style or PictureStyle.PRINT)
    tree = with_short_cuts(fit) if wanted.style == PictureStyle.PRINT else fit.tree
    view, title = options.view, options.title
    return picture_bytes(tree, file_format, view, title, progress, wanted, options.warn)


def _paper(fit: Fit, options: ExportOptions, progress: Progress) -> bytes:
    from dtree_gui.formats.documents.paper import paper_bytes  # slow to import

    return paper_bytes(fit, options, progress)


def _report(write: Writer) -> Render:
    return lambda fit, options, progress: write(
        reporting(report_blocks(fit, options, part(progress, 0, 0.5)), part(progress, 0.5, 1), 1)
    )


def _solution(write: Writer) -> Render:
    return lambda fit, options, progress: write(worked_solution(fit, options, progress))


def _word(blocks: Iterable[Block]) -> bytes:
    from dtree_gui.formats.documents.writers.word import word_bytes  # slow to import

    return word_bytes(blocks)


def _segments(ending: str) -> Render:
    return lambda fit, options, progress: sheet_bytes(
        ending,
        segments_sheet(
            findings(fit, options.evaluation, options.breakdown), part(progress, 0, 0.5)
        ),
        part(progress, 0.5, 1),
    )


def _model(fit: Fit, options: ExportOptions, progress: Progress) -> bytes:
    file = BytesIO()
    write_project(file, Project.model(fit.tree, options.view), progress)
    return file.getvalue()
