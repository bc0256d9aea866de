"""Work done off the GUI thread, with progress and Cancel."""

import gc
import math
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, QTimer, Signal

from dtree_gui.core.base.errors import Cancelled, DTreeError, LimitError
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate

ASK_EVERY_SECONDS = 0.02
MAX_WAIT_SECONDS = 0.25  # so that work goes on behind an event loop that is held up
Result = TypeVar("Result")
Failed = Callable[[DTreeError], None]

TICK_MS = 50
PAUSE_SECONDS = 0.02
SHOWING_SECONDS = 0.1  # background work leaves the CPU to the painting of a result
# How long the GUI thread waits for the GIL, which it does many times in a repaint.
SWITCH_SECONDS = 0.0005


class RightOfWay(QObject):
    """Lives on the GUI thread. Workers ask it a question, and wait for that thread to answer."""

    _asked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ask_at = self._wait_until = 0.0
        self._answered = threading.Event()
        self._answered.set()
        self._asked.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    def give_way(self) -> None:
        """On a worker: return once the event loop has come round, which is at once if it idles."""
        if monotonic() < self._ask_at:
            return
        if self._answered.is_set():
            self._wait_until = monotonic() + MAX_WAIT_SECONDS
            self._answered.clear()
            self._asked.emit()
        self._answered.wait(self._wait_until - monotonic())

    def give_up(self) -> None:
        """Hold no worker back any more, because the GUI thread is about to wait for them."""
        self._ask_at = math.inf
        self._answered.set()

    def _answer(self) -> None:
        self._ask_at = max(self._ask_at, monotonic() + ASK_EVERY_SECONDS)
        self._answered.set()


class _Role(Enum):
    FOREGROUND = auto()
    BACKGROUND = auto()  # pauses while the user waits for another job
    UNSEEN = auto()  # nobody waits for it, yet it never pauses
    WRITE = auto()  # outlives the document, and closing lets it finish


@dataclass(eq=False)
class _Job:
    kind: str
    role: _Role
    title: str
    failed: Failed | None
    stopped: Callable[[], None] | None = None
    share_done: float = 0.0
    cancelled: threading.Event = field(default_factory=threading.Event)
    thread: threading.Thread = field(init=False)
    deliver: Callable[[], None] | None = None


class Jobs(QObject):
    """Runs `work(progress)` on a thread, then `done(result)` on the GUI thread.

    A new job cancels the old one of its kind, and a cancelled job's result is never delivered.
    `work` must touch no Qt object. A DTreeError goes to `failed`, or else to `error_raised`.
    """

    status_changed = Signal(str, float)  # the foremost job's title, or "", and its share done
    error_raised = Signal(object)
    delivered = Signal()  # a job has ended, and its result or error has been dealt with
    _ended = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        sys.setswitchinterval(SWITCH_SECONDS)
        self._jobs: list[_Job] = []
        self._foreground_busy = False
        self._showing_until = 0.0
        self._closed = False
        self._right_of_way = RightOfWay(self)
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def is_idle(self) -> bool:
        """Whether every thread has ended and every result has been delivered."""
        return not self._jobs

    @property
    def is_busy(self) -> bool:
        """Whether the user is waiting for a job."""
        return self._foreground_busy

    def is_running(self, kind: str) -> bool:
        return any(job.kind == kind for job in self._wanted())

    def wait_for(self, kind: str) -> None:
        """Return once no job of that kind runs. The window paints, and keys and clicks queue up."""
        flags = QEventLoop.ProcessEventsFlag
        while self.is_running(kind):
            QCoreApplication.processEvents(flags.WaitForMoreEvents | flags.ExcludeUserInputEvents)

    def run(
        self,
        kind: str,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        failed: Failed | None = None,
        stopped: Callable[[], None] | None = None,
    ) -> None:
        """Start work that the user waits for. `stopped` is called if the user cancels it."""
        self._start(_Job(kind, _Role.FOREGROUND, title, failed, stopped), work, done)

    def run_in_background(
        self,
        kind: str,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        failed: Failed | None = None,
        stopped: Callable[[], None] | None = None,
    ) -> None:
        """Start work that gives way to the rest. With no title, it stays out of the status bar."""
        self._start(_Job(kind, _Role.BACKGROUND, title, failed, stopped), work, done)

    def run_unseen(
        self,
        kind: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        failed: Failed,
    ) -> None:
        """Start work that stays out of the status bar, and goes on whatever else is running."""
        self._start(_Job(kind, _Role.UNSEEN, "", failed), work, done)

    def write(
        self,
        path: Path,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        failed: Failed | None = None,
    ) -> None:
        """Start writing a file. Only Cancel, or a newer write to that path, stops it."""
        self._start(_Job(f"write {path}", _Role.WRITE, title, failed), work, done)

    def cancel(self, kind: str) -> None:
        self._cancel([job for job in self._jobs if job.kind == kind])

    def cancel_foremost(self) -> None:
        """Cancel the job in the status bar, at the user's wish."""
        if job := self._foremost():
            self._cancel([job])
            if job.stopped:
                job.stopped()

    def cancel_all_but_writes(self) -> None:
        self._cancel([job for job in self._jobs if job.role is not _Role.WRITE])

    @property
    def is_writing(self) -> bool:
        return any(job.role is _Role.WRITE for job in self._wanted())

    def close(self) -> None:
        """Cancel what can be cancelled, wait for every thread, and start nothing more."""
        self._closed = True
        self.cancel_all_but_writes()
        self._right_of_way.give_up()
        for job in self._jobs:
            job.thread.join()
            job.cancelled.set()
        self._jobs.clear()
        self._take_stock()

    def _start(
        self, job: _Job, work: Callable[[Progress], Result], done: Callable[[Result], None]
    ) -> None:
        if self._closed:
            return
        earlier = [other for other in self._jobs if other.kind == job.kind]
        threads = [other.thread for other in earlier]
        job.thread = threading.Thread(
            target=self._work, args=(job, threads, work, done), name=f"job: {job.kind}"
        )
        self._jobs.append(job)
        self._cancel(earlier)
        try:
            job.thread.start()
        except RuntimeError:  # no memory for its stack
            self._jobs.remove(job)
            self._take_stock()
            self._fail(job.failed, out_of_memory())

    def _work(
        self,
        job: _Job,
        earlier: list[threading.Thread],
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
    ) -> None:
        progress = partial(self._report, job)
        try:
            # Two jobs of a kind never hold their memory, or write their file, at once.
            for thread in earlier:
                thread.join()
            if not job.cancelled.is_set():
                job.deliver = partial(done, work(progress))
        except Cancelled:
            pass
        except MemoryError:
            job.deliver = partial(self._fail, job.failed, out_of_memory())
        except Exception as error:
            job.deliver = partial(self._fail, job.failed, error)
        finally:
            self._ended.emit(job)

    def _report(self, job: _Job, share_done: float) -> None:
        job.share_done = share_done
        while job.role is _Role.BACKGROUND and self._background_must_wait:
            if job.cancelled.wait(PAUSE_SECONDS):
                break
        self._right_of_way.give_way()
        if job.cancelled.is_set():
            raise Cancelled

    @property
    def _background_must_wait(self) -> bool:
        return self._foreground_busy or monotonic() < self._showing_until

    def _finish(self, job: _Job) -> None:
        deliver, job.deliver = job.deliver, None
        if job not in self._jobs:
            return
        job.thread.join()
        self._jobs.remove(job)
        self._take_stock()
        if deliver and not job.cancelled.is_set():
            if job.role is _Role.FOREGROUND:
                self._showing_until = monotonic() + SHOWING_SECONDS
            deliver()
        self.delivered.emit()

    def _fail(self, failed: Failed | None, error: Exception) -> None:
        if failed and isinstance(error, DTreeError):
            failed(error)
        else:
            self.error_raised.emit(error)

    def _cancel(self, jobs: list[_Job]) -> None:
        for job in jobs:
            job.cancelled.set()
        self._take_stock()

    def _wanted(self) -> list[_Job]:
        return [job for job in self._jobs if not job.cancelled.is_set()]

    def _foremost(self) -> _Job | None:
        titled = [job for job in reversed(self._wanted()) if job.title]
        return min(titled, key=lambda job: job.role is _Role.BACKGROUND, default=None)

    def _take_stock(self) -> None:
        awaited = _Role.FOREGROUND, _Role.WRITE
        self._foreground_busy = any(job.role in awaited for job in self._wanted())
        # The cyclic collector runs on whichever thread allocates, and a widget destroyed on a
        # worker crashes. So while there are workers, only `_tick` collects.
        if not self._jobs:
            self._timer.stop()
            gc.enable()
        elif not self._timer.isActive():
            gc.disable()
            self._timer.start()
        self._announce()

    def _tick(self) -> None:
        if gc.get_count()[0] > gc.get_threshold()[0]:
            gc.collect(1)  # or the survivors would pile up, for one long collection at the end
        self._announce()

    def _announce(self) -> None:
        job = self._foremost()
        self.status_changed.emit(job.title if job else "", job.share_done if job else 0.0)


def out_of_memory() -> LimitError:
    return LimitError(
        translate(
            "Jobs",
            "There is not enough memory for this. Nothing was changed. "
            "Close other programs, or use fewer rows or columns.",
        )
    )
