"""Small files stay small, and damaged ones are refused. Another process reads them, under a cap."""

import gzip
import io
import json
import re
import struct
import subprocess
import sys
import zipfile
import zlib

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.io
import scipy.sparse

from components.messages import UserError

from .saved_files import FRAME, SAVED, buffered, xlsx

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")

READ_ALL = """
import json, resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_DATA, (2 * 2**30, 2 * 2**30))  # more is reserved than is used
from components.data import read
from components.messages import UserError

outcomes = {}
for path in sorted(Path(sys.argv[1]).iterdir()):
    print(path.name, file=sys.stderr)
    try:
        outcomes[path.name] = read(path).n_rows
    except UserError as error:
        outcomes[path.name] = str(error)
    assert int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) < 10**6, "over 1 GB"
print(json.dumps(outcomes))
"""
LONG, ROWS = "x" * 32_000, 60_000


def read_all(folder, files):
    """Each file's number of rows, or its refusal."""
    for name, content in files.items():
        (folder / name).write_bytes(content)
    done = subprocess.run(
        [sys.executable, "-c", READ_ALL, folder], capture_output=True, text=True, timeout=200
    )
    assert done.returncode == 0, done.stderr.splitlines()[-12:]
    return json.loads(done.stdout)


def parquet(rows, nested=False):
    texts = pa.DictionaryArray.from_arrays(np.zeros(rows, np.int32), [LONG])
    notes = pa.StructArray.from_arrays([texts], ["text"]) if nested else texts
    table = pa.table({"a": np.arange(rows) % 7, "b": np.arange(rows) % 5, "note": notes})
    return buffered(lambda file: pq.write_table(table, file, store_schema=False, compression="zstd"))


def workbook(rows):
    return xlsx(rows=[["a", "b", "note"], *([row % 7, row % 5, LONG] for row in range(rows))])


def stata(rows):
    frame = pd.DataFrame({"a": np.arange(rows) % 7, "note": pd.Series([LONG] * rows, dtype=object)})
    return buffered(lambda file: frame.to_stata(file, version=118, convert_strl=["note"]))


def matlab_zeros():
    packed = zlib.compress(struct.pack("<II", 14, 2**31) + bytes(2**20))
    return SAVED["mat"](FRAME)[:128] + struct.pack("<II", 15, len(packed)) + packed


def r_texts():
    start = b"X\n" + struct.pack(">5i", 2, 0x40300, 0x20300, 16, 10**7)
    return gzip.compress(start) + gzip.compress(b"\0\4\0\x09\0\0\0\1a" * 10**5) * 100


def test_a_small_file_that_would_swell_is_refused(tmp_path):
    cell = f"<td rowspan=60000>{LONG}"
    files = {
        "parquet": parquet(ROWS),
        "nested parquet": parquet(ROWS, nested=True),
        "workbook": workbook(ROWS // 2),
        "merged": xlsx(("merge_range", 1, 2, 20_000, 2, LONG), rows=[[1, 2]] * 20_000),
        "stata": stata(ROWS // 4),
        "matlab": matlab_zeros(),
        "sparse": buffered(lambda file: scipy.io.savemat(file, {"X": scipy.sparse.csc_array((10**6, 190))})),
        "r": r_texts(),
        "html text": f"<table><tr>{cell}{'<tr><td>1<td>2' * ROWS}".encode(),
        "html span": f"<table><tr><td colspan=60000>{'<tr><td>1' * 3000}".encode(),
    }
    for name, outcome in read_all(tmp_path, files).items():
        assert "small file would take" in str(outcome), name


def test_what_is_just_allowed_is_read_within_a_gigabyte(tmp_path):
    files = {
        "parquet": parquet(2000),
        "workbook": workbook(2000),
        "far right": xlsx(("write", "XFD4001", "x")),
        "far down": xlsx(("write", "AA1048576", "x")),
    }
    assert read_all(tmp_path, files) == {"parquet": 2000, "workbook": 2000, "far right": 8, "far down": 8}


def test_a_file_that_crashes_scipy_is_refused(load):
    content = bytearray(SAVED["mat"](FRAME))
    content[-FRAME.size * 8 - 8] = 255  # the type of the numbers
    with pytest.raises(UserError, match="damaged"):
        load(bytes(content))


def damaged(content, rng):
    """With a few bytes changed, a run of them removed or doubled, or the end cut off."""
    content, start = bytearray(content), int(rng.integers(len(content)))
    end = start + int(rng.integers(1, 40))
    match rng.integers(5):
        case 0:
            del content[start:]
        case 1:
            del content[start:end]
        case 2:
            content[start:start] = content[start:end]
        case _:
            for place in rng.integers(len(content), size=3):
                content[place] = rng.choice([0, 1, 127, 255, rng.integers(256)])
    return bytes(content)


def damaged_inside(content, rng):
    """A zip's checksum would stop most damage before it met a parser."""
    with zipfile.ZipFile(io.BytesIO(content)) as whole, zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
        victim = rng.choice(
            [name for name in whole.namelist() if re.search("sheet|book|Strings|content|npy", name)]
        )
        for name in whole.namelist():
            archive.writestr(name, damaged(whole.read(name), rng) if name == victim else whole.read(name))
    return copy.getvalue()


def test_a_damaged_file_of_any_format_gets_a_table_or_a_refusal(tmp_path, seed=0, tries=40):
    rng, files = np.random.default_rng(seed), {}
    for kind, save in SAVED.items():
        worded = not kind.endswith(("mat", "npy", "npz", "arff"))
        content = save(FRAME.assign(name=pd.array([*"abcdefgh"], "string[python]")) if worded else FRAME)
        count = tries // 10 if kind.endswith("mat") else tries  # each starts a process
        files |= {f"{kind} {number}": damaged(content, rng) for number in range(count)}
        if content.startswith(b"PK"):
            files |= {f"inside {kind} {number}": damaged_inside(content, rng) for number in range(count)}
    outcomes = read_all(tmp_path, files).values()
    assert {type(outcome) for outcome in outcomes} == {int, str}
