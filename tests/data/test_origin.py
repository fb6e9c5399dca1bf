import numpy as np

from components.data import Reading, Table, from_frame

CSV = "name,a,b\nx,1.5,2\ny,2.5,7\nz,4.5,3\n"


def test_a_file_has_one_origin_however_it_is_read(load, tmp_path):
    table = load(CSV).table
    assert table.origin == load(CSV, encoding="cp1252", missing_marks=("7",)).table.origin
    assert table.origin != load(CSV.replace("y", "w")).table.origin
    table.save(tmp_path)
    assert Table.load(tmp_path).origin == table.origin


def test_so_has_an_array():
    values = np.array([[1.5, 2], [2.5, 7], [4.5, 3]])
    assert from_frame(values).origin == from_frame(values, Reading(missing_marks=("7",))).origin
    assert from_frame(values).origin != from_frame(values[::-1]).origin
