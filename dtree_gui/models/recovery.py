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

from dtree_gui.core.base.progress import Progress
from dtree_gui.formats.atomic import atomic_write
from dtree_gui.formats.project import EXTENSION, save_project
from dtree_gui.models.projects import open_project, project_of
from dtree_gui.models.state import State

_WORK, _ORIGIN = f"work{EXTENSION}", "origin.json"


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
        return str(self._origin().get("name", ""))

    @property
    def time(self) -> float:
        """When it was last written."""
        return (self._folder / _WORK).stat().st_mtime

    def write(self, state: State, progress: Progress) -> None:
        """Fit to run in a job, as `read` is."""
        if state.replaced_fits and state.fit and not state.fit.is_altered:
            state = replace(state, fit=state.replaced_fits[-1], view=None)  # Build is one click
        paths = {"source": state.source_path, "project": state.project_path}
        origin = {
            "name": state.name,
            "stamp": state.stamps.get(state.project_path) if state.project_path else None,
            **{role: str(path) for role, path in paths.items() if path},
        }
        with atomic_write(self._folder / _ORIGIN) as file:
            file.write(json.dumps(origin).encode())
        save_project(self._folder / _WORK, project_of(state), (), progress)

    def read(self, progress: Progress) -> State:
        """The document as it was, with the files that it came from."""
        state, origin = open_project(self._folder / _WORK, progress), self._origin()
        source, project = (Path(origin[r]) if r in origin else None for r in ("source", "project"))
        stamps = {project: tuple(origin["stamp"] or ())} if project else {}
        name = self.name or state.name
        return replace(
            state, name=name, source_path=source, project_path=project, stamps={**stamps}
        )

    def release(self) -> None:
        """Leave it for the next start."""
        self._lock.unlock()

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self.release()

    def _origin(self) -> dict[str, Any]:
        try:
            return dict(json.loads((self._folder / _ORIGIN).read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
