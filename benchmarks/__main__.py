"""Runs the benchmarks named on the command line, or all, and rewrites their tables in the docs."""

import os
import platform
import re
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import psutil

from .measure import Row, print_rows

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
NAMES = (
    "core",
    "accuracy",
    "steps",
    "after_fit",
    "reading",
    "formats",
    "page",
    "features",
    "figures",
    "lessons",
    "interfaces",
    "classroom",
    "growth",
)


def _table(rows: list[Row]) -> str:
    """Without the columns that no row uses."""
    verdicts = {None: "", True: ": met", False: ": **missed**"}
    lines = [("Work", "PCA Lab", "Beside", "Result", "Target")]
    lines += [(row.work, row.ours, row.beside, row.result, row.target + verdicts[row.met]) for row in rows]
    columns = [(column[0], "---", *column[1:]) for column in zip(*lines, strict=True) if any(column[1:])]
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))


def _machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "pandas", "scikit-learn", "dash"))
    return (
        f"{os.cpu_count()} cores ({model[1] if model else platform.machine()}), "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}; "
        f"Python {platform.python_version()}, {libraries}."
    )


def _rewrite(name: str, text: str) -> None:
    before, _, after = PAGE.read_text("utf-8").split(mark := f"<!-- {name} -->")
    PAGE.write_text(f"{before}{mark}\n\n{text}\n\n{mark}{after}", "utf-8")


def main(names: Iterable[str]) -> None:
    for name in names:
        rows = []
        for row in import_module(f"{__package__}.{name}").rows():
            print_rows([row])
            rows.append(row)
        _rewrite(name, _table(rows))
    _rewrite("machine", _machine())


main(sys.argv[1:] or NAMES)
