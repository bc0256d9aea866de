"""Bringing the manifest of an older file up to the present version."""

from typing import Any

from dtree_gui.formats.project.damage import Damaged


def migrate(manifest: dict[str, Any], version: int) -> None:
    """Change the manifest in place. A key that is only new takes its default without help."""
    try:
        if version < 2:
            _from_version_1(manifest)
    except (AttributeError, KeyError, TypeError) as error:
        raise Damaged("project") from error


def _from_version_1(manifest: dict[str, Any]) -> None:
    for table in manifest["tables"].values():
        for column in table["description"]["columns"]:
            names = ("missing_marks", "decimal_mark", "merge_case")
            column["rules"] = {name: column.pop(name) for name in names}
    if tree := manifest["tree"]:
        for feature in (*tree["schema"]["features"], tree["schema"]["label"]):
            feature["kind"] = {True: "continuous", False: "discrete"}[feature.pop("continuous")]
