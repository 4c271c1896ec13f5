import datetime
import io

import openpyxl
import pytest
from support.workbooks import book_of, bytes_of, values

from cityscape import CityscapeError, Ruleset

RULES = Ruleset.load()
MINE = RULES.with_face("Café", "Range 2-4, 4 Damage").with_face("Barriers", "+4 Armor")
ROWS = "Café,r2-4 4dmg\nbarriers,+4 armor\n"


def workbook(*rows):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        f"name,text\n{ROWS}".encode(),
        f"NAME,Text\n{ROWS}".encode("cp1252"),
        f"name,text\n{ROWS}".replace(",", "\t").encode("utf-16"),
        f"sep=;\nname,text\n{ROWS}".replace(",", ";").encode("utf-8-sig"),
        f"My faces\n\nname,text\n,\n{ROWS}\n\n".encode(),
        f"name,text\n{ROWS}".replace("é", "e\u0301").encode(),
        "City,Text,Rating,Name\nx,r2-4 4dmg,5,Café\ny,+4 armor,5,Barrier\nnote,,,\n".encode(),
        "name,range,text\nCafé,2-4,4 dmg\nBarriers,-,+4 armor\n".encode(),
        workbook(["Cards"], [], ["Text", "Name"], ["r2-4 4dmg", "Café"], ["4 armor", "Barriers"]),
    ],
    ids=range(9),
)
def test_a_sheet_as_people_keep_it_gives_the_same_faces(content):
    assert RULES.with_sheet(content, remark=str) == MINE


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_written_sheet_reads_back_as_the_same_ruleset(kind, tmp_path):
    mine = MINE.with_face("=SUM(A1)", "+1 Armor").with_face("May 2", "No effect")
    mine = mine.with_city("Aeres", unique_faces=["Carpet Bomb", "Burners", "Vent: Move 3"])
    mine = mine.rename_face("Open Fire", "Volley")
    mine.save_faces(tmp_path / f"faces.{kind}")
    assert RULES.with_sheet(tmp_path / f"faces.{kind}") == mine
    assert mine.with_sheet(mine.faces_sheet(kind)) is mine


def test_written_cells_are_never_formulas():
    mine = RULES.with_face("=1+1", "+1 Armor")
    assert b'"\'=1+1","\'+1 Armor"' in mine.faces_sheet("csv")
    page = openpyxl.load_workbook(io.BytesIO(mine.faces_sheet("xlsx"))).active
    assert {cell.data_type for row in page for cell in row if cell.value} == {"s"}


@pytest.mark.parametrize(
    ("text", "cell", "reach"),
    [
        ("4 dmg", "melee", "1"),
        ("4 dmg", "2.0", "1-2"),
        ("4 dmg", "2 to 4", "2-4"),
        ("4 dmg", "4 in a line", "1-4 in a line"),
        ("4 dmg r2-4", "4", "2-4"),
        ("4 dmg r2-4", "long", "2-4"),
    ],
)
def test_a_range_column_is_read_as_card_text_is(text, cell, reach):
    mine = RULES.with_sheet(f"name,description,range\nZap,{text},{cell}\n".encode())
    assert mine.face("Zap").text == f"Range {reach}, 4 Damage"


def test_a_cost_or_arrow_outside_the_text_is_remarked_on():
    header = b"Name,Cost,Text,Arrows\n"
    with pytest.warns(UserWarning, match="Not read: 'Cost' and 'Arrows'"):
        mine = RULES.with_sheet(header + b"A,1,move 1,-\nB,0,move 2,->\n")
    assert mine == RULES.with_face("A", "Move 1").with_face("B", "Move 2")


def test_a_replaced_unique_face_stays_unique():
    mine = RULES.with_sheet(b"name,text\nfusion,charge 4\n")
    assert mine.city("Biome 7").unique_faces[1].text == "Charge 4"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Title\n\nname,text\nZap,3 damge r2\n", "row 4: Zap, '3 damge r2': Unknown word"),
        (b"name,text,range\nZap,3 dmg,4-2\n", "row 2: .*'4-2' is none"),
        (b"name,text,range\nZap,3 dmg,2/4\n", "row 2: .*'2/4' is none"),
        (b"name,text,range\nZap,r2 3 dmg,4\n", "row 2: the Range column says '4'"),
        (b"name,text,range\nZap,r2 3 dmg,2 to 4\n", "row 2: the Range column says '2 to 4'"),
        (b"name,text\nWall,#NAME?\n", "row 2: '#NAME\\?' is what a spreadsheet shows"),
        ("name,text\nZap,move 1 (→)\n".encode("cp1252", "replace"), "row 2: .*lost on saving"),
        ("name,text\nCafé,move 1\n\nCAFE\u0301,move 2\n".encode(), "row 4: .*duplicate: row 2"),
        (b"name,text\nBarrier,move 1\nBarriers,move 2\n", "row 3: 'Barriers' is a duplicate"),
        (b"name,text\nZap,03-Jan\n", "row 2: '03-Jan' is a date"),
        (b'name,text\nZap,"Range 3-Jan, 3 Damage"\n', "row 2: .*3-Jan.*date"),
        (b'name,text\nZap,"Range 1/3/2026, 3 Damage"\n', "row 2: .*1/3/2026.*date"),
        (b"name,text,Range\nZap,r1-3 3 dmg,1/3/2026\n", "row 2: '1/3/2026' is a date"),
        (b"name,text,Range\nZap,3 dmg,46025\n", "row 2: the Range '46025'"),
        (b"name,text,Range\nZap,r1-3 3 dmg,2-4\n", "row 2: the Range column says '2-4'"),
        (
            workbook(["name", "text", "range"], [], ["Zap", "3 dmg", datetime.date(2026, 1, 3)]),
            "row 3: '2026-01-03' is a date",
        ),
        (b"name,text\n,move 1\n", "row 2: the text 'move 1' has no name"),
        (b"name,text\nZap,\n", "row 2: 'Zap' has no text"),
        (b"name,text,unique to\nZap,move 1,Airies\n", "row 2: Unknown City 'Airies'"),
        (b"name,text\n", "has no faces"),
        (b"name,cost\nZap,1\n", "no column 'text'"),
    ],
    ids=range(21),
)
def test_a_bad_row_is_refused_with_its_text_and_number(content, message):
    with pytest.raises(CityscapeError, match=f"^cards.*{message}"):
        RULES.with_sheet(content, "cards")


def read(content):
    """The new faces' texts, and all the remarks."""
    remarks = []
    mine = RULES.with_sheet(content, "cards", remark=remarks.append)
    return {n: it.text for n, it in mine.faces.items() if n not in RULES.faces}, " ".join(remarks)


def test_every_ignored_column_is_remarked_on():
    _, remarks = read(b"Name,Amount,Text,Art,Art\nA,2,move 1,,\nB,0,move 2,b.png,\n")
    assert "Not read: 'Amount', 'Art' and 'Art (2)'" in remarks
    assert "title the column 'quantity'" in remarks


def test_a_workbook_reads_as_the_user_sees_it():
    book = book_of(
        Moves=[
            ["Name", "Text"],
            ["Quick ones"],
            ["A", "move 1"],
            ["B"],
            ["C", "?"],
            ["D", "move 2"],
        ],
        Walls=[["Text", "Effect", "Card"], ["old", "3 armor", "E", "too good?"]],
        Cut=[["Name", "Text"], ["F", "move 3"]],
        Costs=[["glue", 3]],
    )
    for span in ("A2:B2", "B3:B4", "A6:A7", "B6:B7"):
        book["Moves"].merge_cells(span)
    book["Moves"].row_dimensions[5].hidden = book["Walls"].column_dimensions["A"].hidden = True
    book["Cut"].sheet_state = "hidden"
    faces, remarks = read(bytes_of(book))
    assert faces == {"A": "Move 1", "B": "Move 1", "D": "Move 2", "E": "+3 Armor"}
    left_out = ("'Cut'", "'Costs'", "row 5", "row 2 on 'Moves'", "column 'Text'", "'column D'")
    assert [it for it in left_out if it not in remarks] == []


def test_all_bad_rows_are_named_at_once_with_their_worksheets():
    book = book_of(
        One=[["name", "text"], ["A", "mvoe"], ["B", "move 1"], ["C"]],
        Two=[["name", "text"], ["B", "move 2"]],
    )
    places = r"(?s)3 bad.*row 2 on 'One'.*row 4 on 'One'.*row 2 on 'Two'.*row 3 on 'One' has"
    with pytest.raises(CityscapeError, match=places):
        read(bytes_of(book))


@pytest.mark.parametrize("text", ["Charge 1\nMove 2 (cost 1)", r"Move 1\n{x} <br> [y]"])
def test_a_cell_reaches_the_parser_as_it_was_typed(text, monkeypatch):
    heard = []
    monkeypatch.setattr(
        "cityscape.rules.face_sheets.parse_face",
        lambda name, text, *_: heard.append((name, text)) or RULES.face("Pave"),
    )
    for content in (
        f'name,text\r\nPave,"{text}"\r\n'.encode(),
        workbook(["name", "text"], ["Pave", text]),
    ):
        read(content)
    assert [typed for name, typed in heard if name == "Pave"] == [text, text]


def test_a_huge_merged_cell_is_refused_before_it_is_filled():
    book = book_of(Faces=[["name", "text"]])
    book["Faces"].merged_cells.add("A2:XFD1048576")
    with pytest.raises(CityscapeError, match="merges over"):
        read(bytes_of(book))


def test_faces_written_over_a_workbook_change_only_its_faces(tmp_path):
    rows = [["v3"], ["Card", "Art", "Text"], ["Café", "c.png", "r2-4 4dmg"]]
    rows += [["Barriers", "b.png", "1 armor"], ["Gone", "g.png", "move 1"]]
    book_of(Costs=[["glue", "=1+2"]], Faces=rows).save(file := tmp_path / "cards.xlsx")
    MINE.save_faces(file)
    book = openpyxl.load_workbook(file)
    assert values(book["Costs"]) == [["glue", "=1+2"]]
    assert [row[:3] for row in values(book["Faces"])[:5]] == [
        ["v3", None, None],
        *rows[1:3],
        ["Barriers", "b.png", "+4 Armor"],
        [None, "g.png", None],
    ]
    assert RULES.with_sheet(file, remark=str) == MINE


def test_a_renamed_face_keeps_the_users_cells_beside_it(tmp_path):
    path = tmp_path / "faces.csv"
    path.write_text("name,text,art\nZap,+2 Armor,bolt.png\n", encoding="utf-8")
    Ruleset.load().with_sheet(path, remark=len).rename_face("Zap", "Zop").save_faces(path)
    row = path.read_text(encoding="utf-8-sig").splitlines()[1]
    assert row.replace('"', "").startswith("Zop,+2 Armor,bolt.png")
