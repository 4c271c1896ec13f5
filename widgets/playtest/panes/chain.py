"""One City's die, unfolded, with its chain as it resolves."""

from html import escape

from cityscape.die.drawing import die_svg
from cityscape.names import either
from cityscape.play.protocol import NOBODY
from cityscape.playtest.values import CityStatus
from cityscape.rules.cards import Side
from cityscape.rules.cube import SIDES
from cityscape.widgets.playtest.view import View


class Chain(View):
    """A click on a side resolves it when that is legal, and during an Upgrade picks it."""

    def markup(self) -> str:
        table, index = self.table, self._city()
        city = table.game.city(table.position.cities[index].rules.name)
        sides, mount = list(city.die.sides), table.picked_mount
        selected = city.waiting[0] if len(city.waiting) == 1 else None
        if mount is not None and mount.city == index and mount.face and mount.side:
            sides[mount.side - 1], selected = Side(mount.face, mount.towards), mount.side
        clickable = any(choice.side for choice in table.choices if choice.city == index)
        chain = () if clickable and table.choices[0].attaches else city.chain
        spent = [side for side in SIDES if chain.count(side) >= city.die[side].face.times]
        net = die_svg(
            sides,
            selected=selected,
            used=[side for side in spent if side not in (selected, *city.waiting)],
            chain=chain,
            compact=True,
            key="side" if clickable else None,
        )
        for side in SIDES:
            key = f"side:{side}"
            net = net.replace(f'data-key="{key}"', f'data-key="{self.stamped(key)}"')
        return (
            f'{net}<div class="cs-whose">{self.token(index)}'
            f"<h2>{escape(city.name)}’s die</h2></div>"
            f'<div class="cs-links">{_links(city)}</div>'
        )

    def act(self, kind: str, detail: str) -> None:
        city, side = self._city(), int(detail)
        there = [c for c in self.table.choices if (c.city, c.side) == (city, side)]
        if there and there[0].attaches:
            self.table.pick_side(side)
        elif there:
            self.table.choose(there[0])

    def _city(self) -> int:
        """The one picked; else the one that just acted, unless a person must choose for another."""
        table = self.table
        if table.picked_city is not None:
            return table.picked_city
        step, acted = table.timeline.current, NOBODY
        if step.parent is not None and step.action is not None:
            acted = step.parent.state.player(step.action)
        offered = [choice.city for choice in table.choices if choice.city != NOBODY]
        asked = table.awaits_person or table.at_a_roll
        if offered and acted not in offered and (asked or table.choices[0].attaches):
            return offered[0]
        return table.position.movers()[0].index if acted == NOBODY else acted


def _links(city: CityStatus) -> str:
    def named(side: int) -> str:
        return f"{escape(city.die[side].face.name)} ({side})"

    links = [f"<b>{named(side)}</b>" for side in city.chain]
    if city.waiting:
        links.append(f"<em>next: {either(map(named, city.waiting))}</em>")
    if not links:
        return '<span class="cs-note">Its chain shows here once it has rolled.</span>'
    return " → ".join(links)
