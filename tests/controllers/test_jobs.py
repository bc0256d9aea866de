import gc
import threading
import time

from dtree_gui.controllers import jobs as jobs_module
from dtree_gui.core.base.errors import InputError


def until_cancelled(progress):
    while True:
        progress(0.5)
        time.sleep(0.001)


def raising(error):
    def work(progress):
        raise error

    return work


def test_work_is_off_the_gui_thread_and_its_result_on_it(jobs, settle):
    seen = []
    jobs.run(
        "a", "", lambda _: threading.get_ident(), lambda w: seen.extend([w, threading.get_ident()])
    )
    settle()
    assert seen[0] != seen[1] == threading.get_ident()


def test_a_finished_but_undelivered_result_is_dropped_for_a_newer_job(jobs, settle):
    results, finished = [], threading.Event()
    jobs.run("a", "", lambda _: finished.set() or "old", results.append)
    finished.wait()
    jobs.run("a", "", lambda _: "new", results.append)
    jobs.run("b", "", lambda _: "other", results.append)
    settle()
    assert sorted(results) == ["new", "other"]


def test_cancel_stops_the_foreground_job_and_says_so(jobs, settle):
    events = []
    jobs.run("a", "A", until_cancelled, events.append, stopped=lambda: events.append("a"))
    jobs.run_in_background("b", "B", until_cancelled, events.append)
    jobs.cancel_foremost()
    assert (events, jobs.is_running("a"), jobs.is_running("b")) == (["a"], False, True)
    jobs.cancel_foremost()
    settle()
    assert events == ["a"]


def test_background_work_waits_for_the_foreground(jobs, settle, qtbot):
    release, results = threading.Event(), []
    jobs.run("a", "A", lambda _: release.wait() and "front", results.append)
    jobs.run_in_background("b", "", lambda progress: progress(0) or "back", results.append)
    qtbot.wait(80)
    assert results == []
    release.set()
    settle()
    assert results == ["front", "back"]


def test_work_waits_while_the_gui_thread_is_busy(jobs, settle, monkeypatch):
    monkeypatch.setattr(jobs_module, "MAX_WAIT_SECONDS", 600)
    went_on, results = threading.Event(), []
    jobs.run("a", "A", lambda progress: progress(0) or went_on.set() or "done", results.append)
    assert not went_on.wait(0.1)
    settle()
    assert results == ["done"]


def test_work_waits_only_once_for_a_gui_thread_that_is_held_up(jobs, settle):
    finished = threading.Event()

    def work(progress):
        for _ in range(1_000):
            progress(0)
        finished.set()

    jobs.run("a", "A", work, print)
    assert finished.wait(60)
    settle()


def test_errors_go_to_failed_or_else_to_the_user(jobs, settle, prompts):
    caught = []
    jobs.run("a", "", raising(InputError("bad")), caught.append, caught.append)
    jobs.run("b", "", raising(MemoryError()), caught.append)
    settle()
    assert [str(error) for error in caught] == ["bad"]
    assert "not enough memory" in prompts.said[0]


def test_closing_cancels_and_waits_but_lets_a_write_finish(jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(jobs_module, "MAX_WAIT_SECONDS", 600)
    path = tmp_path / "out"

    def write(progress):
        time.sleep(0.05)
        progress(0.5)
        path.write_text("whole")

    jobs.run("a", "A", until_cancelled, print)
    jobs.write(path, "W", write, print)
    jobs.close()
    jobs.run("a", "A", until_cancelled, print)
    assert jobs.is_idle
    assert path.read_text() == "whole"


def test_no_worker_can_run_the_cyclic_collector(jobs, settle):
    seen = []
    jobs.run("a", "", lambda _: gc.isenabled(), seen.append)
    settle()
    assert (seen, gc.isenabled()) == ([False], True)
