"""The pca-lab command. What is slow to import waits until the arguments are understood."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from .messages import UserError
from .terminal import printable, progress_bar
from .version import VERSION

EXAMPLES = """examples:
  pca-lab analyze penguins.csv
  pca-lab analyze penguins.csv --scaling centered --supplementary body_mass_g --json
  pca-lab analyze penguins.csv --export report.html --export scores.csv"""
DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"pca-lab: {printable(message)}. See {self.prog} --help.\n")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        options = vars(_parser().parse_args(_with_command(sys.argv[1:] if argv is None else argv)))
        options.pop("run")(**options)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        return _refuse("There is not enough memory for this table. Keep fewer rows or columns.")
    except (UserError, OSError) as error:
        return _refuse(str(error))
    return 0


def _refuse(message: str) -> int:
    print(f"pca-lab: {printable(message)}", file=sys.stderr)
    return 1


def _serve(file: Path | None, host: str, port: int, browser: bool) -> None:
    from .web.server.serve import serve

    serve(file, host, port, browser)


def _analyze(
    file: Path,
    as_json: bool = False,
    export: Sequence[Path] = (),
    role: Sequence[tuple[str, str]] = (),
    **options: Any,
) -> None:
    from . import printout
    from .analysis import run
    from .inputs import gather

    if export:  # this brings in pandas, which the summary can do without
        from . import exports

        for path in export:
            exports.check_target(path, [file])
    with progress_bar():
        inputs = gather(file, roles=dict(role), **options)
        analysis = run(inputs.table, inputs.spec.recipe)
        text = (
            json.dumps(printout.document(analysis), allow_nan=False) if as_json else printout.text(analysis)
        )
        if export:
            written = exports.save(analysis, inputs.spec.display, export, inputs.source, inputs.files)
            if not as_json:
                text += "\n" + "".join(f"\nWrote {printable(str(path))}" for path in written)
    print(text)


def _with_command(arguments: Sequence[str]) -> list[str]:
    """`pca-lab`, `pca-lab --port 9000` and `pca-lab data.csv` all mean serve."""
    first = arguments[0] if arguments else "-"
    own = first in ("serve", "analyze", "-h", "--help", "--version")
    serves = not own and (first.startswith("-") or Path(first).suffix or Path(first).is_file())
    return ["serve", *arguments] if serves else list(arguments)


def _parser() -> Parser:
    parser = Parser(
        prog="pca-lab",
        description="Principal component analysis of a table. With no command, it opens the dashboard.",
    )
    parser.add_argument("--version", action="version", version=f"pca-lab {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    serve = commands.add_parser("serve", help="open the dashboard", description="Open the dashboard.")
    serve.set_defaults(run=_serve)
    add = serve.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="the table to open (default: an example)")
    add("--host", default="127.0.0.1", metavar="H", help="the address to listen on (default: %(default)s)")
    add("--port", type=_port, default=8050, metavar="N", help="the port to listen on (default: %(default)s)")
    add("--no-browser", dest="browser", action="store_false", help="do not open a browser")

    analyze = commands.add_parser(
        "analyze",
        help="print a table's PCA, and export it",
        usage="pca-lab analyze FILE [options]",
        description="Print the PCA of a table that has one case a row.",
        epilog=EXAMPLES,
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,  # so that only what is typed overrides --settings
    )
    analyze.set_defaults(run=_analyze)
    analyze.add_argument(
        "file", type=Path, metavar="FILE", help="delimited text, .xlsx, .xls, .ods or Parquet"
    )
    _add_analysis(analyze)
    _add_reading(analyze)
    add = analyze.add_argument_group("output").add_argument
    add("--json", dest="as_json", action="store_true", help="print JSON in place of the summary")
    formats = "write a .csv, .xlsx, .html, .py, .R or .json (settings) file; repeatable"
    add("--export", type=Path, action="append", metavar="PATH", help=formats)
    return parser


def _add_analysis(parser: Parser) -> None:
    add = parser.add_argument_group("analysis").add_argument
    add("--scaling", metavar="S", help="standardized (default), centered or raw")
    add("--divisor", metavar="D", help="n (default) or n-1")
    add("--components", type=int, metavar="K", help="how many to keep (default: 2)")
    add("--missing", metavar="HOW", help="auto (default), leave_out, or fill by mean or pca")
    add("--transform", metavar="T", help="none (default), log or log1p")
    add("--most-variable", type=int, metavar="N", help="keep the N variables of largest variance")
    add("--supplementary", action="append", metavar="COLUMN", help="correlated but not fitted; repeatable")
    roles = "make a column active, supplementary, group, label or ignored; repeatable"
    add("--role", type=_role, action="append", metavar="NAME=ROLE", help=roles)
    cases = "a case's label, or its number from 1 if there are no labels; repeatable"
    add("--left-out", action="append", metavar="CASE", help=cases)
    add("--flipped", type=int, action="append", metavar="N", help="reverse the sign of PC N; repeatable")
    add("--metadata", type=Path, metavar="FILE", help="more columns about the cases, joined by label")
    add("--settings", type=Path, metavar="FILE", help="saved settings, which other options override")


def _add_reading(parser: Parser) -> None:
    add = parser.add_argument_group("reading (guessed unless given)").add_argument
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--transpose", action=argparse.BooleanOptionalAction, help="the file has one variable a row")
    add("--delimiter", type=_delimiter, metavar="C", help="a character, tab or space")
    add("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    add("--decimal", metavar="C", help="the decimal mark, . or ,")
    add("--header-row", type=int, metavar="N", help="the row of names, from 1; 0 if there is none")
    marks = "one more text or number that means missing; repeatable"
    add("--missing-mark", dest="missing_marks", action="append", metavar="TEXT", help=marks)
    add("--keep-sentinels", action=argparse.BooleanOptionalAction, help="take a far-off -999 as a real value")
    add("--keep-totals", action=argparse.BooleanOptionalAction, help="take a last row of totals as a case")


def _delimiter(text: str) -> str:
    return DELIMITERS.get(text, text)


def _role(text: str) -> tuple[str, str]:
    name, equals, role = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=ROLE, such as {text}=ignored")
    return name, role


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number up to 65535, not {text}")
    return int(text)
