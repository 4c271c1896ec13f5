"""The Best die tab, put together."""

from cityscape.die import Die
from cityscape.widgets.best import markup
from cityscape.widgets.best.controls import Aim, Limits, Target
from cityscape.widgets.best.curve import Curve
from cityscape.widgets.best.search import Findings, Question, Searcher
from cityscape.widgets.die.controls import Toolbar, assumed_by
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.scripted import Sensor
from cityscape.widgets.toolkit.style import Panel, box


class BestPanel(Panel):
    """The aim on the left. On the right the best dice, the next Upgrade and a build order."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        self.found: Findings | None = None
        self.searcher = Searcher(self._show, banner.show)
        self.sensor = Sensor()
        self.aim = Aim(bench, banner)
        self.limits = Limits(bench, banner, self._search)
        self.target = Target(bench, banner, self._search)
        self.curve = Curve(banner, self.limits.allow)
        self.dice = Picture("cs-card cs-best-dice", markup=markup.WAITING)
        self.advice = Picture("cs-card cs-advice", markup=markup.WAITING)
        self.order = Picture(markup=markup.WAITING)
        self.dice.on_key(banner.guard(self.press))
        self.advice.on_key(banner.guard(self.press))
        self.order.on_key(banner.guard(self.press))
        # These come after the controls' own observers, so the controls are up to date by then.
        bench.observe(banner.guard(self._search), ["die", "rules", "assumptions"])
        self.sensor.observe(banner.guard(self._search), "shown")

        children = [
            Toolbar(bench, banner).view,
            box("cs-column cs-asking", self.aim.view, self.limits.view, self.curve.view),
            self.dice,
            self.advice,
            box("cs-card cs-build-order", self.target.view, self.order),
            self.sensor,
        ]
        super().__init__("cs-best", *children)

    def press(self, key: str) -> None:
        """Act on a die's button, whose key is such as ``Load:`` and the die's notation."""
        action, _, notation = key.partition(":")
        actions = {"Load": self._load, "Pin": self._bench.pin, "Plan": self.target.choose}
        actions[action](Die.parse(notation, self._bench.rules))

    def _load(self, die: Die) -> None:
        """The best die from the loaded one on is another die, so the build order is held still."""
        found = self.found
        if found and (route := found.route(self.limits.upgrades, self.target.route)):
            self.target.follow(route, [die, *(step.die for step in found.orders.get(route, ()))])
        self._bench.load(die)

    def _search(self, _change: object = None) -> None:
        self.searcher.cancel()
        bench, limits = self._bench, self.limits
        die = Die(bench.die, bench.rules)
        asked = Question(die, bench.rules, assumed_by(bench), limits.supply, limits.unique)
        if self.found is not None and self.found.question != asked:
            self.found = None
        if self.sensor.shown:
            self.found = self.found or Findings(asked)
            self.searcher.start(self.found, limits.upgrades, self.target.route)
        elif self.found is None:
            self._show()

    def _show(self) -> None:
        found, upgrades = self.found, self.limits.upgrades
        if found is None:
            self.dice.markup = self.advice.markup = self.order.markup = markup.WAITING
            if self.curve.values:
                self.curve.show({}, upgrades)
            return
        self.dice.markup = markup.best_dice(found, upgrades)
        self.advice.markup = markup.advice(found)
        self.order.markup = markup.build_order(found, found.route(upgrades, self.target.route))
        values = {count: best[0].value for count, best in found.best.items()}
        self.curve.show(values, upgrades)
