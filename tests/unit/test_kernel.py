"""The kernel, in the same Pyodide that students get."""

import base64

import numpy as np
import pytest

SETUP = ["import numpy as np\nX = np.array([[2.0, 0, 1], [3, 1, 7], [5, 1, 2], [7, 3, 3], [8, 5, 4]])"]


def run(kernel, code, setup=SETUP):
    reply = kernel.request("run", setup=setup, code=code)
    return "".join(text for _, text in reply["output"]), reply["result"]


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("X - X.mean(axis=1)", "The shapes (5, 3) and (5,) do not fit together"),
        ("X @ X", "the left side has 3 columns and the right side has 5 rows"),
        ("np.dot(X, X)", "the left side has 3 columns and the right side has 5 rows"),
        ("X.mean(axis=2)", "There is no axis 2: this array has 2 axes"),
        ("X[5]", "axis 0 ends at index 4"),
        ("X[0][0, 1]", "This array has 1 axis, and you gave 2 indices"),
        ("X.reshape(4, 4)", "must multiply to 15"),
        ("np.linalg.eigh(X)", "needs a square matrix"),
        ("if X == X: pass", "np.allclose"),
        ("X.shape()", "Round brackets call a function"),
        ("X ^ 2", "a power is written **"),
        ("X.meen()", "Did you mean: 'mean'?"),
        ("V", "Each run starts afresh, and has `X`."),
        ("norm(X)", "NumPy's is `np.linalg.norm`"),
        ("X / X.max", "has to be called"),
    ],
)
def test_a_common_slip_gets_a_plain_sentence(kernel, code, advice):
    assert advice in run(kernel, code)[1]["error"]["advice"]


def test_the_modules_that_start_up_goes_without_are_the_real_ones_afterwards(kernel):
    code = "import asyncio, gc, pyodide.webloop\n"
    code += "asyncio.Queue().empty(), pyodide.webloop.WebLoop.__name__, gc.isenabled()"
    assert run(kernel, code)[0] == "(True, 'WebLoop', True)\n"


def test_a_syntax_error_names_its_line(kernel):
    error = run(kernel, "a = 1\nprint(a")[1]["error"]
    assert (error["type"], error["frames"][-1]["line"]) == ("SyntaxError", 2)


def test_a_warning_is_shown_at_every_run_without_a_file_path(kernel):
    for _ in range(2):
        assert run(kernel, "y = X[:0].mean()")[0].startswith("RuntimeWarning: Mean of empty slice")


def test_setup_runs_once_and_each_run_gets_a_copy_that_its_functions_share(kernel):
    setup = ["import sys\nsys.runs = getattr(sys, 'runs', 0) + 1\nseen = []\ndef note(): seen.append(1)"]
    for _ in range(2):
        assert run(kernel, "note()\nsys.runs, seen", setup)[0] == "(1, [1])\n"


@pytest.mark.parametrize("seeding", ["rng = np.random.default_rng(3)", "np.random.seed(3); rng = np.random"])
def test_a_seeded_generator_gives_every_run_the_same_draws(kernel, seeding):
    assert len({run(kernel, "rng.random()", [*SETUP, seeding])[0] for _ in range(2)}) == 1


def test_a_run_reports_the_arrays_that_it_made(kernel):
    arrays = run(kernel, "m = X.mean(0)\nbig = np.ones((2, 100, 70))\nodd = np.array([np.nan, 1j])\nk = 3")[
        1
    ]["arrays"]
    assert [(each["name"], each["shape"]) for each in arrays] == [
        ("m", [3]),
        ("big", [2, 100, 70]),
        ("odd", [2]),
    ]
    first, big = (np.frombuffer(base64.b64decode(each["values"])) for each in arrays[:2])
    assert first.tolist() == [5, 2, 3.4] and big.size == 64 * 64
    assert arrays[2]["values"] == ["nan+0j", "0+1j"]


def test_a_whole_number_that_a_float_would_round_keeps_its_digits(kernel):
    assert run(kernel, "n = np.array([2**53 + 1])")[1]["arrays"][0]["values"] == ["9007199254740993"]


def test_docstrings_survive_compilation(kernel):
    assert "Singular Value Decomposition" in run(kernel, "help(np.linalg.svd)")[0]


IMPORT_EVERYTHING = """
import importlib, json, warnings
warnings.simplefilter("ignore")
names = [name for pack, names in json.load(open("/lib/packs.json")).items() for name in names.split()
         if not pack.startswith("plotly") and not name.endswith(("__main__", "antigravity"))]
lost = []
for name in names:
    try:
        importlib.import_module(name)
    except ModuleNotFoundError as error:
        lost += [name] if error.name in names else []
    except ImportError as error:
        lost += [name] if "unknown location" in str(error) else []
    except Exception:
        pass
exec("from numpy import *")
assert char.str_len(["ab"]).dtype == strings.str_len(["ab"]).dtype == int64
print("tried", len(names) > 450, "lost", lost)
"""


def test_no_module_of_numpy_or_the_standard_library_is_lost_between_packs(assets, kernel):
    """Some fail in stock Pyodide too, for want of a terminal or an operating system, and are not counted."""
    kernel.close()
    assert run(kernel, IMPORT_EVERYTHING)[0].splitlines()[-1] == "tried True lost []"
    kernel.close()


@pytest.mark.parametrize(
    ("code", "spec", "tex", "expected"),
    [
        ("X.mean(0)", None, False, "(5, 2, 3.4)"),
        ("-1 / 3", None, False, "−0.3333"),
        ("6.626e-34", None, False, "6.626e-34"),
        ("np.array([1, -1e-17])", None, False, "(1, 0)"),
        ("np.array([0, 4, 7, np.inf])", None, False, "(0, 4, 7, inf)"),
        ("np.array([np.nan, 4, 3e-16])", None, False, "(nan, 4, 0)"),
        ("np.array([2e30, 1.5e11])", None, False, "(2e+30, 150000000000)"),
        ("np.array([1e16, 3])", None, False, "(1e+16, 3)"),
        ("np.array([3e8, 6.626e-34])", None, False, "(300000000, 6.626e-34)"),
        ("1e-4 ** np.arange(5)", None, False, "(1, 0.0001, 1e-08, 1e-12, 1e-16)"),
        ("(X - X.mean(0)).T @ np.ones(5) + [1, 0, 0]", None, False, "(1, 0, 0)"),
        ("np.diag([-np.inf, 2])", None, True, r"\begin{bmatrix*}[r] -inf & 0 \\ 0 & 2 \end{bmatrix*}"),
        ("np.fft.fft([1, 2, 6])[1]", None, False, "−3+3.4641j"),
        ("-0.001", ".1f", False, "0.0"),
        ("X.shape", None, False, "(5, 3)"),
        ("0.96778", ".1%", True, r"96.8\%"),
        ("7e-18", ".0e", True, r"7 \times 10^{-18}"),
        ("X[:2, :2]", None, True, r"\begin{bmatrix*}[r] 2 & 0 \\ 3 & 1 \end{bmatrix*}"),
    ],
)
def test_values_are_written_as_a_reader_would(kernel, code, spec, tex, expected):
    assert kernel.request("text", setup=SETUP, code=code, spec=spec, tex=tex)["result"] == expected
