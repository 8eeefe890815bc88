"""Tables as pandas, a spreadsheet library and R save them, read in Pyodide."""

import base64
import io
import json
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

VIEW = """
import json

def view(table=table_file()):
    return json.dumps({"names": table.names, "values": table.values.tolist(), "rows": table.row_names})
"""
MEASURES = ["height", "weight", "arm", "pulse"]


@pytest.fixture(scope="module")
def read(kernel):
    def send(data, **choices):
        sent = {"own": "file", "base64": base64.b64encode(data).decode(), **choices}
        reply = kernel.request("explore", setup=[], code=VIEW, values={"table": sent})
        assert "error" not in reply, reply["error"]
        items, report = reply["result"]["items"], reply["result"]["tables"]["table"]
        return report | (json.loads(items[0]["text"]) if items else {})

    return send


def people(seed=0, count=60, decimals=1):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(count, 1)) * [6, 6, 3, 1] + rng.normal(size=(count, 4)) * [4, 5, 2, 8]
    frame = pd.DataFrame(values + np.array([170, 68, 75, 70]), columns=MEASURES).round(decimals)
    # Every town has someone of each year, and beyond that the groups are of uneven sizes.
    cells = np.concatenate([np.arange(18), rng.integers(0, 18, count - 18)])
    towns = np.array(["Ayr", "Bude", "Cork", "Deal", "Ely", "Filey"])
    return frame.assign(town=towns[cells % 6], year=np.array([2007, 2008, 2011])[cells // 6])


def shares(values):
    values = np.asarray(values, dtype=float)
    variances = np.linalg.svd((values - values.mean(axis=0)) / values.std(axis=0), compute_uv=False) ** 2
    return variances / variances.sum()


def both(frame):
    return frame, frame.select_dtypes("number")


def with_rows(frame, *summaries):
    numbers = frame[MEASURES]
    return pd.concat([numbers, numbers.agg(list(summaries)).round(2).rename(str.upper)]), numbers


def with_margins(frame, **arguments):
    return frame.pivot_table(margins=True, **arguments), frame.pivot_table(**arguments)


def with_subtotals(frame):
    groups = [group for _, group in frame.drop(columns="year").groupby("town")]
    totals = [group[MEASURES].sum().to_frame().T.assign(town="Zwischensumme") for group in groups]
    parts = [part for pair in zip(groups, totals, strict=True) for part in pair]
    return pd.concat([*parts, frame[MEASURES].sum().to_frame().T], ignore_index=True), frame[MEASURES]


def total_sorted_to_the_top(frame):
    numbers = frame[MEASURES]
    whole = pd.concat([numbers, numbers.sum().to_frame("Yhteensä").T])
    return whole.sort_values("height", ascending=False), numbers


# Each gives what is saved, and the rows and columns in it that are data.
HANDLINGS = {
    "as it is": lambda f: both(f.drop(columns="year")),
    "filtered": lambda f: both(f[f.pulse > f.pulse.median()].drop(columns="year")),
    "sorted": lambda f: both(f.drop(columns="year").sort_values("weight")),
    "sampled": lambda f: both(f[MEASURES].sample(5, random_state=0)),
    "index reset": lambda f: (f[MEASURES].sort_values("arm").reset_index(), f[MEASURES]),
    "columns unnamed": lambda f: both(pd.DataFrame(f[MEASURES].to_numpy())),
    "transposed": lambda f: both(f[MEASURES].head(8).T),
    "correlations": lambda f: both(f[MEASURES].corr()),
    "grouped": lambda f: both(f.groupby("town")[MEASURES].mean()),
    "grouped by a number": lambda f: both(f.groupby(f.index % 7 * 5)[MEASURES].mean().rename_axis("dose")),
    "grouped with two levels": lambda f: both(f.groupby("town")[MEASURES[:2]].agg(["mean", "max"])),
    "pivoted": lambda f: both(f.pivot_table("height", "town", "year")),
    "pivoted with two levels": lambda f: both(f.pivot_table(MEASURES[:2], "town", "year")),
    "levels without an index name": lambda f: both(
        f[MEASURES].set_axis(pd.MultiIndex.from_product([[1, 2], [7, 8]], names=["site", "probe"]), axis=1)
    ),
    "margin of sums": lambda f: with_margins(f, values=MEASURES, index="town", aggfunc="sum"),
    "margin of means": lambda f: with_margins(f, values=MEASURES, index="town"),
    "margins of sums": lambda f: with_margins(f, values="arm", index="town", columns="year", aggfunc="sum"),
    "margins of means": lambda f: with_margins(f, values="arm", index="town", columns="year"),
    "margins with two levels": lambda f: with_margins(f, values=MEASURES[:2], index="town", columns="year"),
    "total": lambda f: with_rows(f, "sum"),
    "total on top": total_sorted_to_the_top,
    "mean and deviation": lambda f: with_rows(f, "mean", "std"),
    "range and median": lambda f: with_rows(f, "min", "median", "max"),
    "described": lambda f: (pd.concat([f[MEASURES], f[MEASURES].describe()]), f[MEASURES]),
    "subtotals": with_subtotals,
}
# Nothing in the numbers can settle these, so the reader may ask. This is the right answer.
ANSWERS = {"margin of means": "Yes, leave it out", "grouped by a number": "It names the rows"}


def as_workbook(frame):
    frame.to_excel(file := io.BytesIO())
    return file.getvalue()


WRITERS = {
    "CSV": lambda frame: frame.to_csv().encode(),
    "German CSV": lambda frame: frame.to_csv(sep=";", decimal=",", lineterminator="\r\n").encode("cp1252"),
    "Unicode text": lambda frame: frame.to_csv(sep="\t").encode("utf-16"),
    "workbook": as_workbook,
}


@pytest.mark.parametrize("handling", HANDLINGS)
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6), count=st.integers(30, 80), decimals=st.sampled_from([1, 2, 6]))
def test_what_pandas_saves_gives_numpys_shares(read, handling, seed, count, decimals):
    saved, data = HANDLINGS[handling](people(seed, count, decimals))
    for writer, write in WRITERS.items():
        found = read(write(saved))
        if "question" in found:
            assert handling in ANSWERS, (writer, found["question"])
            found = read(write(saved), **dict(found["question"]["answers"])[ANSWERS[handling]])
        assert np.shape(found.get("values")) == data.shape, (writer, found.get("problem"), found["notes"])
        assert_allclose(shares(found["values"]), shares(data), atol=1e-9)


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(1, 3), st.booleans(), st.booleans())
def test_a_sheet_laid_out_by_hand_gives_numpys_shares(read, seed, top, left, titled, totalled):
    # With three decimals, every one of these numbers would be a question if it were text.
    data = people(seed, 20, decimals=3)[MEASURES]
    rows = [[f"P{n}", pd.Timestamp(2024, 1, n + 1), *row] for n, row in enumerate(data.to_numpy().tolist())]
    rows = [["Who", "Seen", *MEASURES], *rows, *[[], ["Razem", None, *data.sum().round(1)]] * totalled]
    book = openpyxl.Workbook()
    book.active["A1"] = "Read me first"
    sheet = book.create_sheet("Data")
    if titled:
        sheet.cell(top, left, "Class 4b, spring")
        sheet.merge_cells(start_row=top, end_row=top, start_column=left, end_column=left + 5)
    for line, row in enumerate(rows, start=top + 1):
        for place, value in enumerate(row, start=left):
            sheet.cell(line, place, value).number_format = "General" if place != left + 1 else "dd.mm.yyyy"
    found = read(saved(book))
    assert (found["names"], found["rows"][:2], found["settings"]["start"]) == (
        MEASURES,
        ["P0", "P1"],
        top + 1,
    )
    assert_allclose(found["values"], data)


def test_an_opendocument_sheet_is_read(read):
    rows = [[1.849, 5], [2.5, 3], [4, 4]]
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="One">{body}</table:table>')
    assert read(file.getvalue())["values"] == rows


def test_another_sheet_can_be_chosen_even_from_one_that_holds_no_table(read):
    book = openpyxl.Workbook()
    for name, seed in (("North", 1), ("South", 2)):
        sheet = book.create_sheet(name)
        for row in [MEASURES, *people(seed)[MEASURES].to_numpy().tolist()]:
            sheet.append(row)
    assert "Read the sheet “North”, one of 3." in read(saved(book))["notes"]
    empty = read(saved(book), sheet="Sheet")
    assert (empty["problem"], len(empty["menus"]["sheet"])) == ("The sheet “Sheet” is empty.", 3)
    assert_allclose(read(saved(book), sheet="South")["values"], people(2)[MEASURES])


@pytest.mark.parametrize(
    "data",
    [as_workbook(people())[:2000], b"PK\3\4\0\0", b"\xd0\xcf\x11\xe0" + bytes(600), b"\x89PNG\r\n\x1a\n\0\0"],
    ids=["cut short", "a zip", "an old document", "a picture"],
)
def test_a_file_that_is_neither_text_nor_a_whole_workbook_is_refused(read, data):
    assert read(data)["problem"].startswith("This is not a table")


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";"])
@pytest.mark.parametrize("names", [range(1, 61), [f"Car {n}" for n in range(60)]], ids=["numbers", "words"])
def test_rs_write_table_has_no_name_for_its_index(read, separator, names):
    data = people()[MEASURES]
    rows = [[f'"{name}"', *map(str, row)] for name, row in zip(names, data.to_numpy().tolist(), strict=True)]
    found = read("\n".join(map(separator.join, [[f'"{name}"' for name in MEASURES], *rows])).encode())
    assert (found["names"], found["rows"]) == (MEASURES, list(map(str, names)))
    assert_allclose(found["values"], data)


@pytest.mark.parametrize(
    ("encoding", "language", "names"),
    [
        ("cp1252", "en-GB", "Temp (°C),µg/l,cost £,m²"),
        ("cp1252", "en", "Größe,espèce,Año,højde"),
        ("cp1252", "fr", "prix (€),âge,durée,città"),
        ("cp1251", "en", "Рост,Вес,Возраст,Пульс"),
        ("cp1253", "en", "Ύψος,Βάρος,Ηλικία,Σφυγμός"),
        ("cp932", "en", "名前,国語,数学,英語"),
        ("gbk", "en", "身高,体重,年龄,脉搏"),
        ("cp1250", "pl", "Wzrost,Długość,Szerokość,Tętno"),
        ("cp1254", "tr-TR", "Ağırlık,Yaş,Boy,Nabız"),
        ("cp932", "ja", "身長,体重,年齢,脈拍"),
        ("cp949", "ko-KR", "키,몸무게,나이,맥박"),
        ("gbk", "zh-CN", "身高,体重,年龄,脉搏"),
        ("big5", "zh-TW", "身高,體重,年齡,脈搏"),
        *((encoding, "ja", "Größe,b,c,d") for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        ("utf-16-le", "en", "a,b,c,d"),
    ],
)
def test_text_keeps_its_letters_in_any_usual_encoding(read, encoding, language, names):
    data = people()[MEASURES]
    found = read(data.to_csv(index=False, header=names.split(",")).encode(encoding), language=language)
    assert found["names"] == names.split(",")
    assert_allclose(found["values"], data)


def test_letters_from_another_country_are_offered_as_they_would_read(read):
    names = ["Długość", "Wzrost", "Waga", "Tętno"]
    data = people()[MEASURES].to_csv(index=False, header=names).encode("cp1250")
    first = read(data, language="en")
    assert "Check them under Letters" in first["notes"][0]
    (encoding,) = [value for value, label in first["menus"]["encoding"] if label.startswith("Długość")]
    assert read(data, encoding=encoding)["names"] == names
