"""What must hold of the table at every step of any game."""

from cityscape.table import generator


def check_table(position, settings):
    on_the_map = sum(map(bool, position.pips))
    held = sum(generator.count(city.dice) for city in position.cities)
    assert position.pile + on_the_map + held == settings.resource_dice
    assert position.pile >= 0
    assert min(position.supply) >= 0
    placed = [city.hex for city in position.cities if city.hex >= 0]
    assert len(set(placed)) == len(placed)
    for city in position.cities:
        # A City keeps its dice when a raised cap falls again.
        assert generator.count(city.dice) <= city.rules.dice_cap or position.rules.passing
        assert generator.of(generator.listed(city.dice)) == city.dice
        assert city.developments == position.owners.count(city.index)
        assert min(city.armor, city.rerolls) >= 0
        assert position.ending or not city.perished or position.is_in_an_effect()
