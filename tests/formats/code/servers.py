"""Real database servers, each started once, on a socket in a temporary folder."""

import atexit
import os
import shutil
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

SECONDS_TO_START = 120
_TYPES = {
    "boolean": "BOOLEAN",
    "integer": "BIGINT",
    "floating": "DOUBLE PRECISION",
    "date": "DATE",
    "datetime64": "TIMESTAMP(6)",
    "time": "TIME(6)",
}


@cache
def running(server):
    return server()


def _program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    return found or pytest.skip(f"{name} is not installed")


def _rows(frame):
    """Each row after its number, with None for a missing cell."""
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    plain = [
        [c.to_pydatetime() if isinstance(c, pd.Timestamp) else c for c in row] for row in cells
    ]
    return [(number, *row) for number, row in enumerate(plain)]


def _types(frame, names):
    kinds = (pd.api.types.infer_dtype(cells) for _, cells in frame.items())
    return [names.get(kind, names["string"]) for kind in kinds]


class _Server:
    def start(self, set_up, serve, connect):
        """`set_up` and `serve` give commands for a folder. Servers refuse to run as root."""
        folder = Path(tempfile.mkdtemp(prefix="dtree-"))
        atexit.register(shutil.rmtree, folder)
        how = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            how["user"] = "nobody"
        subprocess.run(set_up(folder), check=True, **how)
        process = subprocess.Popen(serve(folder), **how)
        atexit.register(process.wait)
        atexit.register(process.terminate)
        deadline = time.monotonic() + SECONDS_TO_START
        while True:
            try:
                self.connection = connect(folder)
                break
            except self.driver.OperationalError:
                assert process.poll() is None and time.monotonic() < deadline, "it did not start"
                time.sleep(0.1)
        atexit.register(self.connection.close)

    def select(self, expression, frame):
        quote = self.quote
        names = [quote + name.replace(quote, quote * 2) + quote for name in frame.columns]
        columns = map(" ".join, zip(names, _types(frame, self.types), strict=True))
        with self.connection.cursor() as cursor:
            cursor.execute("DROP TABLE IF EXISTS t")
            cursor.execute(f"CREATE TABLE t (place INTEGER, {', '.join(columns)})")
            cursor.executemany(f"INSERT INTO t VALUES (%s{', %s' * len(names)})", _rows(frame))
            cursor.execute(f"SELECT {expression} FROM t ORDER BY place")
            return [f if isinstance(f, str | None) else float(f) for (f,) in cursor.fetchall()]


class PostgreSQL(_Server):
    quote, types = '"', _TYPES | {"string": "TEXT"}

    def __init__(self):
        folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb, postgres = (_program(name, *folders) for name in ("initdb", "postgres"))
        self.driver = pytest.importorskip("psycopg")
        self.start(
            lambda _: [initdb, "-D", "data", "-U", "test", "-N", "--locale=C.UTF-8"],
            lambda folder: [postgres, "-D", "data", "-F", "-k", folder, "-h", "", "-c", "jit=off"],
            lambda folder: self.driver.connect(
                host=str(folder), user="test", dbname="postgres", autocommit=True
            ),
        )


class MariaDB(_Server):
    quote, types = "`", _TYPES | {"string": "TEXT", "datetime64": "DATETIME(6)"}

    def __init__(self):
        self.driver = pytest.importorskip("pymysql")
        install, server = (_program(n, "/usr/sbin") for n in ("mariadb-install-db", "mariadbd"))

        def options(folder):
            return ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=4M"]

        own = ["--skip-networking", "--skip-grant-tables", "--character-set-server=utf8mb4"]
        self.start(
            lambda folder: [install, *options(folder)],
            lambda folder: [server, *options(folder), f"--socket={folder}/socket", *own],
            lambda folder: self.driver.connect(unix_socket=f"{folder}/socket", autocommit=True),
        )
        with self.connection.cursor() as cursor:
            cursor.execute("CREATE DATABASE trees")
            cursor.execute("USE trees")


class Spark:
    types = _TYPES | {"string": "STRING", "floating": "DOUBLE", "datetime64": "TIMESTAMP_NTZ"}

    def __init__(self):
        builder = pytest.importorskip("pyspark.sql").SparkSession.builder.master("local[1]")
        folder = tempfile.mkdtemp(prefix="dtree-")
        atexit.register(shutil.rmtree, folder)
        settings = {
            "spark.ui.enabled": "false",
            "spark.sql.codegen.wholeStage": "false",  # compiling takes longer than these tables do
            "spark.sql.codegen.factoryMode": "NO_CODEGEN",
            "spark.driver.host": "127.0.0.1",
            "spark.sql.warehouse.dir": folder,
        }
        self.session = builder.config(map=settings).getOrCreate()
        atexit.register(self.session.stop)

    def select(self, expression, frame):
        names = ["`" + name.replace("`", "``") + "`" for name in frame.columns]
        columns = map(" ".join, zip(names, _types(frame, self.types), strict=True))
        table = self.session.createDataFrame(_rows(frame), f"place INT, {', '.join(columns)}")
        table.createOrReplaceTempView("t")
        return [found for (found,) in self.session.sql(f"SELECT {expression} FROM t").collect()]
