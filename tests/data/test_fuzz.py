"""Whatever a file or a link holds, it gives a result or a refusal in words, and small files stay small."""

import gzip
import json
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest

from components.messages import UserError
from components.spec import SETTINGS, Spec
from components.spec.packing import deflate

CELLS = (
    *(
        "",
        "",
        "1",
        "2",
        "0",
        "-1",
        "9",
        "1.5",
        "2,5",
        "1.234",
        "1e308",
        "-999",
        "inf",
        "NA",
        "ND",
        "-",
        "<0.1",
    ),
    *("a", "b", "Total", "gene", "value", "yes", "no", "Agree", "1 = x", "2 (y)", "3 kg", "1.5M", "#", "007"),
    *("2020-01-01", '"', '"a\nb"', "é", "\x1e", "\x1d", " ", "*"),
)
SETTINGS_TRIED = (
    *({}, {}, {}, {"transpose": True}, {"form": "long"}, {"form": "matrix"}, {"header_row": 2}),
    *(
        {"header_row": 0},
        {"skip_rows": (1, 3, 10**30)},
        {"keep_rows": (-1, 1, 2, 99)},
        {"dashes_mean": "zero"},
    ),
    *({"long_columns": ("Column 1", "Column 2", "Column 3"), "header_row": 0}, {"samples": ("*",)}),
    {"orders": {"Column 1": ("a", "b"), "a": ("1",)}, "nd_means": "not_detected", "codes_mean": "missing"},
)


def random_text(rng):
    height, width = rng.integers(1, 16), rng.integers(1, 8)
    pools = [rng.choice(CELLS[: rng.choice([9, len(CELLS)])], rng.integers(1, 7)) for _ in range(width)]
    rows = [[rng.choice(pool) for pool in pools] for _ in range(height)]
    for _ in range(rng.integers(3)):
        rows[rng.integers(height)] = rng.choice(CELLS, rng.integers(width + 2)).tolist()
    if rng.random() < 0.1:
        rows = [row[: length + 1] for length, row in enumerate(rows)][:: rng.choice([1, -1])]
    return str(rng.choice(["\n", "\r\n"])).join(map(str(rng.choice(list(",;\t "))).join, rows))


@pytest.mark.parametrize("first", [0, 100])
def test_any_text_gives_a_table_or_a_refusal(load, first):
    read = 0
    for seed in range(first, first + 100):
        rng = np.random.default_rng(seed)
        with suppress(UserError):
            table = load(random_text(rng), **SETTINGS_TRIED[rng.integers(len(SETTINGS_TRIED))]).table
            assert table.numbers.shape[0] == table.n_rows > 0, seed
            assert not np.isinf(table.numbers).any(), seed
            assert all(len(table.texts(column.name)) == table.n_rows for column in table.columns), seed
            read += 1
    assert read > 30


def test_any_link_gives_settings_or_a_refusal():
    rng, link = np.random.default_rng(0), Spec().to_link()
    values = [
        None,
        True,
        -1,
        2**70,
        1.5,
        "",
        "x",
        [],
        [None],
        ["x", 1],
        [[1]],
        {},
        {"rows": 3},
        {"a": {"rows": "x"}},
    ]
    documents = [
        {"version": version, part: {name: value}}
        for version, part in ((1, "recipe"), (2, "recipe"), (2, "display"))
        for name in SETTINGS
        for value in values
    ]
    documents += [{"version": 2, key: value} for key in ("version", "recipe", "dataset") for value in values]
    links = [deflate(json.dumps(document).encode()) for document in [*documents, *values]]
    links += [
        link[:cut] + chr(rng.integers(1, 300)) + link[cut + 1 :] for cut in rng.integers(0, len(link), 200)
    ]
    opened = 0
    for text in links:
        with suppress(UserError):
            spec = Spec.from_link(text)
            opened += Spec.from_link(spec.to_link()) == spec
    assert 100 < opened < len(links)


PEAK = """
import pathlib, resource, sys
from components.data import read
from components.messages import UserError
try:
    print(read(pathlib.Path(sys.argv[1])).n_rows, "rows")
except UserError as error:
    print(error)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
"""
TABLE, BLANKS = b"a,b,c\n1.5,2,3\n2.5,1,7\n", 30_000_000
BOMBS = {
    "blank lines": (lambda: b"\n" * BLANKS, "empty"),
    "blank lines above": (lambda: b"\n" * BLANKS + TABLE, "blank lines"),
    "blank lines among": (lambda: TABLE + b"\r\n" * BLANKS + b"4,4,1\n", "3 rows"),
    "one line": (lambda: b"1," * 5_000_000, "one very long line"),
    "one line below": (lambda: TABLE * 9000 + b"1," * 5_000_000 + b"\n", "one very long line"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read as Linux reports it")
@pytest.mark.parametrize("bomb", BOMBS)
def test_a_small_file_stays_small(tmp_path, bomb):
    content, words = BOMBS[bomb]
    (path := tmp_path / "small.gz").write_bytes(gzip.compress(content(), 1))
    done = subprocess.run([sys.executable, "-c", PEAK, path], capture_output=True, text=True, check=True)
    outcome, megabytes = done.stdout.splitlines()
    assert words in outcome
    assert int(megabytes) < 1000
