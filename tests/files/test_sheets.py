import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cityscape.errors import FileError
from cityscape.files.decoding import reading
from cityscape.files.sheets import sheet
from cityscape.files.sheets.cells import LARGEST_UNZIPPED, MOST_ROWS, Dated
from cityscape.files.sheets.sheet import parse_sheet, sheet_bytes, write_sheet

COLUMNS = {"name": ("face",), "text": ()}
FACES = [("Éclair", "Range 1-3, 2 Damage"), ("Wall", "+3 Armor")]


def parse(content):
    content = content.encode() if isinstance(content, str) else content
    return parse_sheet(content, "faces", COLUMNS, required=["name", "text"])


def workbook(*pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"]
)
@pytest.mark.parametrize(
    "text",
    [
        'name,text\nÉclair,"Range 1-3, 2 Damage"\nWall,+3 Armor',
        "NAME ; Text\r\nÉclair; Range 1-3, 2 Damage\r\n;\r\nWall;+3 Armor\r\n",
        "sep=~\nname~text\nÉclair~Range 1-3, 2 Damage\nWall~+3 Armor\n",
        "Faces, by name, v2\n\nText\tby\tFace\nRange 1-3, 2 Damage\tme\tÉclair\n+3 Armor\t\tWall\n",
        'name, text,,\rÉclair, "Range 1-3, 2 Damage" ,,\rWall,+3 Armor\r',
        "```csv\nname;text\nÉclair;Range 1-3, 2 Damage\nWall;+3 Armor\n```\n",
        "|name|text|\n|Éclair|Range 1-3, 2 Damage|\n|Wall|+3 Armor|\n",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text, encoding):
    with reading(encoding):
        assert [(row["name"], row["text"]) for row in parse(text.encode(encoding)).rows] == FACES


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    sheet = parse('sep=,\nMy faces\n\nname,text\nA,"two\nlines"\n\nB,x\n')
    assert [(row.number, row["text"]) for row in sheet.rows] == [(4, "two\nlines"), (6, "x")]


def test_the_worksheet_with_the_header_is_read():
    sheet = parse(
        workbook([["Read me"]], [["Title"], [], [None, "Name", "TEXT"], [None, "A", 2.0]])
    )
    assert [(row.number, row.cells) for row in sheet.rows] == [(4, {"name": "A", "text": "2"})]


def test_other_columns_keep_their_titles():
    assert parse("name,Face,,text\nA,b,c,d\n").columns == ("name", "Face", "column C", "text")


@pytest.mark.parametrize("cell", ["11-Dec", "Dec-11", "12/11/2026", "2026-12-11", "12:11:00"])
def test_a_date_saved_in_csv_is_recognised(cell):
    assert isinstance(parse(f"name,text\nA, {cell}\n").rows[0]["text"], Dated)


@pytest.mark.parametrize("cell", ["12-11", "12:11", "12-11-10", "1-3", "Market 3 times"])
def test_what_people_type_is_not_taken_for_a_date(cell):
    assert not isinstance(parse(f"name,text\nA,{cell}\n").rows[0]["text"], Dated)


def test_dates_and_times_in_xlsx_are_recognised():
    values = [datetime.date(2026, 12, 11), datetime.time(12, 11), datetime.timedelta(hours=45)]
    rows = parse(workbook([["name", "text"], *(["A", value] for value in values)])).rows
    assert [row["text"] for row in rows] == ["2026-12-11", "12:11:00", "45:00:00"]
    assert {type(row["text"]) for row in rows} == {Dated}


def test_a_formula_with_no_value_is_not_a_blank():
    assert parse(workbook([["name", "text"], ["A", "=1+2"]])).rows[0]["text"] == "=1+2"


def swollen():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (LARGEST_UNZIPPED + 1))
    return stream.getvalue()


REFUSED = {
    "faces is empty": lambda: " \n",
    "faces is empty.": lambda: ",,\n,,\n",
    "row 3: the file is cut short": lambda: 'name,text\nA,b\nC,"Range 1',
    "row 3: the file looks cut short": lambda: "name,text\nA,b\nC",
    "row 1: columns A and C are both titled 'NAME'": lambda: "name,text,NAME\n",
    "row 2: it has more cells .* '2 Damage'": lambda: "name,text\nA,Range 1,2 Damage\n",
    "row 2: there is no column 'text'": lambda: "\nname,txt\nA,b\n",
    "row 1: no header": lambda: "A,b\n",
    "row 2: text follows a closing quote": lambda: 'name,text\n"A" b,c\n',
    "row 2: a cell has at most": lambda: "name,text\nA," + "x" * 40_000,
    "row 10001: a sheet has at most": lambda: "name,text\n" + "A,b\n" * MOST_ROWS,
    "too large.*5,000,000": lambda: b"x" * (sheet.LARGEST_SHEET + 1),
    "too large.*unzipped": swollen,
    "cut short or damaged": lambda: workbook([["name", "text"]])[:-40],
    "old or locked Excel": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_sheet_is_refused_with_its_cause(message):
    with pytest.raises(FileError, match=message) as refusal:
        parse(REFUSED[message]()).read_rows(str)
    assert str(refusal.value).startswith("faces")


PIECES = [*"=+-@'\",;|\t\n é😀\x1b\x1a\uffff1", "_x000A_", "_x005F", "#N/A", "sep=,", "007"]


@pytest.mark.parametrize("name", ["faces.csv", "faces.xlsx"])
@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), max_size=25))
def test_what_is_written_reads_back_exactly(name, texts):
    rows = [[f"face {number}", text] for number, text in enumerate(texts)]
    sheet = parse(sheet_bytes(name, ["name", "text"], rows))
    assert [list(row.cells.values()) for row in sheet.rows] == rows


def test_a_cell_whose_spelling_passes_excels_limit_is_written_whole():
    text = "=" + "a\x1b" * 10_000
    (row,) = parse(sheet_bytes("faces.xlsx", ["name", "text"], [["long", text]])).rows
    assert list(row.cells.values()) == ["long", text]


def test_written_cells_are_never_formulas():
    rows = [["=1+1", "+3 Armor"], [" @x", "-1"]]
    text = sheet_bytes("f.csv", ["name", "text"], rows).decode()
    assert text == '\ufeff"name","text"\r\n"\'=1+1","\'+3 Armor"\r\n"\' @x","\'-1"\r\n'
    page = openpyxl.load_workbook(io.BytesIO(sheet_bytes("f.xlsx", ["name", "text"], rows))).active
    assert {(cell.data_type, cell.number_format) for row in page for cell in row} == {("s", "@")}


@pytest.mark.parametrize("cell", ["x" * 40_000, "a\0b"], ids=["long", "nul"])
def test_what_could_not_be_read_back_leaves_the_old_file(tmp_path, cell):
    file = tmp_path / "faces.xlsx"
    write_sheet(file, ["name", "text"], FACES)
    with pytest.raises(FileError, match="row 2"):
        write_sheet(file, ["name", "text"], [["A", cell]])
    assert [
        tuple(row.cells.values()) for row in parse_sheet(file.read_bytes(), file.name, COLUMNS).rows
    ] == FACES
