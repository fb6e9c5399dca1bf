"""From a Spec to its table and analysis, through the store and this worker's cache."""

import threading
import time
from dataclasses import replace

from ...analysis import Analysis, run
from ...data import Reading, Table, join, read
from ...data.examples import EXAMPLES
from ...data.store import Expired
from ...memo import Cache, Memo
from ...messages import Action, UserError
from ...prepare.roles import joining_label, with_role
from ...spec import Spec
from .config import ServerConfig

SWEEP_SECONDS = 60
PASTED = "Pasted cells"  # as explore-uploads.js names them


class Workspace:
    def __init__(self, settings: ServerConfig) -> None:
        self.settings, self.store = settings, settings.store
        self._cache = Cache(settings.cache_bytes)

    def table(self, spec: Spec) -> Table:
        table = self._read(spec.dataset, spec.recipe.reading)
        if spec.metadata is None:
            return table
        metadata = self._second_file(spec.metadata, "metadata", Reading())
        label = joining_label(table, spec.recipe.roles)
        return self._memo(spec)(("joined", label), lambda: join(table, metadata, label))

    def analysis(self, spec: Spec) -> Analysis:
        analysis = run(self.table(spec), spec.recipe, self._memo(spec))
        if spec.new_cases is None:
            return analysis
        reading = spec.recipe.reading_of_new_cases
        return replace(analysis, new_cases=self._second_file(spec.new_cases, "new_cases", reading))

    def came_from_a_file(self, spec: Spec) -> bool:
        """Whether the user has a file that an exported script could read."""
        return spec.dataset not in EXAMPLES and self.store.name(spec.dataset) != PASTED

    def remove(self, key: str) -> None:
        self.store.remove(key)
        self._forget_removed()

    def sweep_regularly(self) -> None:
        def sweep() -> None:
            while self.store.root.exists():
                self.store.sweep()
                self._forget_removed()
                time.sleep(SWEEP_SECONDS)

        threading.Thread(target=sweep, name="sweeper", daemon=True).start()

    def _forget_removed(self) -> None:
        self._cache.forget(lambda key: key[0] not in EXAMPLES and not self.store.holds(str(key[0])))

    def _memo(self, spec: Spec) -> Memo:
        # Which column is the label decides what a metadata file adds to each row.
        labels = with_role(spec.recipe.roles, "label") if spec.metadata else ()
        return Memo(self._cache, (spec.dataset, spec.recipe.reading, spec.metadata, labels))

    def _read(self, key: str, reading: Reading) -> Table:
        if example := EXAMPLES.get(key):
            return self._cache.get((key, reading), lambda: read(example.path, reading))
        self.store.touch(key)
        return self._cache.get((key, reading), lambda: self.store.table(key, reading))

    def _second_file(self, key: str, setting: str, reading: Reading) -> Table:
        try:
            return self._read(key, reading)
        except Expired:
            message = f"The file of {setting.replace('_', ' ')} is no longer on the server."
            raise UserError(message, Action("Go on without it", {setting: None})) from None
