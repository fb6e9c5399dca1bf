"""Seeded tables for the benchmarks: three hidden factors, noise, unequal units and four groups."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

BLOCK = 200_000


def write_table(path: Path, cases: int, variables: int, seed: int = 0) -> Path:
    random = np.random.default_rng(seed)
    weights, units = random.normal(size=(3, variables)), random.uniform(1, 20, variables)
    with path.open("wb") as file:
        for start in range(0, cases, BLOCK):
            count = min(BLOCK, cases - start)
            group = random.integers(4, size=count)
            factors = random.normal(size=(count, 3)) + 0.7 * group[:, None]
            values = (factors @ weights + random.normal(size=(count, variables)) + 12) * units
            columns = {f"v{place + 1}": column for place, column in enumerate(values.round(6).T)}
            block = pa.table({**columns, "group": np.array(["north", "east", "south", "west"])[group]})
            options = pyarrow.csv.WriteOptions(include_header=not start, quoting_style="none")
            pyarrow.csv.write_csv(block, file, options)
    return path
