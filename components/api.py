"""The two functions of the Python API."""

import sys
import time
import warnings
import webbrowser
from contextlib import suppress
from typing import Any

from .inputs import Data, FilePath, Names, gather
from .messages import Question
from .printout import as_keywords
from .result import Result, index_of
from .terminal import progress_bar

CELL = """<iframe src="{address}" title="PCA Lab" width="100%" height="800" style="border: 0"></iframe>
<a href="{address}" target="_blank">Open PCA Lab in its own tab</a>"""


@progress_bar()
def analyze(
    data: Data,
    *,
    supplementary: Names = (),
    metadata: "Data | None" = None,
    settings: FilePath | None = None,
    **options: Any,
) -> Result:
    """The PCA of a file, a DataFrame or an array, with cases in rows.

    supplementary   columns that are correlated with the components but take no part in the fit
    metadata        a second file or DataFrame about the cases, joined by label; metadata_sheet and
                    metadata_key choose its sheet (alone, one of the table's own workbook) and its key
    settings        a saved .json file: what fits this table applies, and the other arguments override it

    scaling         "standardized" (the default), "centered", "raw" or "pareto"
    divisor         "n" (the default) or "n-1"
    components      how many to keep, for diagnostics and reconstruction (2)
    roles           {column: "active", "supplementary", "group", "label" or "ignored"}
    where           {column: [values]} or {column: {"from": a, "to": b}}, to fit only some cases
    variable_range  (first, last), for variables named by numbers
    normalize       "none" (the default), "total", "median", "snv" or "clr"
    derivative      0, 1 or 2, smoothed over `window` variables
    changes         "none" (the default), "difference" or "log_return"
    missing         "auto" (the default), "leave_out", "mean" or "pca"
    transform       "none" (the default), "log", "log1p" or "sqrt"
    most_variable   keep only so many variables, those with the largest variance
    left_out        cases to leave out: their labels, their positions from 0, or a mask
    flipped         components whose sign to reverse, from 1
    rotation        "varimax" (the default), "promax" or "oblimin"; once given, it is named in the methods
    clusters        how many, or "auto"
    saved_groups    {name: cases}, with cases given as for left_out
    sample_size     the number of cases behind a correlation or covariance matrix

    How a file is read is guessed. Override with sheet, delimiter, encoding, decimal, header_row,
    missing_marks, transpose and the others in docs/data.md. Where two readings are plausible, the likelier
    is used, and a warning gives the keywords for each; see `Result.questions`. Any refusal is a UserError.
    """
    inputs = gather(data, supplementary, metadata, settings, **options)
    for question in inputs.table.questions:
        warnings.warn(_asked(question), stacklevel=3)  # past the progress bar, to the caller's line
    return Result(inputs.analysis(), inputs, index_of(data, inputs.table))


def _asked(question: Question) -> str:
    lines = [question.text]
    for place, (answer, change) in enumerate(question.choices.items()):
        lines.append(f"  {answer}{'' if place else ' (in use)'}: {as_keywords(change)}")
    return "\n".join(lines)


def show(
    data: "Data | Result",
    *,
    supplementary: Names = (),
    metadata: "Data | None" = None,
    settings: FilePath | None = None,
    **options: Any,
) -> None:
    """Open the dashboard on a table, given as for `analyze`, or on a Result.

    A notebook shows it in the cell's output. Elsewhere it opens in the browser: a prompt comes back at
    once, and a script waits for Ctrl-C, since the dashboard ends with it.
    """
    from .web.server.serve import serve_in_background

    if not isinstance(data, Result):
        inputs = gather(data, supplementary, metadata, settings, **options)
    elif supplementary != () or metadata is not None or settings or options:
        raise TypeError("A Result opens with its own settings. To change them, pass the data instead.")
    else:
        inputs = data.inputs
    address = serve_in_background(inputs.table, inputs.chosen.pinned(inputs.table))

    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if ipython and hasattr(shell, "kernel"):
        ipython.display.display_html(CELL.format(address=address), raw=True)
        return
    interactive = shell is not None or hasattr(sys, "ps1") or sys.flags.interactive
    print(f"PCA Lab is at {address}" + ("" if interactive else "\nPress Ctrl-C to stop it."), flush=True)
    webbrowser.open(address)
    with suppress(KeyboardInterrupt):
        while not interactive:
            time.sleep(60)  # unlike waiting on a lock, this hears Ctrl-C on Windows too
