from fractions import Fraction

import pytest

from cityscape.die import ROLES
from cityscape.die.display import length_plot
from cityscape.draw.charts import chart_of
from cityscape.widgets import dashboard
from cityscape.widgets.toolkit.markup import exact


@pytest.fixture
def app():
    shown = dashboard()
    yield shown
    assert shown.banner.error is None


def everything(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from everything(child)


def control(app, description):
    return next(w for w in everything(app) if getattr(w, "description", "") == description)


def heights(chart):
    return chart.figure.marks[-1].y.tolist()


def test_every_chart_shows_the_exact_odds_of_every_die(app):
    app.bench.pin("Aeres")
    app.bench.upgrade(1, "Omni")
    app.bench.assume(policy="longest", reroll=True)
    charts = app.open_tab("Die").charts
    for row, die in enumerate((app.bench.die, *app.bench.pinned)):
        odds = die.odds(policy="longest", reroll=True)
        hits = odds.damage_by_distance()
        expected = {
            charts.length: [odds.length.exactly(n) for n in range(1, 7)],
            charts.roles: [odds.roles[role].resolve for role in ROLES],
            charts.total: [odds.totals["damage"].exactly(n) for n in range(7)],
            charts.distance: [hits[n].mean if n in hits else 0 for n in range(1, 5)],
            charts.within: [odds.within(n).at_least(6) for n in range(1, 6)],
        }
        for chart, values in expected.items():
            assert heights(chart)[row] == [float(value) for value in values]


def test_any_face_can_be_shown_on_every_side_at_once(app):
    charts = app.open_tab("Die").charts
    for name in app.bench.rules.faces:
        die = app.bench.die
        for side in range(1, 7):
            die = die.upgrade(side, name)
        app.bench.load(die)
        assert app.banner.error is None, name
        assert sum(heights(charts.length)[0]) == pytest.approx(1), name
        assert sum(heights(charts.total)[0]) == pytest.approx(1), name


def test_controls_and_python_agree_on_the_assumptions(app):
    control(app, "At a fork").value = "best"
    control(app, "Target").value = 3
    assert app.bench.assumptions == {"policy": "best", "distance": 3}
    app.bench.assume(policy="LONGEST", weights={"armor": 2, "spend": -0.5}, distance=20)
    shown = [control(app, name).value for name in ("At a fork", "Weights", "Target")]
    assert shown == ["longest", "armor=2,spend=-1/2", 20]


def test_the_city_menu_names_a_city_only_while_its_die_is_unchanged(app):
    menu = control(app, "Start from")
    menu.value = "Aeres"
    app.bench.upgrade(1, "Pave")
    assert menu.label == "a City…"
    menu.value = "Aeres"
    assert "Pave" not in control(app, "Notation").value


def test_a_new_face_can_be_picked_and_its_name_stays_text(app):
    app.bench.use_rules(app.bench.rules.with_face('<img src="x"', "Range 1-2, 4 Damage"))
    app.bench.upgrade(2, '<img src="x"')
    app.bench.pin()
    markup = "".join(getattr(widget, "markup", "") for widget in everything(app))
    assert 'data-key="face:&lt;img' in markup
    assert "<img" not in markup


def test_only_certainty_shows_as_nothing_or_everything():
    tiny = Fraction(1, 6**6)
    shown = [exact(chance, percent=True).split()[0] for chance in (tiny * 0, tiny, 1 - tiny)]
    assert shown == ["0.0%", "&lt;0.1%", "&gt;99.9%"]


def test_a_live_chart_gives_its_still_picture(app):
    app.bench.upgrade(1, "Omni")
    still = app.open_tab("Die").charts.length.still()
    assert still == chart_of(length_plot({"This die": app.bench.odds()}))
