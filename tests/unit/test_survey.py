"""The angle that a projection calls the best comes from the variance, whatever `best_degrees` says."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

CODE = """
import numpy as np

datasets = {{"Cloud": {points}}}

def project(points, degrees):
    scores = (points - points.mean(axis=0)) @ [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]
    return {{"scores": scores, "variance": scores.var(ddof=1), "total": points.var(axis=0, ddof=1).sum()}}

def best_degrees(points):
    return {claim}
"""
COORDINATES = st.integers(-50, 50)


@settings(max_examples=40)
@given(
    cloud=st.lists(st.tuples(COORDINATES, COORDINATES), min_size=2, max_size=8),
    unit=st.sampled_from([1e-8, 1.0, 1e8]),
    error=st.sampled_from([0, 1, 45, 90]),
)
def test_the_peak_is_the_top_eigenvector_and_a_right_claim_stands(kernel, cloud, unit, error):
    points = unit * np.array(cloud)
    (small, large), vectors = np.linalg.eigh(np.cov(points.T))
    assume(small < 0.99 * large)
    truth = float(np.degrees(np.arctan2(*vectors[::-1, -1])))
    code = CODE.format(points=points.tolist(), claim=truth + error)
    survey = kernel.request("open_projection", setup=[], code=code)["result"][0]["frame"]["survey"]
    assert (survey["peak"] - truth + 90) % 180 == pytest.approx(90, abs=0.01)
    assert (survey["peak"] == survey["best"]) == (error == 0)
