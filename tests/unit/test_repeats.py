"""The build proves that lesson code repeats by running it again."""

import time

import pytest

from slatework.engine.headless import Headless
from support.courses import write_course

MODULES = {
    "noisy": "DATA = np.random.default_rng().normal(size=3)\ndef mean(): return DATA.mean()",
    "helpers": """
def sample(): return np.random.default_rng().normal()
def die(): return np.random.randint(1, 7)
def fixed(): return np.random.default_rng(4).normal()
""",
    "dice": "rng = np.random.default_rng()\ndef roll(): return rng.integers(2)",
    "stream": "rng = np.random.default_rng(1)\ndef bit(): return rng.integers(2)",
}
NUMPY = "import numpy as np, plotly.graph_objects as go, datetime, functools, time, uuid"


@pytest.fixture(scope="module")
def ask(assets, tmp_path_factory):
    files = {f"python/{name}.py": f"import numpy as np\n{code}" for name, code in MODULES.items()}
    folder = write_course(tmp_path_factory.mktemp("course"), files)
    kernel = Headless(assets)
    kernel.use({name: folder / name for name in files}, "")

    def ask(op, setup="", **arguments):
        kernel.request("forget_course_modules")
        if op == "text":
            arguments |= {"spec": None, "tex": False}
        reply = kernel.request(op, setup=[NUMPY, setup], **arguments)
        return reply.get("result") if "error" not in reply else "{message}; {advice}".format(**reply["error"])

    yield ask
    kernel.close()


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        ("import helpers", "helpers.sample()"),
        ("from helpers import die", "die()"),
        ("", "import noisy\nnoisy.mean()"),
        ("import dice", "dice.roll()"),
        ("from stream import bit", "bit()"),
        ("def draw(): return np.random.rand() < 0.5", "draw()"),
        ("from numpy.random import RandomState", "RandomState().randint(2)"),
        ("from random import choice", "choice('ab')"),
        ("from random import Random", "Random().randrange(2)"),
        ("@functools.cache\ndef kept(): return np.random.rand()", "kept()"),
        ("def tick(count=[]):\n    count.append(1)\n    return len(count)", "tick()"),
        ("# no need to seed(0)\nfrom numpy.random import rand", "rand()"),
        ("", "np.random.RandomState(1).randint(2) + np.random.default_rng().integers(2)"),
        ("", "uuid.uuid4().hex[0]"),
        ("", "datetime.date.today().year"),
        ("", "str(np.datetime64('today'))"),
        ("from numpy.random import default_rng as make", "make(int(time.time())).integers(2)"),
    ],
)
def test_a_value_that_chance_decides_is_a_fault(ask, setup, code):
    assert "a different value each time; seed" in ask("text", setup, code=code)


@pytest.mark.parametrize(
    ("setup", "code", "shown"),
    [
        ("import helpers", "helpers.fixed()", "−0.6518"),
        ("rng = np.random.default_rng(1)\ndef bit(): return rng.integers(9)", "bit()", "4"),
        ("from numpy.random import seed as start\nstart (3)", "np.random.randint(100)", "24"),
        ("import random\nrandom.seed(3)", "random.randrange(100)", "30"),
        ("", "np.random.RandomState(3).randint(100)", "24"),
        ("", "np.random.seed(3)\nnp.random.randint(100)", "24"),
        ("", "import stream\nstream.bit()", "0"),
        ("", "np.random.rand(4, 2).shape", "(4, 2)"),
    ],
)
def test_a_value_that_repeats_passes_however_it_is_written(ask, setup, code, shown):
    assert ask("text", setup, code=code) == shown


@pytest.mark.parametrize(
    ("setup", "name"),
    [
        ("import noisy", "noisy"),
        ("from noisy import mean", "mean"),
        ("from noisy import DATA", "DATA"),
        ("old = np.random.RandomState()", "old"),
        ("import random\nmine = random.Random()", "mine"),
        ("coin = np.random.randint(2)", "coin"),
        ("class Box: pass\nbox = Box()\nbox.inside = np.random.rand()", "box"),
        ("class Box:\n    inside = np.random.rand()", "Box"),
        ("f = (lambda x: lambda: x)(np.random.rand())", "f"),
        ("def f(x=np.random.rand()): return x", "f"),
        ("figure = go.Figure(go.Bar(y=np.random.rand(2)))", "figure"),
        ("today = datetime.date.today()", "today"),
        ("np.random.seed(int(time.time()))", "numpy.random"),
    ],
)
def test_setup_that_chance_decides_is_a_fault(ask, setup, name):
    assert f"setup gives `{name}` a different value each time" in ask("prove_setup", setup)


def test_setup_may_hold_anything_that_repeats(ask):
    setup = """
import collections, dataclasses, dice, enum, fractions, io, pathlib, re
from helpers import fixed
from numpy.random import rand
rand()
@dataclasses.dataclass
class Row:
    size: float = np.nan
Colour, Pair = enum.Enum("Colour", "red blue"), collections.namedtuple("Pair", "a b")
things = [Row(), Colour.red, Pair(1, 2), fractions.Fraction(1, 3), re.compile("a"), pathlib.Path("a")]
things += [object(), things]
things += [ np.array([None, "a"]), np.ma.masked_less([1, 2], 2), np.poly1d([1, 2]), np.vectorize(abs)]
others = np.random.RandomState(1), np.random.default_rng(1), {"a", "b"}, (n for n in [1]), np.sin, len, int
figure, file = go.Figure(go.Bar(y=[1, 2])), open("/lib/packs.json")
records = np.array([(1, 2.5)], np.dtype("i1,f8", align=True)), np.longdouble(1) / 3, np.arange(3).sum
"""
    assert ask("prove_setup", setup) is None


@pytest.mark.parametrize(
    ("op", "arguments"),
    [
        ("number", {"code": "helpers.die()", "tolerance": None}),
        ("figure", {"code": "go.Figure(go.Bar(y=[helpers.sample()])).show()"}),
        (
            "prove_assumption",
            {
                "code": f"import time\nassert time.time() < {time.time() + 10**6}",
                "earlier": [],
                "raises": False,
            },
        ),
        ("prove_explore", {"code": "def view(n=slider(1, 5)): return helpers.die()"}),
        ("prove_explore", {"code": "x = helpers.sample()\ndef view(n=slider(1, 5)): return x"}),
        (
            "prove_projection",
            {
                "code": "datasets = {'a': [[0, 0], [1, helpers.sample()]]}\nbest_degrees = lambda points: 0\n"
                "project = lambda points, degrees: {'scores': points[:, 0], 'variance': 1, 'total': 2}"
            },
        ),
    ],
)
def test_every_kind_of_result_is_run_again(ask, op, arguments):
    assert "seed the randomness" in ask(op, "import helpers", **arguments)


@pytest.mark.parametrize(
    ("check", "passes"),
    [("assert f(helpers.die()) > 6", False), ("x = helpers.die()\nexpect(f(x), 2 * x)", True)],
)
def test_a_check_may_draw_its_data_only_if_its_verdict_holds(ask, check, passes):
    task = {"solution": "def f(x): return 2 * x", "check": check, "inputs": [], "mistakes": []}
    found = ask("prove_exercise", "import helpers", earlier=[], task=task, starter="def f(x): return 0")
    assert found is None if passes else "seed the randomness" in found


def test_a_cell_draws_afresh_unless_its_own_setup_seeds(kernel):
    def draw(setup):
        return kernel.request("run", setup=[setup], code="import numpy as np\nnp.random.rand()")["output"][0][
            1
        ]

    seeding, silent = "import numpy as np\nnp.random.seed(1)", "# no seed(1) here"
    draws = [draw(setup) for setup in (seeding, silent, seeding, silent)]
    assert draws[0] == draws[2] and len(set(draws)) == 3


def test_a_set_has_the_same_order_in_every_interpreter(ask, kernel):
    code = "list(set('the quick brown fox jumps over a lazy dog'.split()))"
    assert (
        ask("text", code=code) == kernel.request("text", setup=[], code=code, spec=None, tex=False)["result"]
    )


@pytest.mark.parametrize("make", ["default_rng(1)", "RandomState(1)"])
def test_a_figure_that_meets_no_chance_is_drawn_once(ask, make):
    code = f"go.drawn += 1\ngo.Figure(go.Bar(y=np.random.{make}.random(2)))"
    ask("figure", code=f"go.drawn = 0\n{code}")  # importing may ask for random bytes
    before = int(ask("text", code="go.drawn"))
    ask("figure", code=code)
    assert int(ask("text", code="go.drawn")) == before + 1
