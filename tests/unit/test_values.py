"""Values that are not plain numbers, as a lesson shows them and as code is graded on them."""

import numpy as np
import pytest

from slatework.kernel import compare
from support.courses import write_course
from support.proved import ProvedCourse


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("np.datetime64('2024-03')", "2024-03"),
        ("np.array(['2024-03-01T12:00'], 'datetime64[ns]')", "(2024-03-01T12:00:00.000000000)"),
        (
            "np.timedelta64(3, 'M'), np.datetime64('2024-03-01') - np.datetime64('2024-01-15')",
            "(3 months, 46 days)",
        ),
        ("np.array(['COVID-19']), -1.5, -1e-7, 1 - 2j", "((COVID-19), −1.5, −1e-07, 1−2j)"),
        ("np.ma.masked_equal([2.5, -999, -4], -999)", "(2.5, --, −4)"),
    ],
)
def test_dates_durations_names_and_masks_are_shown_as_they_are(kernel, code, shown):
    reply = kernel.request("text", setup=["import numpy as np"], code=code, spec=None, tex=False)
    assert reply["result"] == shown


def test_a_mask_is_part_of_an_answer_and_records_may_hold_nan():
    raw = np.array([2.0, -999, 4])
    clean = np.ma.masked_equal(raw, -999)
    assert compare.same(np.ma.masked_equal([2, 0, 4], 0), clean)
    assert not compare.same(raw, clean) and not compare.same(np.ma.masked_greater(raw, 0), clean)
    records = [np.rec.fromarrays([[np.nan, last]], names="a") for last in (1, 1, 2)]
    assert compare.same(records[0], records[1]) and not compare.same(records[0], records[2])


def test_archives_matrices_chemistry_and_a_negative_base_build_rightly(tmp_path, assets):
    (tmp_path / "data").mkdir()
    np.savez(tmp_path / "data/t.npz", a=[3])
    setup = "```python setup\nimport numpy as np\nz = np.load('data/t.npz')\n```\n"
    maths = r"$\val{-int(z['a'][0])}^2$, $\val{3}^2$, $\val{np.matrix([[1, 2]])}$ and $\ce{H2O}$"
    course = ProvedCourse(write_course(tmp_path, {"a.md": f"{setup}## S\n{maths}"}), assets)
    course.kernel.close()
    assert course.faults == []
    negative, positive, matrix, _ = course.results.tex.values()
    assert (negative, positive) == ("{(-3)}^2", "{3}^2") and "1 & 2" in matrix
