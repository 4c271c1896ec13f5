import cmath
import math
import os
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from support.paper import arrows, pieces, sheets, squeezed

from cityscape import CityscapeError, Ruleset
from cityscape.effects.parts.abilities import ability_text
from cityscape.rules import hexes
from cityscape.rules.printing import faces

RULES = Ruleset.load()
# A remark that a test does not expect is a failure.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")
LONG_TEXT = ", ".join(["Spend 1: Range 1-2, 2 Damage ignoring Armor, Charge 2 to one die"] * 2)


@cache
def rulebook(paper="A4"):
    return sheets(RULES.print_and_play(paper))


def assert_within_margins(pages):
    for page in pages:
        points = [p for f in page.figures for p in f.points]
        points += [p for letter in page.letters for p in letter.corners]
        assert all(9.9 < p.real < page.size[0] - 9.9 for p in points)
        assert all(9.9 < p.imag < page.size[1] - 9.9 for p in points)


@pytest.mark.parametrize(("paper", "size"), [("A4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_pages_are_vector_at_true_size_with_a_ruler_and_margins(paper, size):
    pages = rulebook(paper)
    assert len(pages) == 11
    assert_within_margins(pages)
    for page in pages:
        assert page.size == size
        assert not page.images
        assert [f for f in page.figures if f.size == (50, 0)]
        assert "sizesareassumed" in page.text()
        assert {c.font.partition("+")[2] for c in page.letters} <= {
            "FiraSans-Regular",
            "FiraSans-Bold",
        }


def test_the_font_is_embedded_and_no_other_is_needed():
    content = RULES.print_and_play(faces="Omni")
    assert content.count(b"/FontFile2") == content.count(b"/BaseFont") == 2


def test_there_is_the_supply_of_each_face_and_every_starting_and_unique_one():
    printed = pieces(rulebook()[:2], 28, 28)
    assert len(printed) == 12 * 4 + 6 * 6 + 12
    assert printed.count("ArtillerySpend1:Range3-44Damage") == 4
    assert printed.count("SangfroidBarriers+3Armor5") == 1
    assert printed.count("Unique:Biome7FusionChargeAll") == 1


def test_cut_marks_stand_outside_every_grid_line():
    page = rulebook()[0]
    corners = [p for box in page.boxes(28, 28) for p in box.points]
    ticks = [f.middle for f in page.figures if sorted(f.size) == [0, 2]]
    for x in {round(p.real, 2) for p in corners}:
        assert sum(abs(t.real - x) < 0.01 for t in ticks) == 2
    assert not any(box.holds(tick) for box in page.boxes(28, 28) for tick in ticks)


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("Barriers", []),
        ("Evict", [1]),
        ("Pave", [1, 1j]),
        ("Support", [1, -1]),
        ("Omni", [1, 1j, -1]),
    ],
)
def test_arrows_stand_at_the_edges_that_they_point_across(name, ways):
    (page,) = sheets(RULES.print_and_play(faces=[name]))
    assert Counter(arrows(page, page.boxes(28, 28)[0])) == Counter(ways)


def test_a_city_card_holds_the_whole_city():
    for city, text in zip(RULES.cities.values(), pieces(rulebook(), 90, 120)[:6], strict=True):
        wanted = [city.name, city.level, *map(ability_text, city.abilities)]
        wanted += [face.name + face.text for face in city.unique_faces]
        wanted += [f"{number}{side.face.name}" for number, side in enumerate(city.die, 1)]
        wanted.append(f"at most {7 if city.name == 'Biome 7' else 6} dice")
        assert [words for words in wanted if squeezed(words) not in text] == []


def test_each_city_has_tokens_and_a_marker_and_there_are_tracks():
    tokens = Counter(pieces(rulebook(), 14, 14))
    assert tokens == dict.fromkeys(["Er", "Bi", "Sa", "Na", "Ae", "Ca"], 20)
    assert "CaTheCassandra" in pieces(rulebook(), 28, 28)
    assert len(pieces(rulebook(), 28, 7)) == 24


@pytest.mark.parametrize(("city", "tracks"), [("Cassandra", 24), ("Aeres", 0)])
def test_a_city_alone_brings_tracks_only_if_it_uses_them(city, tracks):
    assert len(pieces(sheets(RULES.print_and_play(faces=city)), 28, 7)) == tracks


def tiles(pages):
    return [
        (page, f) for page in pages for f in page.figures if len(f.points) == 18 and f.size[0] > 99
    ]


def test_region_tiles_show_the_rulesets_hexes():
    for region, (page, tile) in zip(RULES.regions, tiles(rulebook()), strict=True):
        steps = [0, *(cmath.rect(42, math.tau * k / 6) for k in range(6))]
        shown = [
            next(c.text for c in page.letters if abs(c.middle - tile.middle - step) < 18)
            for step in steps
        ]
        assert " ".join(shown) == str(region)


@pytest.mark.parametrize("layout", RULES.layouts.values(), ids=RULES.layouts)
def test_cut_tiles_meet_edge_to_edge_however_they_are_turned(layout):
    laid = []
    for turn, (at, (_, tile)) in enumerate(zip(layout.centres, tiles(rulebook()), strict=True)):
        centre = complex(*hexes.centre(at)) * 42 / math.sqrt(3)
        spin = cmath.rect(1, math.tau * turn / 6)
        laid.append((at, [centre + (p - tile.middle) * spin for p in tile.points]))
    for (a, one), (b, other) in combinations(laid, 2):
        shared = sum(abs(p - q) < 0.01 for p in one for q in other)
        assert shared == (4 if hexes.distance(a, b) == 3 else 0)
    maps = pieces(rulebook(), 90, 58)
    assert [text.count("Start") for text in maps] == [2, 3]


@pytest.mark.parametrize(("cube", "paper"), [(19, "A4"), (44, "Letter")])
def test_a_face_fits_the_cube_and_the_cube_fits_a_hex(cube, paper):
    pages = sheets(RULES.print_and_play(paper, cube=cube))
    assert_within_margins(pages)
    assert len(pieces(pages, cube - 2, cube - 2)) == 96
    across = tiles(pages)[0][1].size[0] / 3
    assert across >= cube * (1 + math.sqrt(3)) / 2
    assert across >= 14 + 12 + 7


def test_a_cube_too_big_for_a_hex_is_remarked_on():
    with pytest.warns(UserWarning, match="55 mm cube overhangs"):
        assert_within_margins(sheets(RULES.print_and_play(cube=55), slice(-8, None, 2)))


def test_reminders_follow_the_ruleset():
    rules = RULES.change(
        phases=["council", "generate"], develop_cost=7, upgrade_cost="never", dice_cap=5, seats=3
    ).with_face("Stockpile", "Charge 9")
    cards = pieces(sheets(rules.print_and_play(), slice(2, 6)), 90, 120)[6:]
    turn, terms, glossary = cards[::3]
    assert len(cards) == 9
    assert all(words in turn for words in ("1.Council", "2.Generate", "Develop:Spend7"))
    assert "Survey" not in turn
    assert "Upgrade" not in turn
    assert "atmost5dice" in terms
    assert all(squeezed(face.name + face.text) in glossary for face in rules.common_faces)


def test_a_seventh_city_prints_with_its_invented_faces():
    rules = RULES.with_face("Lob", "Spend 1: Range 2-4, 4 Damage, (→)").with_city(
        "Erewhon",
        die="Lob>2 | Barriers | Stockpile | Stockpile | Barriers | Open Fire",
        abilities=["When damaged: Charge 1"],
        unique_faces={"Mirage": "+4 Armor"},
    )
    pages = sheets(rules.print_and_play())
    assert pieces(pages, 28, 28).count("LobSpend1:Range2-44Damage") == 4
    assert "Whendamaged:Charge1" in pieces(pages, 90, 120)[6]
    assert Counter(pieces(pages, 14, 14))["Ee"] == 20
    assert "Erewhon" in pages[-1].text()
    (alone,) = sheets(rules.print_and_play(faces=["erewhon"]))[:1]
    assert "Mirage" in alone.text()
    assert "Ericston" not in alone.text()


@pytest.mark.parametrize(
    "name", ["W" * 60, "Very long name " * 4, "<b\\(&amp;)</b", "Žluťoučký Ωμέγα Жук ệ", "e\u0301"]
)
@pytest.mark.filterwarnings("ignore:Some text had to shrink")
def test_any_name_and_a_long_text_stay_whole_and_inside_their_piece(name):
    rules = RULES.with_face(name, f"{LONG_TEXT}, (←) or (→)")
    face = rules.face(name)
    rules = rules.with_city(
        f"X{face.name[1:]}",
        die="Aeres",
        abilities=[f"When damaged: {LONG_TEXT}"] * 3,
        level=name[:20],
    )
    pages = sheets(rules.print_and_play(faces=[name, f"X{face.name[1:]}"]))
    assert squeezed(face.name + face.text.partition(", (←)")[0]) in pieces(pages, 28, 28)
    assert squeezed(f"X{face.name[1:]}") in pieces(pages, 90, 120)[0]
    assert_within_margins(pages)
    for page in pages:
        boxes = [*page.boxes(28, 28), *page.boxes(90, 120)]
        for letter in page.letters:
            for box in boxes:
                assert box.holds(letter.corners[0]) == box.holds(letter.corners[1])


def test_characters_that_the_font_lacks_are_reported_and_marked():
    rules = RULES.with_face("Dragon 龍🐉", "Charge 1")
    with pytest.warns(UserWarning, match=r"lacks U\+9F8D .* and U\+1F409 \(dragon\)"):
        pages = sheets(rules.print_and_play(faces=["Dragon 龍🐉"]))
    assert pieces(pages, 28, 28) == ["Dragon??Charge1"] * 4
    assert "U+1F409" in pages[-1].text()


def test_text_too_small_to_read_is_reported():
    rules = RULES.with_face("Saga", ", ".join([LONG_TEXT] * 3))
    with pytest.warns(UserWarning, match="shrink below 3.5 points, as 'Saga' on page 1"):
        rules.print_and_play(faces="Saga", cube=20)


def test_the_same_ruleset_gives_the_same_bytes(tmp_path):
    RULES.with_face("Жук", "Charge 1").print_and_play(faces="Жук")
    command = [sys.executable, "-m", "cityscape", "print", str(tmp_path / "game.pdf")]
    subprocess.run(
        command, check=True, env=os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    )
    assert (tmp_path / "game.pdf").read_bytes() == RULES.print_and_play()


def test_too_many_pages_are_refused_before_anything_is_drawn(monkeypatch):
    data = RULES.change(face_supply=99).to_data()
    data["faces"] |= {f"Face {n}": {"text": "Charge 1"} for n in range(60)}
    monkeypatch.setattr(faces, "loose_face", lambda *_: pytest.fail("A face was drawn."))
    with pytest.raises(CityscapeError, match="more than 100 pages"):
        Ruleset.from_data(data).print_and_play()


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    (file := tmp_path / "game.pdf").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CityscapeError, match="No space"):
        RULES.save_pdf(file, faces="Omni")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"paper": "A3"}, "Choose A4 or Letter"),
        ({"faces": ["Hirise"]}, "Did you mean 'Highrise'"),
        ({"faces": []}, "nothing to print"),
        ({"faces": 3}, "Unknown face or City '3'"),
        ({"die": "Omni | Omni"}, "6 sides"),
        ({"cube": float("nan")}, "from 19 to 55 mm"),
        ({"cube": 1e9}, "from 19 to 55 mm"),
    ],
)
def test_bad_arguments_are_refused_with_what_would_work(arguments, message):
    with pytest.raises(CityscapeError, match=message):
        RULES.print_and_play(**arguments)
