"""Write the matrices of the .mat file given, by name, as a pickle to standard output.

`matlab` runs this as a program of its own, because some damaged files crash scipy's reader.
"""

import pickle
import sys
from collections.abc import Iterator
from typing import Any


def matrices(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for field, inner in value.items():
            yield from matrices(f"{name}.{field}" if name else field, inner)
    elif getattr(value, "ndim", 0) == 2 and min(value.shape) > 1 and value.dtype.kind in "biufc":
        yield name, value


if __name__ == "__main__":
    from scipy.io import loadmat

    found = loadmat(sys.argv[1], appendmat=False, simplify_cells=True, spmatrix=False)
    pickle.dump(dict(matrices("", found)), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
