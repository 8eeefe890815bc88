"""Figures and sliders on their way to the page."""

import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slatework.kernel.controls import slider
from support.courses import ROOT

SETUP = [
    "import numpy as np, plotly.graph_objects as go",
    "values = np.linalg.eig(np.diag([3.0, 1]))[0] + 1e-17j",
]


def figure(kernel, code):
    return kernel.request("figure", setup=SETUP, code=code)


def test_plotly_js_is_the_version_that_plotly_py_writes_for(kernel):
    code = "import plotly.offline\nplotly.offline.get_plotlyjs_version()"
    wanted = kernel.request("text", setup=[], code=code, spec=None, tex=False)["result"]
    packages = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    assert {version for name, version in packages.items() if "plotly" in name} == {wanted}


@pytest.mark.parametrize(
    "code",
    [
        "go.Figure(go.Bar(y=values))",
        "go.Figure(go.Bar(y=list(values)))",
        "go.Figure(go.Heatmap(z=[values, values]))",
        "go.Figure(go.Scatter(y=[1, 2], marker={'color': values}))",
        "go.Figure(go.Scatter3d(x=values, y=values, z=values))",
        "go.Figure(go.Bar(y=[1])).add_hline(y=values[0]).update_xaxes(range=[0, values[0]])",
        "go.Figure(go.Bar(y=[1]), frames=[go.Frame(data=[go.Bar(y=values)])])",
    ],
)
def test_complex_values_with_no_imaginary_part_are_drawn(kernel, code):
    real = figure(kernel, "values = [3, 1]\n" + code)["result"]
    assert figure(kernel, code)["result"] == real


@pytest.mark.parametrize("y", ["values + 1j", "[1, 2j]"])
def test_other_complex_values_get_one_plain_sentence(kernel, y):
    message = figure(kernel, f"go.Figure(go.Bar(y={y}))")["error"]["message"]
    assert message.startswith("a figure cannot draw the complex numbers in `y`")


def test_a_frame_with_a_trace_that_cannot_be_drawn_is_refused(kernel):
    code = "go.Figure(go.Bar(y=[1]), frames=[go.Frame(data=[go.Sankey()])])"
    assert "bar and sankey cannot be drawn" in figure(kernel, code)["error"]["message"]


decimals = st.builds(lambda n, power: n / 10**power, st.integers(-9999, 9999), st.integers(0, 4))


@given(st.lists(decimals, min_size=3, max_size=3, unique=True), st.none() | decimals.filter(lambda n: n > 0))
def test_a_sliders_first_value_is_one_of_its_stops(numbers, step):
    low, value, high = sorted(numbers)
    spec = slider(low, high, value, step).spec
    first, last, stride = (Decimal(repr(spec[name])) for name in ("min", "max", "step"))
    assert first <= Decimal(repr(value)) <= last and (Decimal(repr(value)) - first) % stride == 0
    assert (first <= Decimal(repr(low)) and last >= Decimal(repr(high))) or step
    assert abs(spec["min"] - low) < spec["step"] > abs(spec["max"] - high)


def test_a_slider_is_whole_only_if_all_its_numbers_are():
    assert repr(slider(0, 1, 0.0).argument(0.5)) == "0.5"
    assert repr(slider(0, 10, 3, 2).argument(5)) == "5" and slider(0, 10, 3, 2).spec["min"] == 1


def test_a_logarithmic_slider_stops_at_round_numbers_or_by_its_factor():
    stops = slider(1e-4, 2, 0.123, log=True).spec["stops"]
    assert {1e-4, 1e-3, 0.01, 0.1, 0.123, 1, 2} < set(stops) and 60 <= len(stops) <= 120
    assert slider(1, 100, 8, 2, log=True).spec["stops"] == [1, 2, 4, 8, 16, 32, 64]
    assert slider(1e-3, 10, 0.1, 10, log=True).spec["stops"] == [0.001, 0.01, 0.1, 1, 10]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ((0, float("inf")), "finite ends"),
        ((0, 1, None, None, "", True), "low above 0"),
        ((1, 9, None, 0.5, "", True), "a factor above 1"),
        ((1, 1e9, None, 1.0001, "", True), "a larger step"),
    ],
)
def test_an_impossible_slider_says_why(arguments, problem):
    with pytest.raises(ValueError, match=problem):
        slider(*arguments)
