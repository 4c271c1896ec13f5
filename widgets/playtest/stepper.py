"""Stepping through a game by buttons or by a beat, and the line that says where it stands."""

from html import escape

import ipywidgets

from cityscape.engine.narration import closing
from cityscape.engine.survey import SURVEY
from cityscape.engine.turn import END_OF_TURN, GENERATE_PHASE
from cityscape.engine.upgrading import CITY_PHASE
from cityscape.play.timeline import Unit
from cityscape.table.rolls import COUNCIL
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.view import View
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.scripted import SILENT, Beat

_UNITS: dict[str, Unit] = {"action": "action", "phase": "phase", "turn": "turn", "game": "game"}
_PHASES = {"generate": GENERATE_PHASE, "survey": SURVEY, "council": COUNCIL}


class Stepper(View):
    """Its keys carry no stamp: three quick clicks mean three steps."""

    def markup(self) -> str:
        table = self.table
        begun, going = table.timeline.current.parent is not None, not table.game.over
        tip = "A bot chooses for you" if table.awaits_person else ""
        back = [button("back:game", "⇤", name="Back to the start", tip="Start", enabled=begun)]
        forward = []
        for unit in ("turn", "phase", "action"):
            word = unit.title()
            back.append(button(f"back:{unit}", f"‹ {word}", name=f"Back one {unit}", enabled=begun))
            name = f"Forward one {unit}"
            forward.append(button(f"on:{unit}", f"{word} ›", name=name, tip=tip, enabled=going))
        end_tip = "End: a bot chooses for any person"
        end = button("end", "⇥", name="Forward to the end", tip=end_tip, enabled=going)
        if table.playing:
            play = button("pause", "❚❚ Pause", classes="cs-primary", name="Pause")
        else:
            play = button(
                "play", "▶\ufe0e Play", classes="cs-primary", name="Play", tip=tip, enabled=going
            )
        return f"<div>{''.join(back)}</div>{play}<div>{''.join(reversed(forward))}{end}</div>"

    def act(self, kind: str, detail: str) -> None:
        table = self.table
        if kind in ("back", "on"):
            (table.back if kind == "back" else table.forward)(_UNITS[detail])
        else:
            {"play": table.play, "pause": table.pause, "end": table.finish}[kind]()


class StatusLine(View):
    """The round, the phase, the pile and the score."""

    def markup(self) -> str:
        game, position = self.table.game, self.table.position
        phases = [*(_PHASES[phase] for phase in position.rules.phases), CITY_PHASE, END_OF_TURN]
        track = "".join(
            f"<li{' aria-current=step' * (phase == game.phase)}>{phase}</li>"
            for phase in (phases if game.phase in phases else [game.phase])
        )
        rules, tip = position.rules, ""
        goal = f'<small title="The target score">/{rules.target_score}</small>'
        scores = "".join(
            f'<span class="cs-score" title="{escape(team)}">'
            + "".join(self.token(city.index) for city in position.cities if city.seat == seat)
            + f"<b>{score}{goal * bool(rules.target_score)}</b></span>"
            for seat, (team, score) in enumerate(game.scores.items())
        )
        label = '<span class="cs-note">Score</span>' * (not rules.target_score)
        heading = f"Round {game.round}" + f"/{rules.last_round}" * bool(rules.last_round)
        if position.last_turn >= 0 and not game.over:
            in_this_round = position.last_turn // len(position.order) + 1 == game.round
            heading = "Last round" if in_this_round else "Last turns"
            tip = f' title="Round {game.round}. {escape(closing(position))}"'
        return (
            f"<h2{tip}>{heading}</h2>" * (game.round > 0) + f'<ol class="cs-phases">{track}</ol>'
            f'<span class="cs-note" title="Dice left to Survey">Pile {position.pile}</span>'
            f'<div class="cs-scores">{label}{scores}</div>'
        )


# What each beat plays, and the milliseconds before it.
_SPEEDS: dict[str, tuple[Unit, int]] = {
    "Slow": ("action", 1100),
    "Normal": ("action", 380),
    "Fast": ("action", 60),
    "By turns": ("turn", 250),
}


class Pacer(Beat):
    """Plays on at the chosen speed."""

    def __init__(self, table: PlaytestTable, banner: Banner) -> None:
        super().__init__(banner.guard(lambda: table.tick(_SPEEDS[self.speed.value][0])))
        self._table = table
        self.speed: ipywidgets.Dropdown = ipywidgets.Dropdown(
            options=list(_SPEEDS), value="Normal", description="Speed"
        ).add_class("cs-speed")
        table.observe(self._follow, "revision")
        self.speed.observe(self._follow, "value")
        self._follow()

    def _follow(self, _change: object = None) -> None:
        self.delay = 0 if self._table.errand else _SPEEDS[self.speed.value][1]
        self.stamp = self._table.stamp if self._table.playing else SILENT
