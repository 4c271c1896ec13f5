"""`what_if`: sliders that change the bench's ruleset, and what bots make of the change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from itertools import chain
from pathlib import Path
from typing import Any

from cityscape.balance.plan import Bots, listed
from cityscape.balance.playable import playable
from cityscape.balance.studies import Balance, Study
from cityscape.balance.studies.display import chart
from cityscape.balance.studies.kinds.what_if import WhatIf
from cityscape.balance.studies.typed import read_games, read_seed
from cityscape.bots.names import label
from cityscape.engine.game import Teams
from cityscape.errors import CityscapeError
from cityscape.folder import can_write_in
from cityscape.names import counted
from cityscape.rules import Ruleset
from cityscape.rules.settings import SETTINGS
from cityscape.widgets.balance.answer import StudyViews
from cityscape.widgets.balance.dials import Dial, Dials, SettingDials, dials_of
from cityscape.widgets.balance.question import StudyQuestion
from cityscape.widgets.balance.shelf import StudyShelf
from cityscape.widgets.balance.sliders import slider, still_sliders
from cityscape.widgets.bot_menu import BOT_GROUPS, bot_menu
from cityscape.widgets.controls import undo_and_redo
from cityscape.widgets.model import Rules, Workbench
from cityscape.widgets.part import Bench, Part, bench_and, taken_up
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import field, labelled
from cityscape.widgets.toolkit.scripted import Sensor
from cityscape.widgets.toolkit.still import drawing, lines
from cityscape.widgets.toolkit.style import box
from cityscape.widgets.toolkit.tied import Tied

Sliders = str | Iterable[str] | Mapping[str, Any]

_USUAL_SLIDERS = ("develop_cost", "upgrade_cost", "dice_cap")
_CHART = "The change in each City's win rate"


@dataclass(frozen=True)
class _Question:
    """All that the answer depends on."""

    before: Ruleset
    after: Ruleset
    bots: tuple[Any, ...]
    games: int
    seed: int
    teams: Teams | None

    @classmethod
    def of(cls, study: WhatIf) -> "_Question":
        setup = study._setup
        before, after = (playable(it).ruleset("A slider") for it in (setup.rules, study._other))
        return cls(before, after, setup.bots, study.games, setup.seed, setup.teams)

    @property
    def bot_names(self) -> str:
        return " vs ".join(dict.fromkeys(map(label, self.bots)))

    def study(self, folder: Path | None = None) -> Study:
        """Unplayed, but for the games that the folder holds."""
        lab = Balance(self.before, self.bots, self.teams, self.seed, folder=folder)
        study: Study = lab.what_if(self.after, self.games, play=False)
        return study


class WhatIfSliders(Part):
    """Bots play only while a page shows it, or for ``wait``. Any change takes the figures away.

    Each setting that has a slider is a trait too. ``study`` is None until all its games are played.
    """

    rules = Tied(lambda self: self.bench.rules, lambda self, rules: self.bench.use_rules(rules))
    value = Tied(lambda self: self.bench.rules, lambda self, rules: self.bench.use_rules(rules))
    bots = Tied(
        lambda self: self._asked.bot_names,
        lambda self, bots: self._ask(bots=listed(bots, self.rules)),
    )
    games = Tied(lambda self: self._asked.games, lambda self, games: self._ask(games=games))
    seed = Tied(lambda self: self._asked.seed, lambda self, seed: self._ask(seed=seed))
    study = Tied(lambda self: self._answer())

    def __init__(
        self,
        bench: Workbench,
        sliders: list[Dials],
        asked: _Question,
        given: WhatIf | None,
        *,
        fixed: bool,
    ) -> None:
        """With ``fixed``, it compares with the same ruleset even after the bench has switched."""
        super().__init__(bench)
        banner = self.banner
        self._sliders, self._asked = sliders, asked
        self._given = given if given is not None and given.finished else None
        self._switches, self._fixed = bench.state.switches, fixed
        self._started = False
        self._views = views = StudyViews(banner, self._draw, self._play)
        self._player, self._lock = views.player, views.player.worker.lock
        self._knobs = Form(banner, "cs-sliders", self._write_sliders, enter=self._slide)
        self._who = Form(banner, "cs-line cs-who", self._write_who, enter=self._enter)
        self._sensor = Sensor()
        self._figures = box("cs-verdicts", views.results.view, views.findings)
        self._add_settings()
        self.follow(bench, "state", then=self._follow)
        self.follow(self._sensor, "shown", "present", then=self._look)
        with self._lock:
            self._begin()
        bar = box("cs-row", self._who, *undo_and_redo(bench, banner), views.transport)
        self.hold("cs-balance", self._knobs, bar, self._figures, self._sensor)

    def wait(self) -> Study:
        """Play what is left, and return the study. An interrupt leaves it playing."""
        with self._lock:
            if (known := self._answer()) is not None:
                return known
            if not self._player.standing.running:
                self._play()
        self._player.worker.wait()
        if (study := self._answer()) is None:
            raise CityscapeError(
                self._player.standing.refusal or "It stopped before its last game."
            )
        return study

    def _add_settings(self) -> None:
        def read(name: str, part: WhatIfSliders) -> object:
            return getattr(part.rules.settings, name)

        def write(name: str, part: WhatIfSliders, value: object) -> None:
            part.rules = part.rules.change(**{name: value})

        # Every widget has a `layout` of its own.
        names = [it.name for it in self._sliders if isinstance(it, SettingDials)]
        free = [name for name in names if not self.has_trait(name)]
        self.add_traits(**{name: Tied(partial(read, name), partial(write, name)) for name in free})

    def _dials(self) -> list[Dial]:
        rules, before = self.bench.rules, self._asked.before
        return [dial for it in self._sliders for dial in it.dials(rules, before)]

    def _slide(self, key: str, place: str) -> None:
        for dial in self._dials():
            if dial.key == key and int(place) < len(dial.stops):
                self.rules = dial.moved(dial.stops[int(place)])

    def _enter(self, name: str, text: str) -> None:
        read = {"games": read_games, "seed": read_seed}.get(name)
        setattr(self, name, text if read is None else read(text))

    def _follow(self) -> None:
        bench, before = self.bench, self._asked.before
        if not self._fixed and self._switches != bench.state.switches:
            before, self._switches = taken_up(bench), bench.state.switches
        self._take(replace(self._asked, before=before, after=bench.rules))
        self._knobs.draw()

    def _ask(self, **changes: Any) -> None:
        asked = replace(self._asked, **changes)
        asked.study()  # Refuses bad input to whoever gave it.
        self._take(asked)

    def _take(self, asked: _Question) -> None:
        with self._lock:
            if asked != self._asked:
                self._asked = asked
                self._begin()

    def _begin(self) -> None:
        """The last answer goes before anything shows the new question."""
        self._started = False
        self._player.forget()
        self._knobs.draw()
        self._who.draw()
        self._look()

    def _look(self) -> None:
        with self._lock:
            if self._sensor.shown and self._differs and not self._started:
                self._play()
            elif self._started and not self._sensor.present and self._player.standing.running:
                # Its cell was run again or cleared, and nobody is left to press Stop.
                self._started = False
                self._player.stop()

    @property
    def _differs(self) -> bool:
        return self._asked.before != self._asked.after

    def _play(self) -> None:
        self._started = True
        asked, given, shelf = self._asked, self._stored(), StudyShelf(self.bench.folder)

        def study() -> Study:
            return given or asked.study(shelf.games if can_write_in(shelf.games) else None)

        self._player.start(study, shelf.prune)

    def _stored(self) -> Study | None:
        given = self._given
        return given if given is not None and _Question.of(given) == self._asked else None

    def _answer(self) -> Study | None:
        standing = self._player.standing
        done = standing.finished and not standing.running
        return self._stored() or (standing.study if done else None)

    def _draw(self) -> None:
        for view in (self._figures, self._views.transport):
            view.layout.display = None if self._differs else "none"
        self._views.draw("What if")
        if self._player.standing.finished:
            self.announce()

    def _write_sliders(self) -> str:
        return "".join(map(slider, self._dials()))

    def _write_who(self) -> str:
        asked = self._asked
        names, known = asked.bot_names, [*chain(*BOT_GROUPS.values())]
        bots = bot_menu("bots", "Bots", names) if names in known else f"<b>{escape(names)}</b>"
        games = field("games", "Games", f"{asked.games:,}", size="7", title="With each ruleset")
        seed = field("seed", "Seed", str(asked.seed), size="2")
        advice = self._unchanged() + " Move a slider." * bool(self._sliders)
        hint = f'<span class="cs-note">{escape(advice)}</span>' * (not self._differs)
        return labelled("Bots", bots) + labelled("Games", games) + labelled("Seed", seed) + hint

    def _unchanged(self) -> str:
        return f"Nothing differs from {self._asked.before.name} yet."

    def words(self) -> str:
        asked = self._asked
        if (study := self._answer()) is not None:
            return "\n".join([study.title, *study.summary()])
        changes = "; ".join(map(str, asked.after.diff(asked.before)))
        what = f"From {asked.before.name}: {changes}." if self._differs else self._unchanged()
        games = counted(asked.games, "game")
        who = f"Bots ({asked.bot_names}) will play {games} with each ruleset."
        return f"{what}\nNo figures yet. {who}"

    def still(self) -> str:
        """It has figures only once all are in, so it never depends on how far play has come."""
        title, *sentences = self.words().splitlines()
        still = still_sliders(self._dials()) + lines(*sentences, title=title)
        if (study := self._answer()) is not None:
            still += drawing(chart(_CHART, study["Cities"], study.bots), _CHART, 640)
        return still

    def close(self) -> None:
        if self.comm is not None and self.children:
            self._player.worker.cancel()
        super().close()


def _is_stops(name: str, value: object) -> bool:
    """A list is one value of a setting such as ``starting_dice``, unless it holds lists."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return False
    schema = SETTINGS[name].schema if name in SETTINGS else {}
    is_list = any(it.get("type") == "array" for it in schema.get("anyOf", [schema]))
    return not is_list or any(isinstance(it, list | tuple) for it in value)


def _named(sliders: Any, settings: dict[str, Any]) -> dict[str, Any]:
    """Each slider's name, with its start, its stops or None."""
    if sliders is None:
        return settings or dict.fromkeys(_USUAL_SLIDERS)
    if isinstance(sliders, str) or not isinstance(sliders, Iterable):
        sliders = [sliders]
    return (dict(sliders) if isinstance(sliders, Mapping) else dict.fromkeys(sliders)) | settings


def what_if(
    sliders: Sliders | Study | Workbench | None = None,
    bench: Bench = None,
    *,
    against: Rules = None,
    bots: Bots | None = None,
    games: int | None = None,
    seed: int | None = None,
    teams: Teams | None = None,
    **settings: Any,
) -> WhatIfSliders:
    """Sliders for settings, or for the numbers of a face or a City, and what moving them does.

    ``develop_cost=2`` starts a slider at 2, and ``develop_cost=range(1, 6)`` gives it its stops.
    Bots compare the bench's ruleset with ``against``: by default, that ruleset before any edit.
    Given a what-if ``Study``, it opens on that study's question and figures.
    """
    given = sliders if isinstance(sliders, Study) else None
    if given is None:
        on, named = bench_and(sliders, bench)
        usual, wanted = StudyQuestion(), _named(named, settings)
        players = listed(usual["bots"], on.rules)
        size = read_games(usual["games"]), read_seed(usual["seed"])
        asked = _Question(taken_up(on), on.rules, players, *size, "all")
    elif isinstance(given, WhatIf):
        asked = _Question.of(given)
        on, _ = bench_and(None, asked.before if bench is None else bench)
        changes = asked.after.diff(asked.before)
        wanted = {it.name: None for it in changes if it.kind == "setting"} | settings
    else:
        raise CityscapeError(f"Sliders open on a what-if, and “{given.title}” is not one.")

    dials, rules = {}, asked.after
    for name, value in wanted.items():
        found = dials_of(name, rules)
        if _is_stops(found.name, value):
            found = dials_of(name, rules, value)
        elif value is not None and not isinstance(found, SettingDials):
            raise CityscapeError(f"Only a setting takes a value. Give {found.name} by name alone.")
        elif value is not None:
            rules = rules.change(**{found.name: value})
        dials[found.name] = found
    options: dict[str, Any] = {
        "before": None if against is None else Ruleset.load(against),
        "bots": None if bots is None else listed(bots, rules),
        **{"games": games, "seed": seed, "teams": teams},
    }
    asked = replace(asked, after=rules, **{k: it for k, it in options.items() if it is not None})
    asked.study()  # Refuses bad input before the bench is touched.
    on.use_rules(rules)
    return WhatIfSliders(on, [*dials.values()], asked, given, fixed=against is not None)
