"""The pca-lab command. What is slow to import waits until the arguments are understood."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from .flags import add_flag, as_typed
from .messages import UserError
from .terminal import printable, progress_bar
from .version import VERSION

EXAMPLES = """examples:
  pca-lab analyze penguins.csv
  pca-lab analyze penguins.csv --scaling centered --supplementary body_mass_g --json
  pca-lab analyze penguins.csv --export report.html --export scores.csv
  pca-lab analyze penguins.csv --figure biplot=figure.pdf --width-mm 89"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"pca-lab: {printable(message)}. See {self.prog} --help.\n")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = _with_command(sys.argv[1:] if argv is None else argv)
        options = vars(_parser(arguments[0]).parse_args(arguments))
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
    file: Path, as_json: bool = False, export: Sequence[Path] = (), figure: Sequence[str] = (), **options: Any
) -> None:
    from . import json_output, printout
    from .inputs import gather
    from .spec import SETTINGS

    if export or figure:  # this brings in pandas, which the summary can do without
        from . import exports
        from .exports import paper
        from .view_choices import require_honored

        for path in export:
            exports.check_target(path, [file])
    wanted = [paper.parse_wanted(text, [file]) for text in figure]
    if len({path.resolve() for _, path in wanted}) < len(wanted):
        raise UserError("Two figures would go to one file. For panels, write --figure biplot,scree=PATH.")
    with progress_bar():
        inputs = gather(file, **options)
        analysis, display = inputs.analysis(), inputs.spec.display
        sheets = {}
        for views, path in wanted:  # before any file is written, since a view may refuse
            require_honored(analysis, views, display, options)
            sheets[path] = paper.compose(analysis, display, views)
        document = json_output.document(analysis) if as_json else {}
        paragraphs = [] if as_json else [printout.text(analysis, partial(as_typed, settings=SETTINGS))]
        if export:
            written = exports.save(analysis, display, export, inputs.source, inputs.files)
            paragraphs.append("\n".join(f"Wrote {printable(str(path))}" for path in written))
        for path, sheet in sheets.items():
            for remark in paper.write(sheet, path, inputs.files):
                print(f"pca-lab: {printable(remark)}", file=sys.stderr)
            document.setdefault("figures", {})[str(path)] = sheet.caption
            paragraphs.append(f"Wrote {printable(str(path))}\n{printable(sheet.caption)}")
    print(json.dumps(document, allow_nan=False) if as_json else "\n\n".join(paragraphs))


def _with_command(arguments: Sequence[str]) -> list[str]:
    """`pca-lab`, `pca-lab --port 9000` and `pca-lab data.csv` all mean serve."""
    first = arguments[0] if arguments else "-"
    own = first in ("serve", "analyze", "-h", "--help", "--version")
    serves = not own and (first.startswith("-") or Path(first).suffix or Path(first).is_file())
    return ["serve", *arguments] if serves else list(arguments)


def _parser(command: str) -> Parser:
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
        "file",
        type=Path,
        metavar="FILE",
        help="text, a workbook, Parquet, or a file of SPSS, Stata, SAS, R and others",
    )
    if command == "analyze":  # the declarations bring in numpy, which --help and --version do without
        _add_settings(analyze)
    add = analyze.add_argument_group("output").add_argument
    add("--json", dest="as_json", action="store_true", help="Print JSON in place of the summary.")
    formats = "Write a .csv, .xlsx, .html, .py, .R or .json (settings) file. Repeat the flag for more."
    add("--export", type=Path, action="append", metavar="PATH", help=formats)
    figures = (
        "Save a view as .pdf, .svg, .png or .tiff, and print its caption. "
        "Join two to four views with commas for panels. Repeat the flag for more."
    )
    add("--figure", action="append", metavar="VIEW=PATH", help=figures)
    return parser


def _add_settings(parser: Parser) -> None:
    from .spec import SETTINGS

    analysis = parser.add_argument_group("analysis")
    groups = {
        "read": parser.add_argument_group("reading (guessed unless given)"),
        "display": parser.add_argument_group("figures"),
    }
    for setting in SETTINGS.values():
        if setting.stage != "display" or setting.flag:
            add_flag(groups.get(setting.stage, analysis), setting)
    add = analysis.add_argument
    supplementary = "Correlate a column with the components without fitting it. Repeat the flag for more."
    add("--supplementary", action="append", metavar="COLUMN", help=supplementary)
    add("--metadata", type=Path, metavar="FILE", help="More columns about the cases, joined by label.")
    add("--settings", type=Path, metavar="FILE", help="Saved settings, which the other options override.")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number up to 65535, not {text}")
    return int(text)
