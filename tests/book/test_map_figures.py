from cityscape import Book, Maps
from cityscape.book.claims import Claim


def test_map_figures_are_the_estimates_and_count_maps_not_games():
    book = Book("playtest-9")
    figures, estimates = book.maps(deals=20), Maps("playtest-9").many(20).estimates
    assert {
        name: (it.value, it.low, it.high, it.games) for name, it in figures.items()
    } == estimates
    assert f"{figures['one_hex_cut']}".endswith("%, 20 maps)")
    gap = figures["walk"] - book.maps("playtest-7", 20)["walk"]
    assert f"{gap}".endswith("20 maps)")
    claim = Claim.judge("The strip is longer.", gap, above=0, below=None)
    assert (claim.verdict, claim.bots, claim.test) == ("holds", "", "above 0 hexes")
    drawn = str(book.chart("Walk", {"strip": figures["walk"]}))
    assert "20 maps, as dealt" in drawn
    assert "Bot" not in drawn


def test_one_map_decides_no_claim():
    assert Claim.judge("Far.", Book().maps(deals=1)["walk"], 0, None).verdict == "undecided"
