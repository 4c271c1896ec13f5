import re
from xml.etree import ElementTree

from cityscape import Ruleset
from cityscape.draw import palette
from cityscape.rules.printing.screen import city_card_svg, face_svg

RULES = Ruleset.load()


def lines(picture):
    return [e.text for e in ElementTree.fromstring(picture).iter() if e.tag.endswith("}text")]


def test_a_face_shows_its_name_and_a_line_for_each_phrase():
    assert lines(face_svg(RULES.face("Artillery"))) == [
        "Artillery",
        "Spend 1:",
        "Range 3-4",
        "4 Damage",
    ]


def test_markup_and_letters_beyond_the_printed_font_stay_text():
    face = RULES.with_face("<i &龍", "Charge 1").face("<i &龍")
    assert lines(face_svg(face))[0] == "<i &龍"


def test_a_card_follows_its_ruleset_or_else_the_rulebook():
    rules = RULES.change(dice_cap=4).with_city("Zed", die="Aeres", abilities=["+1 dice cap"])
    assert any("at most 5 dice" in line for line in lines(city_card_svg(rules.city("Zed"), rules)))
    assert any("at most 7 dice" in line for line in lines(city_card_svg(rules.city("Zed"), RULES)))


def test_a_dark_theme_swaps_none_of_their_colours():
    cards = [city_card_svg(city, RULES) for city in RULES.cities.values()]
    pictures = [*map(face_svg, RULES.faces.values()), *cards]
    colours = set(re.findall("#[0-9a-f]{6}", "".join(pictures)))
    assert palette.WHITE in colours
    assert not colours & set(palette.DARK)
