"""From a Spec to its table and analysis, through the store and this worker's cache."""

import gc
import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from ...analysis import Analysis, run
from ...data import Reading, Table, join, read, read_like
from ...data.examples import EXAMPLES
from ...data.metadata import read_metadata
from ...data.saved import SavedSheet, saved_sheet
from ...data.store import Expired
from ...memo import Cache, Memo
from ...messages import Action, Notice, UserError
from ...prepare.judging import judged
from ...prepare.roles import with_role
from ...spec import Spec, label_of, read_any_sheet, read_for
from .config import ServerConfig
from .turns import Turns

SWEEP_SECONDS = 60
TABLE_WEIGHT = 4 << 20  # so that a worker keeps a few classes' small tables, and not thousands
PASTED = "Pasted cells"  # as uploads.js names them


@dataclass(frozen=True)
class Opened:
    table: Table
    spec: Spec  # with only the settings that fit the table
    notices: tuple[Notice, ...]  # about those that do not


class Workspace:
    def __init__(self, config: ServerConfig) -> None:
        self.config, self.store = config, config.store
        self.turns = Turns()  # for work that can wait: reading uploads, and the slow views
        self._cache = Cache(config.cache_bytes)

    def table(self, spec: Spec) -> Table:
        table = self.own_table(spec)
        if (metadata := self.metadata(spec, table)) is None:
            return table
        label, key = label_of(table, spec.recipe.roles), spec.recipe.metadata_key
        return self._memo(spec, table)(("joined", label), lambda: join(table, metadata, label, key))

    def own_table(self, spec: Spec) -> Table:
        """Before any metadata is joined to it."""
        return read_for(partial(self._read, spec.dataset), spec.recipe)

    def metadata(self, spec: Spec, table: Table) -> Table | None:
        """A second file, or another sheet of the table's own workbook."""
        sheet, label = spec.recipe.metadata_sheet, label_of(table, spec.recipe.roles)
        if spec.metadata is None and sheet not in table.sheets:
            return None
        second = self._second_file(spec.metadata or spec.dataset, "metadata")
        return self._memo(spec, table)(
            ("metadata", label), lambda: read_metadata(second, sheet, table, label)
        )

    def saved_sheet(self, spec: Spec, table: Table) -> SavedSheet:
        path = EXAMPLES[spec.dataset].path if spec.dataset in EXAMPLES else self.store.original(spec.dataset)
        return self._memo(spec, table)("saved sheet", lambda: saved_sheet(path, table, self.store.limits))

    def open(self, spec: Spec) -> Opened:
        table = self.table(spec)
        applied, notices = spec.applied_to(table)
        return Opened(judged(table, applied.recipe, self._memo(spec, table)), applied, notices)

    def analyse(self, opened: Opened) -> Analysis:
        spec, memo = opened.spec, self._memo(opened.spec, opened.table)
        analysis, new_cases = run(opened.table, spec.recipe, memo), None
        if spec.new_cases is not None:
            second = self._second_file(spec.new_cases, "new_cases")
            new_cases = memo(("new cases", spec.new_cases), lambda: read_like(opened.table, second))
        return replace(analysis, notices=(*opened.notices, *analysis.notices), new_cases=new_cases)

    def analysis(self, spec: Spec) -> Analysis:
        return self.analyse(self.open(spec))

    def came_from_a_file(self, spec: Spec) -> bool:
        """Whether the user has a file that an exported script could read."""
        return spec.dataset not in EXAMPLES and self.store.name(spec.dataset) != PASTED

    def remove(self, key: str) -> bool:
        """Whether its files are gone. This worker's maps of them go first, or Windows would keep them."""
        self.store.withdraw(key)
        self._forget_removed()
        if self.store.remove(key):
            return True
        self._cache.forget(lambda _: True)  # another table's results may hold it, as metadata or new cases
        gc.collect()
        return self.store.remove(key)

    def sweep_regularly(self) -> None:
        def sweep(reference: "weakref.ref[Workspace]") -> None:
            while workspace := reference():
                workspace._forget_removed()
                workspace.store.sweep()
                del workspace
                time.sleep(SWEEP_SECONDS)

        threading.Thread(target=sweep, args=[weakref.ref(self)], name="sweeper", daemon=True).start()

    def _forget_removed(self) -> None:
        """Every key starts with a dataset and a reading. A deleted file fills the disk while it is mapped."""

        @cache
        def gone(dataset: Any, reading: Any) -> bool:
            return dataset not in EXAMPLES and not self.store.holds_table(dataset, reading)

        self._cache.forget(lambda key: gone(*key[:2]))

    def _memo(self, spec: Spec, table: Table) -> Memo:
        # Which column is the label decides what a metadata file adds to each row.
        metadata = spec.metadata, spec.recipe.metadata_sheet, spec.recipe.metadata_key
        labels = with_role(spec.recipe.roles, "label") if any(metadata) else ()
        return Memo(self._cache, (spec.dataset, spec.recipe.reading, table.reading, metadata, labels))

    def _read(self, key: str, reading: Reading) -> Table:
        if example := EXAMPLES.get(key):
            return self._cache.get(
                (key, reading), lambda: read_any_sheet(partial(read, example.path), reading)
            )
        self.store.touch(key)
        return self._cache.get(
            (key, reading), lambda: read_any_sheet(partial(self.store.table, key), reading), TABLE_WEIGHT
        )

    def _second_file(self, key: str, setting: str) -> Callable[[Reading], Table]:
        """What reads the file of metadata or of new cases, if it is still there."""
        try:
            if key not in EXAMPLES:
                self.store.touch(key)
        except Expired:
            message = f"The file of {setting.replace('_', ' ')} is no longer on the server."
            raise UserError(message, Action("Go on without it", {setting: None})) from None
        return partial(self._read, key)
