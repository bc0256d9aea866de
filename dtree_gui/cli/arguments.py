"""The commands and flags of `dtree`."""

import csv
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from dtree_gui.api.planning import PLAN_FORMS
from dtree_gui.bundled import VERSION
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.explanation.options import DIGITS, Notation, WorkingOptions
from dtree_gui.core.tree.settings import (
    MAX_ROWS_OF_A_SMALL_TABLE,
    OPTIONS,
    SETTINGS,
    Method,
    Settings,
)
from dtree_gui.drawing.pictures.options import PictureStyle
from dtree_gui.formats.code.sql_dialects import SQL_DIALECTS, dialect_named

_DELIMITER_NAMES = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "\\t": "\t",
    "bar": "|",
    "space": " ",
}
_PRESET_FLAGS = {key: setting for key, setting in SETTINGS.items() if key != "method"}
_OUT_HELP = (
    "also write the tree, by extension: .png .svg .pdf .tif (picture), .docx .html (report), "
    ".pptx (slides), .paper.docx (paper), .solution.docx .solution.html .md (worked solution), "
    ".segments.xlsx .segments.csv (a line per leaf), .txt .csv (rules), .text (indented), "
    ".py .sql .pmml .dot (code), .typed.sql (plain SQL for typed columns), .json (nested dict), "
    ".dtree (model without rows); may be repeated"
)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse_arguments(argv: Sequence[str] | None) -> Namespace:
    """The command line, or an InputError."""
    purpose = "Build, measure and use decision trees, for classification and regression."
    parser = _Parser(prog="dtree", description=purpose)
    parser.add_argument("--version", action="version", version=f"dtree {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *files: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if "model" in files:
            added.add_argument("model", type=Path, metavar="TREE.dtree", help="a model or project")
        if "file" in files:
            added.add_argument(
                "file", type=Path, metavar="FILE", help="CSV, text, workbook, SPSS, Stata or ARFF"
            )
            _add_reading(added)
        return added

    inspect = command("inspect", "show how a table is read", "file")
    _add_columns(inspect)
    inspect.add_argument("--json", action="store_true", help="print JSON")

    build = command("build", "build a classification or regression tree and print it", "file")
    _add_learning(build)
    _add_exports(build)

    evaluate = command("evaluate", "measure how well a tree does on rows it has not seen", "file")
    _add_learning(evaluate)
    _add_exports(evaluate)
    evaluate.add_argument(
        "--compare", action="store_true", help="add the other methods, yardsticks and stability"
    )
    evaluate.add_argument("--json", action="store_true", help="print JSON")

    exercises = command("exercises", "write variants of a table as homework, with a key", "file")
    add = exercises.add_argument
    add("--copies", type=int, required=True, metavar="N", help="how many variants")
    add("--out", type=Path, required=True, metavar="SHEET.docx", help="the questions")
    add("--key", type=Path, required=True, metavar="KEY.docx", help="the answers")
    add("--validation", type=Path, metavar="FILE", help="the rows for pre- or post-pruning")
    exercises.set_defaults(validation_sheet=None, test_on=None, test_share=None, test=None)
    _add_method(exercises)
    _add_working(exercises)

    predict = command("predict", "predict every row of a table", "model", "file")
    predict.add_argument("--out", type=Path, required=True, metavar="PATH", help=".csv or .xlsx")
    predict.add_argument("--rules", action="store_true", help="add the rule that each row met")
    _add_focus(predict)

    export = command("export", "print a saved tree, or write it in another format", "model")
    _add_focus(export)
    _add_exports(export)
    return parser.parse_args(argv)


def changed_settings(arguments: Namespace) -> dict[str, object]:
    """The settings that were given as flags, the method aside."""
    return {key: value for key, value in vars(arguments).items() if key in _PRESET_FLAGS}


def _add_reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading", "Whatever is not given is worked out from the file."
    )
    add = group.add_argument
    add("--encoding", metavar="NAME", help="such as utf-8, gbk, big5 or cp1252")
    add(
        "--delimiter",
        type=lambda name: _DELIMITER_NAMES.get(name, name),
        metavar="CHAR",
        help="the character, or comma, semicolon, tab, bar or space",
    )
    header = group.add_mutually_exclusive_group()
    header.add_argument(
        "--header-line", type=int, metavar="N", help="the line of the names, from 1"
    )
    header.add_argument(
        "--no-header",
        action="store_const",
        const=0,
        dest="header_line",
        help="the table has no names",
    )
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add(
        "--missing",
        action="append",
        metavar="MARK",
        help="text that means missing; may be repeated",
    )
    add("--date-order", choices=("dmy", "mdy", "ymd"), help="what comes first, where that is open")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--skip-hidden-rows", action="store_true", help="leave out a sheet's hidden rows")


def _add_columns(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("columns", "Each type may be repeated.").add_argument
    add("--label", metavar="COL", help="the column to predict (default: the last)")
    typed = partial(add, action="append", default=[], metavar="COL")
    typed("--discrete", help="read the column as categories, or the label for classification")
    typed("--continuous", help="read the column as numbers, or the label for regression")
    typed("--date", help="read the column as dates or times")
    typed("--ordered", type=_order, metavar="COL=A,B,C", help="its values, from low to high")
    typed(
        "--derive",
        type=lambda typed: typed.partition("=")[::2],
        metavar="NAME=FORMULA",
        help="add a column, such as 'days=[shipped] - [ordered]' or 'loss=[profit] < 0'",
    )
    typed("--ignore", help="leave the column out")
    add("--count", metavar="COL", help="how many cases each row stands for")
    add("--weight", metavar="COL", help="how much each row matters")
    typed(
        "--reverse-case",
        help="keep yes and YES apart where they were merged, or merge them where they were not",
    )


def _order(typed: str) -> tuple[str, list[str]]:
    """A column and its values, any of which may be quoted as in CSV."""
    name, _, values = typed.partition("=")
    return name, next(csv.reader(values.splitlines(), skipinitialspace=True), [])


def _dialect(name: str) -> str:
    dialect_named(name)  # a wrong name is refused before any work
    return name


def _add_focus(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("focus").add_argument
    add("--focus", metavar="CLASS", help="the class of interest (default: the rarer of two)")
    add("--cost", type=float, metavar="C", help="missing one of its rows costs C false alarms")


def _add_exports(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("exports").add_argument
    add("--out", action="append", type=Path, default=[], metavar="PATH", help=_OUT_HELP)
    add("--title", default="", metavar="TEXT", help="over a picture or a document")
    add("--style", choices=list(map(str, PictureStyle)), help="of a picture; a .tif's is print")
    add("--width", type=float, metavar="MM", help="of a picture, in millimetres")
    add("--dpi", type=int, metavar="N", help="of a .tif or .png, from 300 to 1200")
    add("--total", default="", metavar="COL", help="an amount to add up in each group")
    add("--chart-by", default="", metavar="COL", help="chart the rate or mean by this column")
    add("--rows-are", default="", metavar="WORD", help="such as customers, in place of rows")
    add("--focus-means", default="", metavar="WORD", help="what its rows did, such as left")
    add(
        "--sql-dialect",
        metavar="NAME",
        type=_dialect,
        help=", ".join(SQL_DIALECTS),
    )
    add("--winner-only", action="store_true", help="work out only each step's winner")
    _add_working(parser)


def _add_working(parser: ArgumentParser) -> None:
    add, usual = parser.add_argument_group("the working").add_argument, WorkingOptions()
    add(
        "--notation",
        choices=[book.value for book in Notation],
        default=usual.notation,
        help="whose symbols a worked solution uses",
    )
    add("--digits", type=int, choices=DIGITS, default=usual.digits, help="its decimals")


def _add_method(parser: ArgumentParser) -> None:
    _add_columns(parser)
    add = parser.add_argument_group(
        "method", "A method presets the flags after it. P is a share, such as 0.25."
    ).add_argument
    add(
        "--method",
        type=lambda name: name.lower().replace(".", ""),
        choices=[method.value for method in Method],
        help=f"default: compact; up to {MAX_ROWS_OF_A_SMALL_TABLE} rows id3 (regression: cart)",
    )
    for key, setting in _PRESET_FLAGS.items():
        flag, kind = f"--{key.replace('_', '-')}", type(getattr(Settings, key))
        add_flag = partial(add, flag, default=SUPPRESS, help=f"{setting.name}. {setting.help}")
        if kind is bool:
            add_flag(action=BooleanOptionalAction)
        elif kind in OPTIONS:
            add_flag(choices=list(map(str, OPTIONS[kind])))
        elif setting.bounds.is_share:
            add_flag(type=float, metavar="P")
        else:
            add_flag(type=float if setting.bounds.decimals else int, metavar="N")


def _add_learning(parser: ArgumentParser) -> None:
    _add_method(parser)
    _add_focus(parser)

    add = parser.add_argument_group(
        "testing", "By default, the tree is built on all rows."
    ).add_argument
    add("--test-on", metavar="PLAN", help=f"which rows to hold out: {PLAN_FORMS}")
    add("--test-share", type=float, metavar="P", help="for share (default: 0.3) or latest (0.2)")

    add = parser.add_argument_group("other tables", "They are read as FILE is.").add_argument
    add("--validation", type=Path, metavar="FILE", help="the rows for pre- or post-pruning")
    add("--validation-sheet", metavar="NAME", help="their sheet, in a workbook")
    add("--test", type=Path, metavar="FILE", help="the rows to measure on, in place of folds")
    add("--test-sheet", metavar="NAME", help="their sheet, in a workbook")


def flag_for(word: str, value: object) -> str:
    """A reading option as it is typed."""
    if (word, value) == ("header_line", 0):
        return "--no-header"
    names = {sign: name for name, sign in reversed(_DELIMITER_NAMES.items()) if word == "delimiter"}
    return f"--{word.replace('_', '-')} {names.get(str(value), value)}"
