"""The formulas for planes and pipelines, held against the engine."""

import pytest

from cityscape import CityscapeError, Design
from cityscape.games.logistics import Route

GAME = Design.load("logistics")


@pytest.mark.parametrize("terrain", ["grass", "mountain", "desert"])
@pytest.mark.parametrize(("distance", "load"), [(4, 1), (9, 5), (12, 20)])
def test_the_engine_agrees_with_the_formulas_and_one_less_fails(terrain, distance, load):
    route = Route(GAME, distance, load, terrain)
    plans = [route.plane(), route.pipeline("pedestrian"), route.pipeline("car")]
    plans += [route.pipeline("car", 2), route.pipeline("car", by_ground=True)]
    for plan in filter(None, plans):
        assert route.play(plan)[:4] == (2 * load, 2 * plan.fuel, 2 * plan.every, "")
        less = (
            plan._replace(fuel=plan.fuel - 1) if plan.fuel else plan._replace(units=plan.units - 1)
        )
        assert not less.units or route.play(less).stuck


def test_a_pipeline_pays_once_the_plane_has_burnt_the_difference():
    route = Route(GAME, 20, 4, "desert")
    line, plane, trips = route.cheapest_pipeline(), route.plane(), route.break_even()
    assert (line.setup, plane.setup, plane.fuel, trips) == (95, 24, 36, 2)
    assert Route(GAME, 20, 37).break_even() is None
    with pytest.raises(CityscapeError, match="distance is a whole number from 4 to 25"):
        Route(GAME, 99, 4)
