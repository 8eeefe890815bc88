"""Reading a student's own table. The reader is plain Python and NumPy, so it runs here on the host."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slatework.kernel.tables import records
from slatework.kernel.tables.control import choose
from slatework.kernel.tables.numbers import looks_numeric, readings

NAMES = ["Größe", "mass, dry", "âge"]
VALUES = [[1.5, -20.25, 3], [2.125, 1250.5, 4], [0.75, 18, 9], [4, 0.5, 1]]
PLAIN = "a,b\n1,5\n2,3\n4,4\n"


def read(text, **choices):
    return choose({}, {"own": "file", "text": text, **choices})


def numbers(text, **choices):
    table, shown = read(text, **choices)
    assert table, shown["problem"]
    return table.values.tolist()


def notes(text, **choices):
    return " ".join(read(text, **choices)[1]["notes"])


def written(names, values, separator=",", mark=".", ending="\n", quoting=csv.QUOTE_MINIMAL):
    file = io.StringIO()
    cells = [[str(value).replace(".", mark) for value in row] for row in values]
    csv.writer(file, delimiter=separator, lineterminator=ending, quoting=quoting).writerows([names, *cells])
    return file.getvalue()


def column(*cells):
    return "x\ty\n" + "".join(f"{cell}\t{row * row}\n" for row, cell in enumerate(cells))


USUAL = written(NAMES, VALUES)
SPELLINGS = {
    "commas": USUAL,
    "semicolons": written(NAMES, VALUES, ";"),
    "tabs": written(NAMES, VALUES, "\t"),
    "bars": written(NAMES, VALUES, "|"),
    "spaces": written(NAMES, VALUES, " "),
    "spaces and decimal commas": written(NAMES, VALUES, " ", ","),
    "decimal commas": written(NAMES, VALUES, ";", ","),
    "quoted decimal commas": written(NAMES, VALUES, ",", ","),
    "full-width digits": USUAL.replace("1.5", "１．５"),
    "a byte-order mark": "\ufeff" + USUAL,
    "CRLF": written(NAMES, VALUES, ending="\r\n"),
    "CR": written(NAMES, VALUES, ending="\r"),
    "quotes everywhere": written(NAMES, VALUES, quoting=csv.QUOTE_ALL),
    "empty rows": written(NAMES, VALUES, ending="\n\n,,\n"),
    "no last newline": USUAL.strip(),
    "a separator after each row": written(NAMES, VALUES, ending=",\n"),
    "a title": "Survey\n\n" + USUAL,
    "a padded title": "Survey,,\n" + USUAL,
    "a title with a comma": "Survey of birds, spring\n" + USUAL,
    "settings above": "Version,2\nSite,North\n" + USUAL,
    "comments": "# by Ann, Bo, Cy\n" + USUAL + "# the end\n",
    "a total": USUAL + "Total,1248.75,17\n",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_table_reads_the_same_however_it_was_saved(spelling):
    table, _ = read(SPELLINGS[spelling])
    assert (table.names, table.values.tolist()) == (NAMES, VALUES)


@pytest.mark.parametrize(
    "title", ["Heights, class 4b", "Results, 2024", "Survey, spring\r\n\r\nNorth, south"]
)
def test_a_title_that_splits_into_as_many_cells_as_the_header_is_still_a_title(title):
    table, shown = read(f"{title}\n{PLAIN}")
    assert (table.names, table.values.tolist()) == (["a", "b"], numbers(PLAIN))
    assert "above the table" in shown["notes"][0]


@pytest.mark.parametrize(
    "text", ["name, a, b\nAnn,absent,absent\nBo,1,5\nCy,2,3\nDi,4,4", "a, b\n1, 5\n2, 3\n4, 4\na,b"]
)
def test_a_header_with_spaces_after_its_commas_is_not_a_title(text):
    table, _ = read(text)
    assert (table.names, table.values.tolist()) == (["a", "b"], numbers(PLAIN))


def test_a_full_width_percent_sign_is_not_dropped_in_silence():
    text = column("１０％", "２５％", "４０％")
    assert [row[0] for row in numbers(text)] == [10, 25, 40]
    assert "without its ％" in notes(text)


def test_two_controls_each_keep_their_own_text():
    for key, text in [("one#1", USUAL), ("one#2", PLAIN), ("two#1", USUAL)]:
        choose({}, {"own": key, "text": text})
    assert choose({}, {"own": "one#2"})[0].names == ["a", "b"]
    assert choose({}, {"own": "one#1"})[0] is None


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,250.5", "2,000", "3"], [1250.5, 2000, 3]),
        (["1.250,5", "2.000", "3"], [1250.5, 2000, 3]),
        (["1,234,567", "2,345,678", "3,000"], [1234567, 2345678, 3000]),
        (["1 250,5", "2\u202f000", "3'000"], [1250.5, 2000, 3000]),
        (["−1", "(2)", "3-"], [-1, -2, -3]),
        (["1e3", "+2.5E-1", ".5"], [1000, 0.25, 0.5]),
        (["£1.50", "-£2", "£3"], [1.5, -2, 3]),
        ([*["1.000"] * 300, "2,5"], [*[1000] * 300, 2.5]),
    ],
)
def test_numbers_are_read_by_the_convention_that_their_column_shows(cells, expected):
    assert [row[0] for row in numbers(column(*cells))] == expected


def test_a_column_that_shows_no_convention_follows_the_rest_of_the_table():
    assert numbers("a;b\n1.250;0,5\n2.500;1,5\n3.000;4\n") == [[1250, 0.5], [2500, 1.5], [3000, 4]]


def test_semicolons_in_the_text_of_every_row_do_not_become_the_separator():
    assert numbers("tags,a,b\np;q,1,5\np;r,2,3\nq;r,4,4\n") == numbers(PLAIN)


def test_each_row_knows_its_line_in_the_file_and_its_label():
    table, _ = read('Title\n\nkind,a,b\nx,1,5\n\n"y\nz",2,3\nx,,1\nx,4,4\n')
    assert (table.lines.tolist(), table.label_name, table.labels) == ([4, 6, 9], "kind", ["x", "y\nz", "x"])


@pytest.mark.parametrize(
    ("name", "cells", "why"),
    [
        ("who", ["Ann", "Bo", "Cy"], "text"),
        ("when", ["2024-03-01", "2024-03-02", "2024-04-01"], "dates"),
        ("when", ["01.03.2024", "02.03.2024", "01.04.2024"], "dates"),
        ("Start date", ["45352", "45353", "45383"], "looks like a date"),
        ("patient_id", ["17", "4", "90"], "looks like an id"),
        ("code", ["007", "012", "150"], "looks like an id"),
        ("Monat", ["01.2023", "02.2023", "03.2023"], "looks like a date"),
        ("day", ["20240301", "20240302", "20240401"], "looks like a date"),
        ("same", ["7", "7.0", "7"], "never varies"),
        ("nothing", ["", "NA", ""], "empty"),
        ("rare", ["", "", "?"], "empty"),
    ],
)
def test_a_column_that_is_left_out_is_named_with_the_reason(name, cells, why):
    text = "\n".join(f"{row},{cell}" for row, cell in zip(PLAIN.split(), [name, *cells], strict=True))
    assert numbers(text) == numbers(PLAIN)
    assert f"Left out “{name}”: {why}" in notes(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (PLAIN + "7,\n8,n/a\n", "lines 5 and 6: “b” is missing"),
        (PLAIN + "7,about 3\n", "line 5: “b” is not a number there, as in “about 3”"),
        (PLAIN + "7,inf\n", "line 5: “b” is not a number"),
        (PLAIN + "7,1_0\n", "line 5: “b” is not a number"),
        (PLAIN + "a,b\n", "line 5: the header again"),
        ("a,b,c\n1,5,2\n2,3,9\n4,4,3\nTotal,12,14\n", "line 5: the total"),
        (PLAIN + "Source: a survey\n", "line 5: a remark"),
        ("Title\n" + PLAIN, "line 1: above the table"),
        ("a,b,who\n1,5,x\n2,3\n4,4,y\n", "Too few cells on line 3"),
        ('a,b,who\n1,5,"\n9,9,"\n2,3,x\n4,4,y\n', "Quotation marks join line 2"),
        (column("5%", "7%", "9%"), "without its %"),
        ("x,y\n1.250,0\n2.500,1\n3.125,4\n", "Read 1.250 in “x” as 1.25."),
        ("x;y\n1.250;0,5\n2.500;1\n3.125;4\n", "Read 1.250 in “x” as 1250."),
        ("a,b\ncm,kg\n1,5\n2,3\n4,4\n", "line 2: “a” and “b” are not numbers there"),
        ("1,5\n2,3\n4,4\n", "first row is read as data"),
        ("2019,2020,2021\n1,5,2\n2,3,7\n4,4,1\n", "Line 1 is read as the names"),
    ],
)
def test_whatever_is_skipped_or_guessed_is_said(text, note):
    assert len(numbers(text)) == 3
    assert note in notes(text)


def test_a_column_that_is_constant_in_the_complete_rows_is_named_and_left_out():
    table, shown = read("a,b,c\n1,5,0.1\n2,3,0.1\n4,4,0.1\n,1,8\n")
    assert table.names == ["a", "b"]
    assert shown["summary"] == "Using 3 of 4 rows, and 2 columns."
    assert shown["notes"][0] == "Left out “c”: never varies in the complete rows."


@pytest.mark.parametrize(
    ("header", "names"),
    [("# of rooms,b", ["# of rooms", "b"]), ("a,a", ["a", "a (2)"]), ("<i>\t<b>", ["<i>", "<b>"])],
)
def test_odd_names_are_still_names(header, names):
    rows = PLAIN.removeprefix("a,b").replace(",", "\t" if "\t" in header else ",")
    assert read(header + rows)[0].names == names


def test_a_gap_in_the_first_row_does_not_make_it_a_header():
    assert "line 1: “Column 1” is missing" in notes("NA,1\n1,5\n2,3\n4,4\n")


def test_a_category_called_average_is_not_taken_for_a_total():
    rows = "".join(f"{kind},{row},{row * row}\n" for row, kind in enumerate(["Average", "Good"] * 4))
    assert len(numbers("rating,a,b\n" + rows)) == 8


def test_the_student_can_overrule_the_header_the_columns_and_the_label():
    text = "id,class,a,b\n7,0,1,5\n8,1,2,3\n9,0,4,4\n"
    assert read(text)[0].label_name == "class"
    assert read(text, label=None)[0].names == ["a", "b"]
    assert read(text, columns=["id", "a"])[0].names == ["id", "a"]
    assert "Left out “b”: not ticked" in notes(text, columns=["id", "a"])
    assert read("9,8\n1,5\n2,3\n4,4\n", header=True)[0].names == ["9", "8"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("a,b\n", "Too few rows of data: it has 0"),
        ("a,b\n1,2\n3,4\n", "Too few rows of data: it has 2"),
        ("a,b\n1,\n2,3\n,4\n5,6\n", "Too few complete rows: 2"),
        ("a,b\n1,x\n2,y\n3,z\n", "Too few columns of numbers: it has 1"),
        ("a,b\n1,5\n2,5\n4,5\n,6\n", "“b”: never varies in the complete rows"),
        ("Dear Ann\nHow are you?\nYours\n", "not a table"),
        ("a,\nb,\nc,\n", "not a table"),
        ('[{"a": 1, "b": 2}]', "not a table"),
        ("<!DOCTYPE html>\n<p>a,b</p>", "not a table"),
        ("PK\3\4\0\0", "not a table"),
        (PLAIN + '7,"8\n9,1\n', "Line 5 opens a quotation mark"),
        (PLAIN * 99 + "7,8,9\n" * 201, "Line 397 has 3 cells"),
        ("a,b\n1,5,2,5\n2,5,3,5\n4,1,0,5\n", "The header has 2 names"),
        (column("1e200", "2", "3"), "“x” is too extreme"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_its_cause(text, cause):
    table, shown = read(text)
    assert table is None
    assert cause in shown["problem"]


def grid(rows, columns):
    names = [f"c{place}" for place in range(columns)]
    return written(names, [[row * row] * columns for row in range(rows)])


def test_the_most_columns_are_read_and_one_more_is_refused():
    assert len(numbers(grid(3, 2000))[0]) == 2000
    assert "2,001 columns, and the limit is 2,000" in read(grid(3, 2001))[1]["problem"]


def test_the_most_cells_are_read_and_one_more_row_is_refused(monkeypatch):
    monkeypatch.setattr(records, "MAX_CELLS", 100)
    assert len(numbers(grid(50, 2))) == 50
    for text in (grid(51, 2), grid(500, 2)):
        assert "more than 100 cells" in read(text)[1]["problem"]


@st.composite
def tables(draw):
    width = draw(st.integers(2, 5))
    name = st.text('abéß中 ,;"', max_size=6).map(lambda text: " ".join(f"v{text}".split()))
    names = draw(st.lists(name, min_size=width, max_size=width, unique=True))
    row = st.lists(st.integers(-(10**9), 10**9).map(lambda n: n / 1000), min_size=width, max_size=width)
    # The first two rows make every column vary, show its decimal mark, and make none a summary of others.
    first = [[0.5 + 7 * place**2 for place in range(width)], [-1.25 - 9 * place**3 for place in range(width)]]
    return names, [*first, *draw(st.lists(row, min_size=1, max_size=6))]


@settings(max_examples=150)
@given(tables(), st.sampled_from(",;\t"), st.sampled_from(".,"), st.sampled_from(["\n", "\r\n", "\n\n"]))
def test_any_table_comes_back_as_it_was_written(table, separator, mark, ending):
    found, _ = read(written(*table, separator, mark, ending))
    assert (found.names, found.values.tolist()) == table


@settings(max_examples=100)
@given(st.lists(st.tuples(*[st.sampled_from(["1", "2.5", "-3", "40", "", "NA", "oops"])] * 2), max_size=5))
def test_every_row_is_used_or_named(rows):
    text = PLAIN + "9,8\n6,2\n7,7\n" + "".join(f"{a},{b}\n" for a, b in rows)
    table, shown = read(text)
    for line, row in enumerate(rows, start=8):
        assert line in table.lines or str(line) in " ".join(shown["notes"]) or row == ("", "")


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*'0123,,;\t\n\n\r".-e%( #x٣²', "NA", "Total", "1,5\n", "# "]), max_size=50))
def test_any_text_gives_a_table_that_can_be_standardised_or_a_message(pieces):
    table, shown = read("".join(pieces))
    assert shown["problem"] or shown["question"] if table is None else (table.values.std(axis=0) > 0).all()


@settings(max_examples=500)
@given(st.text("0123456789.,-+e %", max_size=8) | st.sampled_from(["9" * 99, "9" * 400, "1" * 400 + ",5"]))
def test_a_cell_looks_numeric_exactly_when_it_can_be_read(cell):
    assert looks_numeric(cell) == bool(readings(cell))
