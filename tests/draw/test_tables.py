from xml.etree import ElementTree

import pytest

from cityscape.draw.tables import Cell, Html, Row, Section, Table

ODD = '<b>"Tom" & co'


def parsed(table, **look):
    return ElementTree.fromstring(table.html(**look))


def test_words_stay_text_wherever_they_stand():
    page = parsed(Table([ODD], [[ODD], Row([Cell(ODD, tip=ODD)], ODD)]), headed=True)
    assert [it.text for it in page.iter("th")] == [ODD] * 3
    assert page.find(".//tr[@class]").get("class") == page.find(".//*[@title]").get("title") == ODD


def test_only_what_is_marked_as_html_is_markup():
    bold = Html("<b>1</b>")
    page = parsed(Table((), [[bold, bold + ODD]]))
    assert [len(cell) for cell in page.iter("td")] == [1, 0]
    assert page.find("thead") is None


def test_labels_go_left_and_figures_right():
    page = parsed(Table("abc", [(1, 2, 3)], labels=2), aligned=True)
    sides = [it.get("style").removeprefix("text-align:") for it in page.iter("td")]
    assert sides == ["left", "left", "right"]


def test_each_section_is_a_body_of_its_own():
    sections = [Section([[Cell("a", span=2)]], "first"), Section([["b", "c"], ["d", "e"]])]
    bodies = parsed(Table((), sections)).findall("tbody")
    assert [(it.get("class"), len(it)) for it in bodies] == [("first", 1), (None, 2)]
    assert bodies[0][0][0].get("colspan") == "2"
    with pytest.raises(ValueError, match="not both"):
        Table((), [*sections, ["f"]]).html()


def test_text_is_in_columns():
    table = Table(("Side", "Face"), [(1, "Open Fire"), (12, "")])
    assert table.text().splitlines() == ["Side  Face", "1     Open Fire", "12"]
    assert table.text(str.rjust).splitlines()[1] == "   1  Open Fire"
