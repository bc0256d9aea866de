"""Private copies of unsaved work, which outlive a window that is killed."""

import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import phrase, translate
from dtree_gui.formats.atomic import atomic_write
from dtree_gui.formats.project import EXTENSION, save_project
from dtree_gui.models.projects import open_project, project_of
from dtree_gui.models.source import are_equal
from dtree_gui.models.state import Revision, State

_WORK, _ORIGIN = f"work{EXTENSION}", "origin.json"
_REPLACED = f"replaced{EXTENSION}"  # the last tree that was changed by hand, if Build replaced it


class RecoveryCopy:
    """A folder with one document's work in it. A window locks it for as long as it lives."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # stale once its process has gone, however old it is

    @staticmethod
    def new(root: Path) -> "RecoveryCopy":
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy = RecoveryCopy(root / secrets.token_hex(8))
        copy._lock.tryLock(0)
        copy._folder.mkdir(mode=0o700)
        return copy

    @staticmethod
    def abandoned(root: Path) -> Iterator["RecoveryCopy"]:
        """Those that no window holds, the newest first. Each is locked as it is given."""
        changed = {}
        for folder in root.glob("*/"):
            with suppress(OSError):  # its window may be closing
                changed[folder] = folder.stat().st_mtime
        for copy in map(RecoveryCopy, sorted(changed, key=changed.__getitem__, reverse=True)):
            if not copy._lock.tryLock(0):
                continue
            if (copy._folder / _WORK).is_file():
                yield copy
            else:
                copy.discard()

    @property
    def name(self) -> str:
        return self._text("name") or translate("Recovery", "Recovered work")

    @property
    def time(self) -> float:
        """When it was last written."""
        return (self._folder / _WORK).stat().st_mtime

    def write(self, state: State, progress: Progress) -> None:
        """Fit to run in a job, as `read` is."""
        paths = {"source": state.source_path, "project": state.project_path}
        origin = {
            "name": state.name,
            "stamp": state.stamps.get(state.project_path) if state.project_path else None,
            **{role: str(path) for role, path in paths.items() if path},
        }
        with atomic_write(self._folder / _ORIGIN) as file:
            file.write(json.dumps(origin).encode())
        save_project(self._folder / _WORK, project_of(state), (), progress)
        if state.replaced_fits:
            earlier = replace(state, fit=state.replaced_fits[-1], view=None)
            save_project(self._folder / _REPLACED, project_of(earlier), (), progress)
        else:
            with suppress(OSError):
                (self._folder / _REPLACED).unlink()

    def read(self, progress: Progress) -> State:
        """The document as it was, with the files that it came from."""
        state = open_project(self._folder / _WORK, progress)
        texts = self._text("source"), self._text("project")
        source, project = (Path(text) if text else None for text in texts)
        stamp = self._origin().get("stamp")
        return replace(
            state,
            name=self.name,
            source_path=source,
            project_path=project,
            stamps={project: tuple(stamp)} if project and isinstance(stamp, list) else {},
            past=self._steps_to_replaced_tree(state, progress),
        )

    def _steps_to_replaced_tree(self, state: State, progress: Progress) -> tuple[Revision, ...]:
        """The history in which Undo brings back the tree that Build replaced, if there is one."""
        try:
            fit = open_project(self._folder / _REPLACED, progress).fit
        except InputError:
            return ()
        if (
            fit
            and fit.recipe
            and state.table
            and are_equal(fit.recipe.table, state.table, progress)
        ):
            fit = replace(fit, recipe=fit.recipe._replace(table=state.table))
        return (Revision(phrase("Document", "Build"), {"fit": fit}),)

    def release(self) -> None:
        """Leave it for the next start."""
        self._lock.unlock()

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self.release()

    def _text(self, key: str) -> str:
        """A name or path from the origin file, or "" if that is damaged."""
        text = self._origin().get(key)
        return text if isinstance(text, str) and "\0" not in text else ""

    def _origin(self) -> dict[str, Any]:
        try:
            return dict(json.loads((self._folder / _ORIGIN).read_bytes()))
        except (OSError, ValueError, TypeError, RecursionError):
            return {}
