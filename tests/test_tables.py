"""`read_table` on files as people save them."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit.datasets import TableWarning, read_table
from coursekit.tables import reading, spreadsheet

pytestmark = pytest.mark.filterwarnings("error")
HEADER = ["town", "area", "rooms", "price"]
ROWS = [
    ["Łódź", 1250.5, 3, 215000],
    ["Gdańsk", 80.25, "", 1105000],
    ["Łódź", -7.5, 2, 950],
    ["None", 1.234, 1, 12500],
]
X = [[0, 0, 1, 1250.5, 3, 0], [1, 0, 0, 80.25, 0, 1], [0, 0, 1, -7.5, 2, 0], [0, 1, 0, 1.234, 1, 0]]


def written(rows=ROWS, header=HEADER, sep=",", decimal=".", thousands="", **dialect):
    def cell(value):
        return value if isinstance(value, str) else f"{value:,}".translate({44: thousands, 46: decimal})

    text = io.StringIO()
    csv.writer(text, delimiter=sep, lineterminator="\n", **dialect).writerows(
        [header, *(map(cell, r) for r in rows)]
    )
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(text, target="price", saved_as="utf-8", **options):
        (tmp_path / "t.csv").write_bytes(text.encode(saved_as))
        return read_table(tmp_path / "t.csv", target, **options)

    return read


SAME = {
    "clean": written(),
    "semicolons and decimal commas": written(sep=";", decimal=","),
    "tabs": written(sep="\t"),
    "bars": written(sep="|"),
    "quoted decimal commas": written(decimal=","),
    "thousands": written(thousands=","),
    "points for thousands": written(sep=";", decimal=",", thousands="."),
    "spaces for thousands": written(sep=";", decimal=",", thousands="\N{NO-BREAK SPACE}"),
    "all quoted": written(quoting=csv.QUOTE_ALL),
    "a byte-order mark": "\ufeff" + written(),
    "CRLF": written().replace("\n", "\r\n"),
    "CR": written().replace("\n", "\r"),
    "blank rows": "\n" + written().replace("\n", "\n\n,,,\n   \n"),
    "a title": "Houses, price\n\n" + written(),
    "a padded title": "price;;;\n;;;\n" + written(sep=";"),
    "Excel's hint": "sep=;\n" + written(sep=";"),
    "spaces": written().replace(",", " , "),
    "capitals": written(header=["town", "area", "rooms", " PRICE "]),
    "a trailing separator": written().replace("\n", ",\n"),
    "a true minus": written().replace("-", "−"),
    "NA": written().replace(",,", ",NA,"),
}


@pytest.mark.parametrize("form", SAME)
def test_a_messy_file_reads_like_the_clean_one(read, form):
    table = read(SAME[form])
    assert table.x.tolist() == X and table.y[:, 0].tolist() == [row[-1] for row in ROWS]
    assert table.inputs == ("town: Gdańsk", "town: None", "town: Łódź", "area", "rooms", "rooms: (gap)")


MENDED = {
    "a legacy encoding": (written(), "cp1250", "encoding='cp1252'", {"encoding": "cp1250"}),
    "UTF-16": (written(sep="\t"), "utf-16", "'utf-16'", {"encoding": "utf-16"}),
    "a stray word": (
        written().replace(",,", ",unknown,"),
        "utf-8",
        r"row 3 has 'unknown'.*na_values",
        {"na_values": "unknown"},
    ),
    "a note below": (written() + "Source: a survey\n", "utf-8", "Row 6.*skipfooter=1", {"skipfooter": 1}),
    "a total": (written() + "Total,1,2,3\n", "utf-8", "total.*skipfooter=1", {"skipfooter": 1}),
    "no header": (written().partition("\n")[2], "utf-8", "names=", {"names": HEADER}),
    "a currency": (
        written().replace(",950", ",$950"),
        "utf-8",
        r"'\$950'.*converters=",
        {"converters": {"price": lambda c: c.strip("$")}},
    ),
    "letter case": (
        written().replace("Łódź,-", "ŁÓDŹ,-"),
        "utf-8",
        "letter case.*converters=",
        {"converters": {"town": str.title}},
    ),
}


@pytest.mark.parametrize("form", MENDED)
def test_the_message_names_the_option_that_mends_it(read, form):
    text, saved_as, message, options = MENDED[form]
    with pytest.raises(ValueError, match=message):
        read(text, saved_as=saved_as)
    table = read(text, saved_as=saved_as, **options)
    assert table.x.tolist() == X and table.y[:, 0].tolist() == [row[-1] for row in ROWS]


@pytest.mark.parametrize(("sep", "mark"), [(";", "."), (";", ","), (",", ","), ("\t", ".")])
def test_a_mark_that_could_mean_either_is_not_guessed_however_late_it_comes(read, sep, mark):
    text = written([[n % 7, n] for n in range(999, 0, -1)] + [[1, 1234]], ["a", "price"], sep, thousands=mark)
    with pytest.raises(ValueError, match="fraction or thousands"):
        read(text)
    assert read(text, thousands=mark).y[-1, 0] == 1234 and read(text, decimal=mark).y[-1, 0] == 1.234


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("a,price\n", "nothing to learn"),
        ("a,cost\n1,2\n", "no column 'price'.*'a', 'cost'"),
        ("a,a,price\n1,2,3\n", "More than one column is called 'a'"),
        ("a,price\n1,2\n3,4,5\n", "do not match"),
        ("a,price\nr1,1,2\nr2,3,4\n", "do not match"),
        ("price,a,b\n1,2,3\n4,5\n", "Row 3 .* has 2 cells"),
        ('a,price\n1,2\n"3,4\n5,6\n', "stray quote"),
        ("a,price\n1,2\na,price\n3,4\n", "row 3 has 'a'"),
        ('a,price\n1.5,2\n2.5,3\n"1,5",4\n', "row 4 has '1,5'"),
        ("a,price\n5%,2\n7%,3\n", "'5%'"),
        ("a,price\n5 kg,2\n7 kg,3\n", "'5 kg'"),
        ("a,price\n1.5,2\ninf,3\n", "infinite in row 3"),
        ("a,price\n1,2\ninf,3\n", "row 3 has 'inf'"),
        ("a,price\n1,2\n1,3\n", "No column is left"),
        ("a,price\n1,x\n2,x\n", "nothing to learn"),
        ("a,price\n" + "".join(f"{n % 3},name{n}\n" for n in range(30)), "really are classes"),
    ],
)
def test_bad_tables_are_refused(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_one_stray_among_many_numbers_is_found(read):
    with pytest.raises(ValueError, match="row 5002 has 'oops'"):
        read("a,price\n" + "".join(f"{n / 8},{n}\n" for n in range(5000)) + "oops,1\n")


def test_whatever_is_left_out_is_named():
    frame = pd.DataFrame({"Id": range(30), "name": [f"n{k}" for k in range(30)], "same": 1, "blank": np.nan})
    frame = frame.assign(year=range(1990, 2020), kind=["a", "b"] * 14 + ["c", None])
    with pytest.warns(TableWarning) as caught:
        table = read_table(frame, "kind")
    assert table.inputs == ("year",) and len(table) == 29 and table.classes == ("a", "b", "c")
    for words in (
        "1 row(s) with no 'kind'",
        "'Id' is an id",
        "'name' has 29",
        "'same' never",
        "'blank' is empty",
        "'c' has one row",
        "'year' counts",
    ):
        assert words in str(caught[0].message)
    assert read_table(frame[:28], "KIND", inputs=["id", "same"]).inputs == ("Id", "same")


def test_codes_can_be_categories_and_classes(read):
    text = "zip,price\n01234,1\n99,2\n01234,3\n"
    with pytest.warns(TableWarning, match="one row"):
        table = read(text, categories=["ZIP", "price"])
    assert table.inputs == ("zip: 01234", "zip: 99") and table.y.tolist() == np.eye(3).tolist()
    assert read("a,price\n1,1\n2,0\n3,1\n5,0\n").classes == ("0", "1")


def test_the_limits(read, monkeypatch):
    monkeypatch.setattr(reading, "MOST_NUMBERS", 20)
    with pytest.raises(ValueError, match="24 numbers; the limit is 20"):
        read(written())
    monkeypatch.setattr(spreadsheet, "MOST_BYTES", 20)
    with pytest.raises(ValueError, match="the limit is"):
        read(written())


STYLES = [(",", ".", ""), (",", ".", ","), (";", ",", "."), (";", ",", " "), ("\t", ",", ""), (";", ".", "'")]


@pytest.mark.filterwarnings("ignore::coursekit.datasets.TableWarning")
@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=6, unique=True),
    st.integers(0, 3),
    st.sampled_from(STYLES),
)
def test_numbers_are_read_rightly_or_not_at_all(tmp_path_factory, whole, places, style):
    values, path = [n / 10**places if places else n for n in whole], tmp_path_factory.getbasetemp() / "n.csv"
    path.write_text(written([[v, 10 + k] for k, v in enumerate(values)], ["a", "price"], *style))
    try:
        assert np.allclose(read_table(path, "price").x[:, 0], values, rtol=1e-14, atol=0)
    except ValueError as refusal:
        assert "fraction or thousands" in str(refusal)


@pytest.mark.parametrize(
    "foot", ["Grand Total,21,32", ",21,32", "Total,21,32\nAverage,4.2,6.4", "Razem:,1,1\nSource: a survey,,"]
)
def test_a_row_of_totals_is_refused_with_a_remedy_that_works(tmp_path, foot):
    (path := tmp_path / "t.csv").write_text(f"kind,x,y\na,1,2.5\nb,3,4.5\na,4,6\nb,6,9\na,7,10\n{foot}\n")
    rows = foot.count("\n") + 1
    with pytest.raises(ValueError, match=f"Row 7 is a total.*skipfooter={rows}"):
        read_table(path, "y")
    assert len(read_table(path, "y", skipfooter=rows)) == 5


def test_a_column_of_percentages_is_refused_with_a_remedy_that_works(tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n45.7%,1.5\n3%,2.5\n,4\n")
    with pytest.raises(ValueError, match="converters=") as refusal:
        read_table(path, "y")
    converters = eval(str(refusal.value).partition("converters=")[2].rstrip("."))
    assert read_table(path, "y", converters=converters).x[:, 0].tolist() == [45.7, 3, 0]


@pytest.mark.parametrize("cell", ['"5 inch', '"'])
def test_two_unclosed_quotes_lose_no_rows(read, cell):
    rows = [f"{cell if k in (20, 60) else 'ab'[k % 2]},{k % 7},{k * k}" for k in range(100)]
    with pytest.raises(ValueError, match="row 22 .* quoting=3"):
        read("\n".join(["kind,size,price", *rows]))
    assert len(read("\n".join(["kind,size,price", *rows]), quoting=3)) == 100


def test_a_text_of_several_lines_is_one_cell(read):
    assert len(read('note,size,price\n"two\nlines",1,5\nshort,2,7\n')) == 2


OPTIONS = [
    ("kind,price\nNA,1\nEU,2\nNA,4\n", {"keep_default_na": False}),
    ("kind,price\nNA,1\nEU,2\nnull,4\n", {"na_filter": False}),
    ("kind,price\nNone,1\nEU,2\nUS,4\n", {"keep_default_na": True}),
    ("kind,price\nNA,1\n-,2\nUS,4\n", {"keep_default_na": False, "na_values": ["-"]}),
    ("a,b,price\n0,0,1\n1,3,2\n2,4,4\n", {"na_values": {"a": [0]}}),
    ("a;price\n1.070;1,5\n1.140;2\n", {"sep": ";", "decimal": ",", "thousands": "."}),
    ("a,price\n1,2\n3,5\n4,9\nend\n", {"skipfooter": 1, "engine": "python"}),
    ("a,price\n1,2\n3,5\n4,9\n", {"nrows": 2}),
    ("a,b,price\n1,x,2\n3,y,5\n", {"usecols": ["a", "price"]}),
    ("a,price\n# note\n1,2\n3,5\n", {"comment": "#"}),
    ("title\na,price\n1,2\n3,5\n", {"skiprows": 1}),
    ("title,\na,price\n1,2\n3,5\n", {"header": 1}),
    ("1,2\n3,5\n", {"names": ["a", "price"]}),
    ("a,price\n'x,y',2\nz,5\n", {"quotechar": "'"}),
    ("a,price\n01,2\n02,5\n", {"dtype": {"a": str}}),
    ("a,price\n1k,2\n3k,5\n", {"converters": {"a": lambda cell: 1000 * int(cell[:-1])}}),
    ("a price\n1   2\n3 5\n", {"sep": r"\s+"}),
]


@pytest.mark.parametrize(("text", "options"), OPTIONS)
def test_an_option_does_what_pandas_says(read, text, options):
    ours, theirs = read(text, **options).frame, pd.read_csv(io.StringIO(text), **options)
    assert list(ours) == list(theirs)
    for name in ours:
        assert (
            ours[name].astype(object).fillna("?").tolist() == theirs[name].astype(object).fillna("?").tolist()
        )


@pytest.mark.parametrize(
    "levels",
    [
        ["1. Yes", "2. No"],
        ["25-29", "30-34", "<25"],
        ["1E2", "2E3"],
        ["1st", "2nd"],
        ["01.02.2020", "02.02.2020"],
    ],
)
def test_levels_with_digits_are_categories(read, levels):
    table = read("kind,price\n" + "".join(f"{levels[k % len(levels)]},{k * k}\n" for k in range(12)))
    assert table.inputs == tuple(f"kind: {level}" for level in levels)


@pytest.mark.parametrize("form", ["{}kg", "{} cm", "€{}", "{} km/h", "USD {}"])
def test_numbers_with_a_unit_are_not_taken_for_categories(read, form):
    with pytest.raises(ValueError, match="categories=.*converters="):
        read("a,price\n" + "".join(f"{form.format(70 + k % 3)},{k * k}\n" for k in range(12)))


def test_an_accent_is_one_letter_however_it_was_typed(read):
    assert read("a,price\ncaf\u00e9,1\ncafe\u0301,2\ntea,4\n").inputs == ("a: caf\u00e9", "a: tea")


def test_a_mistyped_target_is_shown_the_real_header(read):
    with pytest.raises(ValueError, match="seems to be: '', 'a', 'price'"):
        read(pd.DataFrame({"a": [1, 2], "price": [3, 5]}).to_csv(), target="prize")


def test_another_columns_points_do_not_decide(read):
    with pytest.raises(ValueError, match="fraction or thousands"):
        read("version;a;price\n2.1;1.070;1\n2.2;1.140;3\n", ignore=["version"])


def test_a_workbook_reads_like_the_clean_file(tmp_path):
    rows = [["Houses", "", "", ""], [""] * 4, HEADER, *ROWS[:2], [""] * 4, *ROWS[2:]]
    with pd.ExcelWriter(path := tmp_path / "t.xlsx") as book:
        pd.DataFrame([["Notes"]]).to_excel(book, sheet_name="about", header=False, index=False)
        pd.DataFrame(rows).to_excel(book, sheet_name="data", header=False, index=False)
    table = read_table(path, "PRICE", sheet_name="data")
    assert table.x.tolist() == X and table.frame.index.tolist() == [4, 5, 7, 8]
    with pytest.raises(ValueError, match="no column 'price'.*sheet_name="):
        read_table(path, "price")
    path.write_bytes(path.read_bytes()[:999])
    with pytest.raises(ValueError, match="damaged"):
        read_table(path, "price")
