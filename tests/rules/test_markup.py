"""Card text as card tools write it."""

import pytest

from cityscape.rules import CardTextError, Ruleset, parse_ability, parse_face

ICONS = [
    "{%s}",
    "{{%s}}",
    "{{ %s }}",
    "{ $%s }",
    "{%s.png}",
    "{icon:%s}",
    "{icon_%s}",
    "[%s]",
    "[[%s]]",
    "@[%s]",
    "(%s)",
    ":%s:",
    "<%s>",
    "%%%s%%",
    "<sym>%s</sym>",
    "<sym-auto>%s</sym-auto>",
    "<img src=%s.png>",
    '<img class="icon" src="art/%s.svg" height="20" />',
    "<img=C:\\new\\%s.png;.9;0;3>",
    '<sprite name="%s">',
    '<i class="icon icon-%s"></i>',
    "[img]%s.png[/img]",
    "![](icons/%s.png)",
]
BREAKS = ["\n", "\r\n", "\\n", "\\r\\n", "<br>", "<BR />", "\\13\\", "%n", "_x000D_\n", "</p><p>"]


@pytest.mark.parametrize("style", ICONS)
def test_an_icon_is_the_word_that_names_it(style):
    spend, reach, damage = (style % word for word in ("spend", "range", "damage"))
    face = parse_face("Zap", f"{spend} 1: {reach} 2-4, 4{damage}")
    assert face.text == "Spend 1: Range 2-4, 4 Damage"
    assert parse_ability(f"+1 {reach}") == parse_ability("+1 Range")


@pytest.mark.parametrize("mark", BREAKS)
def test_a_line_break_separates_as_a_semicolon_does(mark):
    assert parse_face("Zap", f"Move 1{mark}Charge 2").text == "Move 1, Charge 2"
    choice = parse_face("Zap", f"Move 1 or Charge 2{mark}Develop")
    assert choice == parse_face("Zap", "Move 1 or Charge 2; Develop")
    with pytest.raises(CardTextError, match="or 'Charge 1, Spend 1: Move 2'"):
        parse_face("Zap", f"Charge 1{mark}Move 2 (cost 1)")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("<b>Spend 1:</b> <i>Charge 3</i>", "Spend 1: Charge 3"),
        ("**Spend 1:** _Charge 3_", "Spend 1: Charge 3"),
        ("[b]Spend 1:[/b] [color=red]Charge 3[/color]", "Spend 1: Charge 3"),
        ("{.b}Spend 1:{/b} Charge 3", "Spend 1: Charge 3"),
        ('<span weight="bold">+2</span> Armor\\c Move 1', "+2 Armor, Move 1"),
        ("<b>Zap</b><br>Move 1 &amp; Charge&nbsp;2 &rarr;", "Move 1, Charge 2, (→)"),
        ("<sym>1</sym>: Range {1}-{3}, {2}{damage}", "Spend 1: Range 1-3, 2 Damage"),
        ("Move 1 :arrow_left: :arrow_right:", "Move 1, (←) or (→)"),
        ("+2 {shield} <v>", "+2 Armor, (←) or (↓) or (→)"),
        (
            "Choose one:<ul><li>Move 1, Charge 1</li><li>+3 Armor</li></ul>",
            "Either Move 1, Charge 1 or +3 Armor",
        ),
    ],
)
def test_formatting_changes_nothing(typed, meant):
    assert parse_face("Zap", typed).text == meant


@pytest.mark.parametrize(
    ("typed", "culprit", "advice"),
    [
        ("<b>Range 2</b>, 4 {sword}", "{sword}", "'sword' at character 19"),
        ("Range 2, {push}{push}", "{push}", "repeated"),
        ("<s>Move 1</s> Move 2", "<s>", "strikes words out"),
        ("~~Move 1~~ Move 2", "~~Move 1~~", "strikes words out"),
        ("Move 1, -<b>1</b> Armor", "-<b>1</b> Armor", "from 1 to 99"),
        ("Move 1, -**1** Armor", "-**1** Armor", "from 1 to 99"),
        ("Range 2, {1} Push", "{1}", "belongs to nothing"),
        ("Move <sprite=3>", "sprite", "Unknown word"),
    ],
)
def test_markup_that_is_refused_is_pointed_at_as_typed(typed, culprit, advice):
    with pytest.raises(CardTextError, match=advice) as caught:
        parse_face("Zap", typed)
    error = caught.value
    assert (error.text, typed[error.start : error.end]) == (typed, culprit)


def test_icons_and_line_breaks_in_a_sheet_reach_the_parser():
    sheet = b'Name,Text\nMortar,"Range 2-4\\n4 {damage}"\nScout,"Move 1 or Charge 1\n+1 Armor"\n'
    rules = Ruleset.load().with_sheet(sheet)
    assert rules.face("Mortar").text == "Range 2-4, 4 Damage"
    assert rules.face("Scout").text == "Either Move 1 or Charge 1; +1 Armor"
