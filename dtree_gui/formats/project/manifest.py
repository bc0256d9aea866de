"""What project.json holds. Field names here, and in the records it nests, are the file format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.breakdowns import Breakdown
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.table.ordering import guessed_order
from dtree_gui.core.tree.settings import Method, Settings
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.project.edit_parts import EditsRecord
from dtree_gui.formats.project.plain_data import Damaged, from_plain, require, to_plain
from dtree_gui.formats.project.table_parts import TableDescription
from dtree_gui.formats.project.tree_parts import TreeRecord
from dtree_gui.formats.reading import ReadOptions

FORMAT = "dtree"
VERSION = 3
ROLES = ("table", "validation", "test")


@dataclass(frozen=True)
class TableRecord:
    """A table's description and reading options, as the manifest stores them."""

    description: TableDescription
    asked: ReadOptions
    used: ReadOptions
    sheets: tuple[str, ...]
    read_for_tree: frozenset[str]  # columns whose own missing marks count besides a tree's
    hidden_rows: int = 0


@dataclass(frozen=True)
class Manifest:
    """All of a project but its cells and its tree's arrays."""

    format: str
    version: int
    tables: Mapping[str, TableRecord]  # by role
    sources: Mapping[str, str]  # by role
    choices: Choices | None
    settings: Settings
    method_chosen: bool
    tree: TreeRecord | None
    tree_choices: Choices | None
    view: ViewState
    edits: EditsRecord | None = None
    tree_edits: EditsRecord | None = None  # where the tree was built after other edits
    types_set: frozenset[str] = frozenset()
    focus: str | None = None
    cost: float | None = None
    title: str = ""
    sql_dialect: str | None = None
    breakdown: Breakdown = field(default_factory=Breakdown)


class NewerFileError(InputError):
    """The file is of a later version of the format."""


def parse_manifest(plain: object) -> Manifest:
    """The checked manifest. Its version is checked first, since a newer file may differ."""
    if not isinstance(plain, dict) or plain.get("format") != FORMAT:
        raise Damaged("format")
    version = from_plain(int, plain.get("version"), "version")
    require(version >= 1, "version")
    if version > VERSION:
        message = translate(
            "Project",
            "This file was saved by a newer dtree-gui, in format version {version}; "
            "this one reads up to version {known}. Update dtree-gui to open it.",
        )
        raise NewerFileError(message.format(version=version, known=VERSION))
    migrate(plain, version)
    manifest = from_plain(Manifest, plain, "project")
    require(manifest.tables.keys() <= set(ROLES), "project.tables")
    require(manifest.cost is None or manifest.cost > 0, "project.cost")
    return manifest


def migrate(manifest: dict[str, Any], version: int) -> None:
    """Upgrade an older manifest in place. Added keys need no step: they take their defaults."""
    try:
        if version < 2:
            _from_version_1(manifest)
        if version < 3:
            _from_version_2(manifest)
    except (AttributeError, KeyError, TypeError) as error:
        raise Damaged("project") from error


def _from_version_1(manifest: dict[str, Any]) -> None:
    for table in manifest["tables"].values():
        for column in table["description"]["columns"]:
            names = ("missing_marks", "decimal_mark", "merge_case")
            column["rules"] = {name: column.pop(name) for name in names}
    for choices in filter(None, (manifest["choices"], manifest["tree_choices"])):
        choices.pop("label_confirmed", None)
    if tree := manifest["tree"]:
        for feature in (*tree["schema"]["features"], tree["schema"]["label"]):
            feature["kind"] = {True: "continuous", False: "discrete"}[feature.pop("continuous")]


def _from_version_2(manifest: dict[str, Any]) -> None:
    for choices in filter(None, (manifest["choices"], manifest["tree_choices"])):
        choices["regression"] = choices.pop("amount", False)
        # Groups found now would change the rows that pruned the saved tree.
        if manifest["tree"] and manifest["tree"]["settings"]["pruning"] in ("pre", "post"):
            choices["test_plan"] = {"kind": "folds"}
        for feature in manifest["tree"]["schema"]["features"] if manifest["tree"] else ():
            # An order that was left to the guess stays as it was guessed then.
            values = from_plain(tuple[str, ...], feature["values"], "project.tree.schema")
            if feature["kind"] == "ordered" and guessed_order(values) != values:
                choices["orders"].setdefault(feature["name"], list(values))
    manifest["settings"].pop("regrow_single_leaf", None)
    if tree := manifest["tree"]:
        settings = tree["settings"]
        settings.pop("regrow_single_leaf", None)
        if tree.pop("fell_back", False):
            # Such a tree was grown as CART under its own limits, whatever method it names.
            asked = from_plain(Settings, settings, "project.tree.settings")
            cart = replace(asked.with_method(Method.CART), least_rows=asked.least_rows)
            tree["settings"] = to_plain(replace(cart, plain_thresholds=asked.plain_thresholds))
