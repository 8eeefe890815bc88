"""Which rows and columns of a table count as data, what is asked about, and how the student overrules it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slatework.kernel.tables.control import choose

RNG = np.random.default_rng(0)
DATA = (RNG.normal(size=(30, 1)) * 5 + RNG.normal(size=(30, 3)) * 4 + [170, 68, 75]).round(1)
ROWS = DATA.tolist()
NAMED = [[f"P{n}", *row] for n, row in enumerate(ROWS)]
TOTAL, MEAN, SD = (each.round(1).tolist() for each in (DATA.sum(0), DATA.mean(0), DATA.std(0, ddof=1)))


def text_of(*rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows)


def people(*last_rows):
    return text_of(["name", *"abc"], *NAMED, *last_rows)


def read(text, **choices):
    return choose({}, {"own": "file", "text": text, **choices})


ORDINARY = {
    "an index with gaps": text_of(["", *"abc"], *([3 * n, *row] for n, row in enumerate(ROWS))),
    "a shuffled count": text_of(["Proband", *"abc"], *([7 * n % 30, *row] for n, row in enumerate(ROWS))),
    "an index moved to the end": text_of([*"abc", ""], *([*row, 3 * n] for n, row in enumerate(ROWS))),
    "units under an index": text_of(["", *"abc"], ["-", "cm", "kg", "cm"], *NAMED),
    "a total beside an id": text_of(
        ["ID", "name", *"abc"], *([n, *row] for n, row in enumerate(NAMED)), ["", "Total", *TOTAL]
    ),
    "a total in any language": people(["合計", *TOTAL]),
    "a total with no name": text_of("abc", *ROWS, TOTAL),
    "a total first": text_of(["name", *"abc"], ["World", *TOTAL], *NAMED),
    "sums and means on one row": people(["Klasse", TOTAL[0], *MEAN[1:]]),
    "a mean and a deviation": people([""] * 4, ["Mittel", *MEAN], ["s", *SD]),
    "years as names": text_of(["Country", 1990, 2000, 2019], *NAMED),
    "years alone as names": text_of([2019, 2010, 2005], *ROWS),
    "a rating called Average": text_of(
        ["Rating", *"abc"], *(["Average" if n == 28 else "Good", *row] for n, row in enumerate(ROWS))
    ),
}


@pytest.mark.parametrize("case", ORDINARY)
def test_the_data_is_found_with_no_question(case):
    table, report = read(ORDINARY[case])
    assert table, report
    assert table.values.tolist() == ROWS


def test_wavelengths_are_the_names_of_their_columns():
    names = [400.5, 401.75, 403.1, 404.5, 405.8, 407.25]
    assert read(text_of(names, *(row * 2 for row in ROWS)))[0].names == list(map(str, names))


def test_the_index_of_a_few_rows_names_them():
    table, _ = read(",a,b\n0,1.0,2.1\n1,2.0,3.9\n2,3.5,6.2\n")
    assert (table.names, table.row_names) == (["a", "b"], ["0", "1", "2"])


PRICES = "Monat;Diesel;Super\n01.2023;1,849;1,759\n02.2023;1,759;1,769\n03.2023;1,729;1,779\n"
SUMS = [[*row, round(sum(row), 1)] for row in ROWS]
CODES = [[n * 37 % 101 if n % 3 else f"A/{n}", *row] for n, row in enumerate(ROWS)]
RISING = [[n * n, *row] for n, row in enumerate(ROWS)]
# The file, some words of its question, and the values after each of the two answers.
QUESTIONS = {
    "thousands or decimals": (
        PRICES,
        "What does 1,849 mean in “Diesel”?",
        [[1849, 1759], [1759, 1769], [1729, 1779]],
        [[1.849, 1.759], [1.759, 1.769], [1.729, 1.779]],
    ),
    "salaries": (
        'a,pay\n5,"24,625"\n3,"49,935"\n4,900\n',
        "24,625",
        [[5, 24625], [3, 49935], [4, 900]],
        [[5, 24.625], [3, 49.935], [4, 900]],
    ),
    "pasted points": (
        "x\ty\n1.250\t0\n2.500\t1\n3.125\t4\n",
        "1.250",
        [[1.25, 0], [2.5, 1], [3.125, 4]],
        [[1250, 0], [2500, 1], [3125, 4]],
    ),
    "both marks in a column": (
        "x\ty\n1.5\t0\n2,5\t1\n3.000\t4\n",
        "3.000",
        [[1.5, 0], [2.5, 1], [3, 4]],
        [[1.5, 0], [2.5, 1], [3000, 4]],
    ),
    "a version beside prices": (
        "v;price\n1.2;1,849\n1.3;1,759\n2.1;1,729\n",
        "1,849",
        [[1.2, 1849], [1.3, 1759], [2.1, 1729]],
        [[1.2, 1.849], [1.3, 1.759], [2.1, 1.729]],
    ),
    "names or data": (text_of([1043, 877, 912], *ROWS), "Is line 1", [[1043, 877, 912], *ROWS], ROWS),
    "a weighted mean": (people(["All", 171, 66, 77]), "line 32, “All”", ROWS, [*ROWS, [171, 66, 77]]),
    "a total column": (text_of([*"abc", "z"], *SUMS), "“z” is the total", SUMS, ROWS),
    "a key": (text_of(["dose", *"abc"], *RISING), "Is “dose” (0, 1, 4…)", RISING, ROWS),
    "codes": (
        text_of(["ticket", *"abc"], *CODES),
        "“ticket” is not a number on 10 rows",
        [row for n, row in enumerate(CODES) if n % 3],
        ROWS,
    ),
    "a cell too many": (people(["Q", 160, 50, 60, 5]), "Line 32 has 5 cells", ROWS, [*ROWS, [160, 50, 60]]),
    "a second table": (
        people([], ["who", *"xyz"], ["Q", 160, 50, 60]),
        "Line 33",
        [*ROWS, [160, 50, 60]],
        ROWS,
    ),
}


@pytest.mark.parametrize("case", QUESTIONS)
def test_what_the_file_does_not_settle_is_a_question_and_each_answer_gives_its_result(case):
    text, words, *results = QUESTIONS[case]
    table, report = read(text)
    assert table is None
    assert words in report["question"]["text"]
    assert report["preview"]["rows"]
    for (_, change), expected in zip(report["question"]["answers"], results, strict=True):
        table, after = read(text, **change)
        assert "question" not in after
        assert table.values.tolist() == expected


def test_nothing_is_asked_about_a_column_that_is_not_analysed():
    assert read('a,b,pay\n5,1,"24,625"\n3,7,"49,935"\n4,2,900\n', ticks={"pay": False})[0].names == ["a", "b"]


def test_an_authors_sample_gives_a_result_beside_its_question(tmp_path):
    (tmp_path / "points.tsv").write_text(QUESTIONS["pasted points"][0])
    table, report = choose({"Points": str(tmp_path / "points.tsv")}, {})
    assert table.values[:, 0].tolist() == [1.25, 2.5, 3.125]
    assert "the first answer is taken" in report["question"]["text"]


SHAPES = {
    "measurements": lambda rng, n, d: (10 * rng.normal(size=(n, 1)) + 3 * rng.normal(size=(n, d))).round(1),
    "ratings": lambda rng, n, d: rng.integers(1, 6, (n, d)),
    "yes or no": lambda rng, n, d: rng.integers(0, 2, (n, d)),
    "skewed counts": lambda rng, n, d: rng.poisson(rng.lognormal(1, 1.5, (n, 1)), (n, d)),
}


@settings(max_examples=120)
@given(st.sampled_from(list(SHAPES)), st.integers(0, 10**6), st.integers(6, 60), st.integers(2, 12))
def test_a_row_of_data_is_never_taken_for_a_summary_unasked(shape, seed, count, width):
    values = SHAPES[shape](np.random.default_rng(seed), count, width)
    table, report = read(text_of([f"v{n}" for n in range(width)], *values.tolist()))
    assert len(table.values) == count if table else "question" in report or "columns" in report["problem"]


def test_an_answer_of_all_threes_is_not_the_mean_of_a_survey():
    answers = np.random.default_rng(0).integers(1, 6, (200, 30)).tolist()
    assert len(read(text_of([f"q{n}" for n in range(30)], *answers, [3] * 30))[0].values) == 201


def test_every_decision_can_be_overruled():
    text = text_of(["", *"abc"], *([3 * n, *row] for n, row in enumerate(ROWS)), ["", *TOTAL])
    assert read(text, rows={"2": False, "32": True})[0].values.tolist() == [*ROWS[1:], TOTAL]
    assert read(text, ticks={"Column 1": True, "b": False})[0].names == ["Column 1", "a", "c"]
    assert read(text, columns=["a"], ticks={"c": True})[0].names == ["a", "c"]
    assert read(text, start=5, end=9, header=False, ticks={"Column 1": False})[0].values.tolist() == ROWS[3:8]
    named = read(text, row_names="c")[0]
    assert (named.names, named.row_names[0]) == (["a", "b"], str(ROWS[0][2]))
    assert read("x;y\n1.250;0,5\n2.500;1\n3.125;4\n", mark=".")[0].values[0].tolist() == [1.25, 0.5]
    assert read("a,b;c\n1,5;2\n2,5;7\n4,1;3\n", separator=",")[1]["preview"]["columns"][1]["name"] == "b;c"


@pytest.mark.parametrize(
    "damaged", [{"rows": [1], "ticks": "a", "start": "2"}, {"rows": {"x": 1}, "columns": [[], "a", "b", "c"]}]
)
def test_damaged_choices_are_passed_over(damaged):
    assert read(people(), **damaged)[0].values.tolist() == ROWS


def test_the_view_gives_each_columns_role_and_each_row_that_is_left_out():
    rows = [[n, "xy"[n % 2], "2024-01-05", *row] for n, row in enumerate(ROWS)]
    rows[20][4] = "?"
    text = text_of(["Survey"], ["", "kind", "on", *"abc"], *rows, ["", "", "", TOTAL[0], "", TOTAL[2]])
    view = read(text)[1]["preview"]
    roles = ["Row names", "Label", "Left out: dates", "Analysed", "Analysed", "Analysed"]
    assert [column["role"] for column in view["columns"]] == roles
    assert [row.get("hidden") or (row["line"], row["why"]) for row in view["rows"]] == [
        (1, "above the table"),
        (3, ""),
        (4, ""),
        18,
        (23, "“b” is missing"),
        9,
        (33, "the total"),
    ]


def test_a_large_table_is_sent_a_window_at_a_time_and_every_cell_can_be_reached():
    values = np.random.default_rng(0).integers(0, 1000, (130, 70))
    text, cells = text_of([f"v{n}" for n in range(70)], *values.tolist()), {}
    for left, _ in read(text)[1]["preview"]["pages"]:
        line = 1
        while line:
            table, report = read(text, look=True, window={"line": line, "column": left})
            shown = [row for row in report["preview"]["rows"] if "cells" in row]
            assert table is None
            assert sum(len(row["cells"]) for row in shown) <= 1500
            for row in shown:
                cells.setdefault(row["line"], []).extend(map(int, row["cells"]))
            line = "hidden" in (last := report["preview"]["rows"][-1]) and last["line"]
    assert list(cells.values()) == values.tolist()
