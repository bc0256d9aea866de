"""How long the window's event loop is kept waiting."""

import os
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from tests.window_driver import pause


@dataclass
class Watch:
    took: float = 0
    stall: float = 0  # the longest gap between a 5 ms timer's ticks
    busy: float = 0  # the most CPU time that the GUI thread spent in one


@contextmanager
def watched():
    watch, ticks = Watch(), [(time.perf_counter(), time.thread_time())]
    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append((time.perf_counter(), time.thread_time())))
    timer.start()
    yield watch
    watch.took = time.perf_counter() - ticks[0][0]
    pause(150)  # the repaint that follows counts too
    timer.stop()
    watch.stall, watch.busy = np.diff(ticks, axis=0).max(axis=0)


def application():
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    return QApplication.instance() or QApplication([])
