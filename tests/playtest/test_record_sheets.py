"""Logs in other people's layouts, and all that a save must leave alone."""

import datetime
import io
import random
import re
import zipfile

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table
from support.workbooks import book_of, bytes_of, values

from cityscape import CityscapeError, PlaytestLog
from cityscape.playtest.records.entry import Record
from cityscape.playtest.records.store import LogStore

HEAD = ["Played", "Mins", "Comments"]


def read(text):
    return PlaytestLog.from_bytes(text.encode(), "log.csv")


def test_every_worksheet_of_games_is_read_and_any_other_is_named():
    book = book_of(
        People=[["Name", "Experience", "Notes"], ["Ann", "new", "likes Aeres"]],
        March=[HEAD, ["2026-03-01", 40, "a"]],
        April=[["Rounds", "Date"], [7, "2026-04-01"]],
        Old=[HEAD, ["2020-01-01", 9, "b"]],
    )
    book["Old"].sheet_state = "hidden"
    log = PlaytestLog.from_bytes(bytes_of(book))
    assert [(it.minutes, it.rounds) for it in log] == [(40, None), (None, 7)]
    assert all(f"'{name}'" in " ".join(log.remarks) for name in book.sheetnames)


def test_a_tracker_writes_a_time_with_the_date_and_0_for_unknown():
    log = read("playDate,durationMin,rounds\n2025-06-07 20:15:00,55,0\n2025-06-08T10:00Z,0,6\n")
    assert [(it.date.day, it.minutes, it.rounds) for it in log] == [(7, 55, None), (8, None, 6)]
    assert (log.own_columns, log.remarks) == ((), ())


def test_a_row_counts_its_plays_and_other_games_are_left_out():
    log = read(
        "game name,date,quantity,length,incomplete\nCityscape,2025-06-07,3,40,0\n"
        "Go,2025-06-07,2,0,0\nCityscape (prototype),2025-06-08,,20,1\n"
    )
    assert [(it.minutes, it.ending) for it in log] == [(40, "")] * 3 + [(20, "stopped early")]
    assert "'Go'" in log.remarks[0]
    assert log.remarks[1].startswith("Row 2: counted as 3 plays")
    assert PlaytestLog.from_bytes(log.to_bytes("log.xlsx")) == log


PLAYERS = ",".join(f"player {n} {it}" for n in "1234" for it in ("name", "color", "score", "win"))
PAIRS = (("Aeres", "Ericston"), ("Sangfroid", "Biome 7"))


@pytest.mark.parametrize(
    ("cells", "teams", "winner", "scores"),
    [
        (",A,Aeres,9,0,B,Ericston,12,1,,,0,0", (("Aeres",), ("Ericston",)), 1, (9, 12)),
        (",A,red,9,1,B,blue,0,0", (), 0, (9, 0)),
        ("B,A,red,0,,B,blue,0,", (), 1, ()),
        (",A,Aeres,8,1,B,Sangfroid,5,0,C,Ericston,8,1,D,Biome 7,5,0", PAIRS, 0, (8, 5)),
        (",A,Aeres,3,1,B,Sangfroid,1,0,C,Ericston,5,1,D,Biome 7,4,0", PAIRS, 0, (8, 5)),
        (",A,Aeres,3,,B,Sangfroid,1,,C,Ericston,5,,D,Biome 7,4,", (), None, ()),
    ],
)
def test_the_players_columns_give_the_teams_and_the_result(cells, teams, winner, scores):
    (game,) = log = read(f"date,winner,{PLAYERS}\n2025-06-07,{cells}\n")
    assert (game.teams, game.winner, game.scores) == (teams, winner, scores)
    assert dict(game.extras)["player 2 name"] == "B"
    assert PlaytestLog.from_bytes(log.to_bytes("log.xlsx")) == log


@pytest.mark.parametrize("name", ["log.csv", "log.xlsx"])
def test_own_columns_stay_apart_however_alike_their_titles(name):
    titles = ["Fun 1.1", "Fun 11", "fun 11", "Who", "Who", "Notes*"]
    log = read(f"notes,{','.join(titles)}\nx,a,b,c,d,e,f\n").merge(read("notes,Fun-11\ny,g\n"))
    for again in (log, PlaytestLog.from_bytes(log.to_bytes(name))):
        frame = again.to_frame()[list(again.own_columns)]
        assert list(frame.stack().dropna()) == list("abcdefg")
        assert len(again.own_columns) == 7


def test_a_row_of_totals_is_no_game():
    log = read("notes,minutes\nfirst,40\nsecond,50\nTotal,90\n")
    assert (len(log), log.remarks) == (2, ("Totals, and not read: row 4.",))
    assert len(read("date,notes,minutes\n,Total,90\n")) == 1


def test_all_bad_rows_are_named_at_once():
    with pytest.raises(CityscapeError, match=r"(?s)3 bad rows.*row 2: R.*row 4: it has.*row 5: M"):
        read("rounds,minutes\nmany,1\n3,4\n1,2,3\n4,long\n")


def test_saving_a_csv_file_changes_only_its_records(tmp_path):
    typed = "sep=;\r\nClub games, 2026\r\n\r\nPlayed;Mins;Sum\r\n3 Feb 2026;1h;=B4*2\r\n"
    (file := tmp_path / "log.csv").write_bytes(typed.encode())
    log = PlaytestLog.load(file).add(minutes=5, notes="+1", extras={"comments": "mine"})
    for path in (tmp_path / "copy.csv", file):
        log.save(path)
        lines = path.read_text("utf-8-sig").split("\n")
        assert lines[:3] + lines[4:5] == typed.split("\r\n")[:3] + typed.split("\r\n")[4:5]
        assert PlaytestLog.load(path) == log


def with_result(content):
    """As other programs save it: a formula with its result, and no word on calculation."""
    old, new = zipfile.ZipFile(io.BytesIO(content)), zipfile.ZipFile(out := io.BytesIO(), "w")
    with old, new:
        for name in old.namelist():
            part = re.sub(rb"(20\*2</f>)<v ?(/|></v)>", rb"\1<v>40</v>", old.read(name))
            new.writestr(name, re.sub(b"<calcPr.*?>", b"", part))
    return out.getvalue()


def test_saving_a_workbook_changes_only_its_records(tmp_path):
    rows = [
        ["Club games"],
        HEAD,
        [datetime.datetime(2026, 3, 1), "=20*2", "a"],
        ["junk", "?!", "b"],
    ]
    book = book_of(Sums=[["=COUNT(Log!B:B)"]], Log=rows, Secret=[["x"]])
    page = book["Log"]
    page["C3"].comment, page["A1"].font = Comment("ask Ann", "me"), Font(bold=True)
    page.row_dimensions[4].hidden, book["Secret"].sheet_state = True, "hidden"
    page["D2"], page["D3"], page.column_dimensions["D"].hidden = "Owed", 5, True
    page.add_table(Table(displayName="Games", ref="A2:D4"))
    (file := tmp_path / "log.xlsx").write_bytes(with_result(bytes_of(book)))
    log = PlaytestLog.load(file).add(date="2026-03-02", minutes=50, rounds=8)
    log.save(file)
    saved = openpyxl.load_workbook(file)
    assert all(values(saved[it]) == values(book[it]) for it in ("Sums", "Secret"))
    assert [row[:4] for row in values(saved["Log"])[:4]] == values(page)
    page = saved["Log"]
    assert values(page)[4][:2] == [datetime.datetime(2026, 3, 2), 50]
    assert (page["C3"].comment.text, page["A1"].font.b) == ("ask Ann", True)
    assert (page.row_dimensions[4].hidden, page.tables["Games"].ref) == (True, "A2:D5")
    assert [(it.minutes, it.rounds) for it in PlaytestLog.load(file)] == [(40, None), (50, 8)]


def test_a_workbook_with_no_log_gains_one_and_a_log_with_a_bad_row_is_left(tmp_path):
    book_of(Budget=[["glue", 3]]).save(file := tmp_path / "mine.xlsx")
    PlaytestLog.shipped().save(file)
    assert openpyxl.load_workbook(file).sheetnames == ["Budget", "Playtests"]
    (file := tmp_path / "log.csv").write_text("rounds\nmany\n")
    with pytest.raises(CityscapeError, match="row 2"):
        PlaytestLog.shipped().save(file)
    assert file.read_text() == "rounds\nmany\n"


SHEETS = {
    "merged": [HEAD, ["2026-03-01", 10, "a"], [None, 20, "b"], [None, 30, "c"]],
    "leaning": [["date", "cities"], ["25/3/26", "Ur (new) v Aeres"], ["2/3/26", "Ur v Aeres"]],
    "teams": [["Team 1", "Team 2", "Qty", "Notes"], ["Aeres", "Ericston", 2], ["Aeres", "?", 1]],
    "players": [["date", *PLAYERS.split(",")[:8]], [None, "A", "Aeres", 3, 1, "B", "Ericston", 2]],
}


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("layout", SHEETS)
def test_any_change_to_any_layout_reads_back(layout, kind, tmp_path):
    file, rng = tmp_path / f"log.{kind}", random.Random(1)
    book = book_of(Log=SHEETS[layout])
    if layout == "merged":
        book["Log"].merge_cells("A2:A4")
    text = "".join(",".join(str(it or "") for it in row) + "\n" for row in SHEETS[layout])
    for _ in range(4):
        file.write_bytes(bytes_of(book) if kind == "xlsx" else text.encode())
        old = list(PlaytestLog.load(file))
        new = [
            rng.choice([it, None, Record(rounds=3), Record(extras=it.extras, notes="n")])
            for it in old
        ]
        log = PlaytestLog(filter(None, new)).add(cities="Aeres v Biome 7")
        log.save(file)
        assert sorted(map(repr, PlaytestLog.load(file))) == sorted(map(repr, log))


def test_a_log_that_was_read_by_a_guess_is_never_saved_garbled_in_silence(tmp_path):
    typed = "notes\r\nFlèche\r\n".encode("cp1252")
    (file := tmp_path / "log.csv").write_bytes(typed)
    log = PlaytestLog.load(file)
    assert "is not Unicode" in log.remarks[0]
    with pytest.raises(CityscapeError, match=r"Nothing was saved.*encoding="):
        log.add(notes="Wieża").save(file)
    for path in (tmp_path / "copy.xlsx", file):
        with pytest.warns(UserWarning, match="is not Unicode"):
            log.add(notes="plain").save(path)
    PlaytestLog.load(file, encoding="cp1252").add(notes="Wieża").save(file)
    log = PlaytestLog.load(file)
    assert ([it.notes for it in log], log.remarks) == (["Flèche", "plain", "Wieża"], ())


def test_the_dashboards_log_keeps_a_note_above_its_header(tmp_path):
    store = LogStore(tmp_path)
    store.path.write_text("Bring more dice\ndate,rounds\n2026-03-01,4\n2026-03-02,5\n")
    first, second = log = store.read()
    store.replace(first, None)
    store.replace(second, Record(notes="x"))
    store.undo()
    store.undo()
    assert (store.read(), "Bring more dice" in store.path.read_text("utf-8")) == (log, True)


def test_a_changed_game_is_found_in_a_long_log_and_a_game_on_another_day_is_new(tmp_path):
    store, head = LogStore(tmp_path), "date,cities,rounds,notes\n"
    rows = "".join(f"2026-03-01,Aeres v Ericston,7,game {n}\n" for n in range(40))
    store.merge(read(head + rows))
    merged = store.merge(read(f"{head}{rows.replace(',7,', ',8,')}"))
    assert [old.notes == new.notes for old, new in merged.changed] == [True] * 40
    assert store.merge(read(f"{head}2026-03-02,Aeres v Ericston,7,fun\n")).added == 1


def test_saving_never_removes_a_game_that_was_logged_since_loading(tmp_path):
    path = tmp_path / "log.csv"
    PlaytestLog().add(minutes=10).save(path)
    log = PlaytestLog.load(path)
    log.add(minutes=99).save(path)
    log.add(minutes=20).save(path)
    PlaytestLog.load(path).add(minutes=30).save(path)
    with pytest.raises(CityscapeError, match="since this log was read"):
        log.add(minutes=40).save(path)
    log.add(minutes=40).merge(PlaytestLog.load(path)).save(path)
    assert sorted(it.minutes for it in PlaytestLog.load(path)) == [10, 20, 30, 40]
