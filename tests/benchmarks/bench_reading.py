"""Opening a large CSV beside a bare pandas.read_csv, and refusing input past the limits.

python -m tests.benchmarks.bench_reading

Every case runs in a process of its own, so that its peak memory is its own.
"""

import csv
import multiprocessing
import resource
import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from dtree_gui.core.base.errors import LimitError
from dtree_gui.formats.reading import read_table
from tests.benchmarks.mixed import mixed_table
from tests.formats.reading.tables import zip_bomb

ROWS, COLUMNS = 1_000_000, 20
DISTINCT_ROWS = 100_000
NUMBER_FORMATS = {"17 digits": None, "4 decimals": "%.4f", "whole numbers": "%.0f"}
MIXED_ROWS = 500_000
QUOTINGS = {
    "no quotes": csv.QUOTE_NONE,
    "some quoted": csv.QUOTE_MINIMAL,
    "all quoted": csv.QUOTE_ALL,
}
REPEATS = ROUNDS = 3


def write_numbers(path, number_format):
    numbers = np.random.default_rng(0).normal(500, 100, (DISTINCT_ROWS, COLUMNS))
    text = pd.DataFrame(numbers).add_prefix("x").to_csv(index=False, float_format=number_format)
    header, rows = text.encode().split(b"\n", 1)
    with path.open("wb") as file:
        file.writelines([header, b"\n", *[rows] * (ROWS // DISTINCT_ROWS)])


def write_mixed(path, quoting):
    table = mixed_table(MIXED_ROWS, 2, seed=2027)
    if quoting == csv.QUOTE_NONE:
        table["plan"] = table["plan"].str.replace(r'[,"]', "", regex=True)
    table.to_csv(path, index=False, quoting=quoting)


def write_oversized(path):
    with path.open("wb") as file:
        file.truncate(1_100_000_000)


def write_wide(path):
    with path.open("wb") as file:
        file.writelines([b"1.5," * 20_000 + b"a\n"] * 10_000)


def write_one_line(path):
    with path.open("wb") as file:
        file.writelines([b"1," * 1_000_000] * 300)


def peak_megabytes():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def best_time(read, path):
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        read(path)
        times.append(time.perf_counter() - start)
    return min(times), peak_megabytes()


def longest_waits(path):
    """The longest that another thread waits for the GIL, and that Cancel could go unheard."""
    reports, ticks = [time.perf_counter()], []
    job = threading.Thread(
        target=lambda: read_table(path, progress=lambda _: reports.append(time.perf_counter()))
    )
    job.start()
    while job.is_alive():
        ticks.append(time.perf_counter())
        time.sleep(0.002)
    return [max(b - a for a, b in pairwise(times)) for times in (ticks, reports)]


def refusal(path):
    start = time.perf_counter()
    try:
        read_table(path)
    except LimitError as error:
        return time.perf_counter() - start, peak_megabytes(), str(error)
    raise AssertionError(f"{path.name} was not refused")


def alone(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def beside_pandas(name, path):
    # In turns, so that a change in the machine's speed falls on both.
    runs = [alone(best_time, reader, path) for reader in [pd.read_csv, read_table] * ROUNDS]
    (bare, _), (ours, memory) = min(runs[::2]), min(runs[1::2])
    stall, deaf = alone(longest_waits, path)
    print(
        f"  {name:14} {path.stat().st_size / 1e6:4.0f} MB  {ours:.2f} s / {bare:.2f} s = "
        f"{ours / bare:.1f}x  peak {memory:.0f} MB  longest stall {stall * 1e3:.0f} ms  "
        f"between reports {deaf * 1e3:.0f} ms",
        flush=True,
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        print(f"{MIXED_ROWS:,} mixed rows (target: within 5x pandas)")
        for name, quoting in QUOTINGS.items():
            alone(write_mixed, path, quoting)
            beside_pandas(name, path)
        print(f"{ROWS:,} x {COLUMNS} numbers (target: within 3x pandas)")
        for name, number_format in NUMBER_FORMATS.items():
            alone(write_numbers, path, number_format)
            beside_pandas(name, path)
        print("Refusals (target: within 2 s and 500 MB)")
        writers = {
            "oversized.csv": write_oversized,
            "wide.csv": write_wide,
            "one-line.csv": write_one_line,
            "bomb.xlsx": zip_bomb,
        }
        for name, write in writers.items():
            path = Path(folder) / name
            write(path)
            seconds, memory, message = alone(refusal, path)
            print(f"  {name:14} {seconds:.2f} s  {memory:.0f} MB  {message}")
            path.unlink()


if __name__ == "__main__":
    main()
