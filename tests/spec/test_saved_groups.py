"""A saved group remembers who its cases are."""

import numpy as np
import pandas as pd

from components.data import from_frame
from components.spec import Spec

FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(6, 3)), list("abcdef"), list("xyz"))


def test_a_group_follows_its_cases_through_a_link_to_another_table():
    groups = {"first": [0, 1], "last": [5]}
    spec = Spec().replaced({"saved_groups": groups}).pinned(from_frame(FRAME))
    spec = Spec.from_link(spec.replaced({"saved_groups": groups | {"new": [2]}}).to_link())
    applied, notices = spec.applied_to(from_frame(FRAME[4::-1]))
    assert applied.recipe.saved_groups == {"first": (3, 4), "new": (2,)}
    assert "not in the group “last”" in notices[0].text
