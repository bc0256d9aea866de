"""Keeps a recovery copy of unsaved work, and offers those that a kill has left."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.rereading import OPEN_JOB
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.words import translate
from dtree_gui.models.recovery import RecoveryCopy
from dtree_gui.models.state import State

RECOVERY_JOB = "recovery copy"
DELAY_MS = 1_000
CELLS_FOR_EACH_MS_MORE = 1_000  # a large table is slow to write, and so is written less often
_RECOVER, _DISCARD = 0, 1


class RecoveryController(QObject):
    """Outlives the window, and so asks for the context each time."""

    def __init__(self, parent: QObject, folder: Path, context: Callable[[], Context]) -> None:
        super().__init__(parent)
        self._folder, self._context = folder, context
        self._document, self._jobs = context().document, context().jobs
        self.copy: RecoveryCopy | None = None
        self._written: object = None
        self._discarded: list[RecoveryCopy] = []  # while a job may still be writing to them
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.write)
        self._document.replaced.connect(self.discard)
        self._document.changed.connect(self._consider)
        self._jobs.delivered.connect(self._consider)

    def offer(self) -> bool:
        """Ask about work that was left. True if some is being opened."""
        for copy in RecoveryCopy.abandoned(self._folder):
            question = translate(
                "Recovery",
                "dtree-gui ended before your work on “{name}” was saved. It has a copy from "
                "{time}.\n\nCancel keeps the copy for the next start.",
            )
            time = datetime.fromtimestamp(copy.time).strftime("%Y-%m-%d %H:%M")
            answer = self._context().prompts.ask(
                translate("Recovery", "Unsaved Work"),
                question.format(name=copy.name, time=time),
                [translate("Recovery", "&Recover"), translate("Recovery", "&Discard")],
            )
            if answer == _RECOVER:
                title = translate("Recovery", "Recovering “{name}”…").format(name=copy.name)
                done, failed = partial(self._open, copy), partial(self._explain, copy)
                self._jobs.run(OPEN_JOB, title, copy.read, done, failed, copy.release)
                return True
            if answer == _DISCARD:
                copy.discard()
            copy.release()
        return False

    def write(self) -> None:
        """Start bringing the copy up to date."""
        state = self._document.state
        if not self._document.has_unsaved_work:
            return
        try:
            self.copy = self.copy or RecoveryCopy.new(self._folder)
        except OSError as error:
            self._give_up(state, DTreeError(error.strerror))
            return
        work, failed = partial(self.copy.write, state), partial(self._give_up, state)
        self._jobs.run_unseen(RECOVERY_JOB, work, lambda _: self._note(state), failed)

    def discard(self) -> None:
        """The work has been saved, or given up."""
        self._timer.stop()
        if self.copy:
            self._discarded.append(self.copy)
            self._jobs.cancel(RECOVERY_JOB)
        self.copy = self._written = None
        for copy in self._discarded:
            copy.discard()
        if self._jobs.is_idle:
            self._discarded.clear()

    def _open(self, copy: RecoveryCopy, state: State) -> None:
        if self._document.has_unsaved_work:  # begun while the copy was being read
            copy.release()
            return
        self._document.open(state, unsaved=True)
        self.copy = copy

    def _explain(self, copy: RecoveryCopy, error: DTreeError) -> None:
        copy.release()
        self._context().prompts.tell(translate("Recovery", "Unsaved Work"), str(error))

    def _consider(self) -> None:
        state = self._document.state
        if not self._document.has_unsaved_work:
            self.discard()
        elif not (self._timer.isActive() or self._jobs.is_running(RECOVERY_JOB)):
            cells = state.table.row_count * len(state.table.columns) if state.table else 0
            if self._written != (state.work, state.fit):
                self._timer.start(DELAY_MS + cells // CELLS_FOR_EACH_MS_MORE)

    def _note(self, state: State) -> None:
        self._written = state.work, state.fit

    def _give_up(self, state: State, error: DTreeError) -> None:
        self._note(state)
        message = translate("Recovery", "No recovery copy could be kept: {reason}")
        self._context().notify(message.format(reason=error))
