"""Run, test, check, package or benchmark dtree-gui, first installing whatever that needs.

usage: python3 build_scripts/dev.py COMMAND [ARGUMENTS]

  run [FILE]            open the window
  test [PYTEST ARGS]    run the tests; `test -m packaged` tries what `package` built
  lint                  ruff, strict mypy and import-linter
  package               the wheel, the executable and its archive, in dist/
  bench [NAME [ARGS]]   one of tests/benchmarks/bench_NAME.py, or all of them
  translate             update and compile the Chinese translation
"""

import subprocess
import sys
from pathlib import Path

import environment
import interpreter
import system_packages
from environment import PYTHON, ROOT


def python(*arguments: str, folder: Path = ROOT) -> int:
    """Run the virtual environment's Python and return its exit status."""
    return subprocess.run([str(PYTHON), *arguments], cwd=folder, check=False).returncode


def run(arguments: list[str]) -> int:
    """Open the window, from the caller's folder so that a relative file name works."""
    start = "import sys; from dtree_gui.app import main; sys.exit(main())"
    return python("-P", "-c", start, *arguments, folder=Path.cwd())


def test(arguments: list[str]) -> int:
    """Run pytest; the whole suite, on several cores."""
    return python("-m", "pytest", *(arguments or ["-n", "auto", "--maxprocesses", "4"]))


def lint(arguments: list[str]) -> int:
    """Run every check, so that one failure does not hide the next."""
    imports = [str(environment.PROGRAMS / "lint-imports")]
    statuses = [
        python("-m", "ruff", "check", *arguments),
        python("-m", "ruff", "format", "--check"),
        python("-m", "mypy"),
        subprocess.run(imports, cwd=ROOT, check=False).returncode,
    ]
    return int(any(statuses))


def package(arguments: list[str]) -> int:
    """Build everything that is handed out."""
    return python(str(ROOT / "build_scripts" / "package.py"), *arguments)


def translate(arguments: list[str]) -> int:
    """Bring the translation into step with the code."""
    return python(str(ROOT / "build_scripts" / "translations.py"), *arguments)


def bench(arguments: list[str]) -> int:
    """Run the named benchmark with the remaining arguments, or each in turn."""
    scripts = (ROOT / "tests" / "benchmarks").glob("bench_*.py")
    names = sorted(script.stem.removeprefix("bench_") for script in scripts)
    if arguments and arguments[0] not in names:
        print(f"No benchmark {arguments[0]!r}. Choose from: {', '.join(names)}", file=sys.stderr)
        return 2
    statuses = []
    for name in arguments[:1] or names:
        print(f"\n== {name} ==", flush=True)
        statuses.append(python("-m", f"tests.benchmarks.bench_{name}", *arguments[1:]))
    return int(any(statuses))


# Each command, and the extras of pyproject.toml that it needs.
COMMANDS = {
    "run": (run, []),
    "test": (test, ["test"]),
    "lint": (lint, ["lint"]),
    "package": (package, ["package"]),
    "bench": (bench, ["test", "peers"]),
    "translate": (translate, []),
}


def main(arguments: list[str]) -> int:
    """Prepare the machine for one command and run it."""
    if not interpreter.this_one_fits():
        if not (other := interpreter.another()):
            sys.exit(interpreter.REFUSAL)
        return subprocess.run([*other, __file__, *arguments], check=False).returncode
    if not arguments or arguments[0] not in COMMANDS:
        print(__doc__)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    command, extras = COMMANDS[arguments[0]]
    try:
        system_packages.install(system_packages.missing(system_packages.needed(extras)))
        environment.prepare(extras)
        return command(arguments[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed: {error}")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
