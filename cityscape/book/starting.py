"""New decision notebooks, which already run: from a question, a value, dice, a game or a study."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cityscape.balance.playable import playable
from cityscape.balance.studies.kinds.overview import Overview
from cityscape.balance.studies.kinds.what_if import WhatIf
from cityscape.balance.studies.study import Study
from cityscape.balance.why import neighbours
from cityscape.balance.why.value import Value
from cityscape.book.draft import LONGEST_QUESTION, NotebookDraft
from cityscape.bots.expert.bot import Expert
from cityscape.die import Die
from cityscape.errors import CityscapeError
from cityscape.names import look_up
from cityscape.playtest import Playtest
from cityscape.rules import Ruleset
from cityscape.rules.reasons import LAYOUT
from cityscape.rules.settings import SETTINGS

GAMES = 2700

_MOST_FACES = 3
_OWN_CLAIM = "Change the claim and its bounds to say what you believe."
_BOT_LIMITS = (
    "These are bot results, and people may play differently. At most one study in twenty "
    "announces a change that is not there.",
    "Confirm a surprise with other luck: book.lab(seed=1).",
)
_AS_IT_IS = "Bots play the ruleset as it is."
_SAME_LUCK = "Bots play the rules as they are, and with the change, on the same luck."
# What designers call a setting, besides its name.
_ALSO = {"dice_cap": {"cap"}, "rerolls": {"reroll"}, "unique_faces": {"unique", "upgrade"}}


class Experiment(NamedTuple):
    """``changes`` is the arguments of a proposal, as Python. With none, it is an overview.

    ``staging`` is the settings that both sides need for the change to come into play.
    """

    words: str
    changes: str = ""
    hint: str = ""
    staging: str = ""


def _stems(text: str) -> set[str]:
    return {re.sub(r"(ing|s)$", "", word) for word in re.findall(r"[a-z]+", text.lower())}


def guess(question: str, rules: Ruleset) -> Experiment:
    words = _stems(question)
    named = [name for name in SETTINGS if _stems(name) <= words]
    named.sort(key=len, reverse=True)
    named += [name for name, also in _ALSO.items() if also <= words]
    for name in named:
        now = getattr(rules.settings, name)
        typed = map(int, re.findall(r"(?<![\w.])\d{1,3}\b(?!%|\.\d)", question))
        for value in [*(typed if type(now) is int else ()), *SETTINGS[name].around(rules)[::-1]]:
            with suppress(CityscapeError):
                if rules.change(**{name: value}) != rules:
                    hint = (
                        "This is a guess from your question. Propose any settings, or an edit "
                        'such as book.rules.with_face("Lance", "Range 2, 4 Damage").'
                    )
                    return Experiment(_SAME_LUCK, f"{name}={value!r}", hint)
    hint = (
        "To try a change, put changed = book.propose(develop_cost=2) first, and write "
        "what_if(changed, games=2700) in place of the overview."
    )
    return Experiment("Bots play every pairing of the Cities.", hint=hint)


def _experiment(
    draft: NotebookDraft,
    experiment: Experiment,
    lab: str = "",
    games: int | str = GAMES,
    faces: Sequence[str] = (),
) -> Path:
    """``faces`` are the new ones, each of which gets a claim of its own."""
    changes, staging = experiment.changes, experiment.staging
    if changes:
        draft.text("## The change")
        draft.code(f"changed = book.propose({changes})", hint=experiment.hint)
    draft.text(f"## The experiment\n\n{experiment.words}")
    staged = f".change({staging})" * bool(staging)
    asked = ", ".join(filter(None, [f"book.rules{staged}" * bool(staging), lab]))
    call = f"what_if(changed{staged}, games={games})" if changes else f"overview(games={games})"
    hint = "" if changes else experiment.hint
    draft.code(f"study = book.lab({asked}).{call}", 'study.chart("Cities")', hint=hint)
    draft.code('study.chart("Game")')
    if faces:
        draft.code('study.chart("Pick rates")')
    draft.text("## The verdict")
    if faces:
        picks = f"book.lab(changed, {lab}).overview(games={games})"
        claims = [
            f"book.claim({f'Bots buy {face} in more than one game in ten.'!r}, "
            f'with_change.figure("Pick rates", {face!r}), above=0.1)'
            for face in faces[:_MOST_FACES]
        ]
        draft.code(f"with_change = {picks}", *claims)
    if changes:
        claim = ['book.claim("The change makes games longer.", length, above=0)']
        said = "A game goes from {length:before} to {length:after}: {length}."
    else:
        words = "Every City wins between 45% and 55%."
        claim = [f'book.claim("{words}", study.figures("Cities"), above=0.45, below=0.55)']
        said = "A game lasts {length}."
    length = 'length = study.figure("Game", "Length")'
    draft.code(length, *claim, f'book.say(f"{said}")', hint=_OWN_CLAIM)
    return draft.finish(*_BOT_LIMITS)


def _played_by(bots: str | None) -> str:
    return "" if bots is None else f"bots={bots!r}"


def from_question(
    question: str, rules: Ruleset, folder: Path, bots: str | None = None, games: int = GAMES
) -> Path:
    """If the question names a setting, the experiment changes that one."""
    draft = NotebookDraft(question, folder)
    experiment = guess(draft.question, rules)
    draft.open(rules, proposing=bool(experiment.changes))
    return _experiment(draft, experiment, _played_by(bots), games)


def from_value(
    value: Value, other: str, rules: Ruleset, folder: Path, bots: str, games: int
) -> Path:
    """A value of the Why tab, against the neighbour that is labelled ``other``."""
    tried = {it.value: it for it in neighbours.neighbours(rules, value.subject, value.varied)}
    after = look_up("value", other, tried).make()
    question = f"Should {value.name} be {other}?"
    if other == "Without it":
        question = f"Is the game better without {value.name}?"
    elif other.startswith(("Without ", "Those ")):
        question = f"Is the game better with {value.name} {other[0].lower()}{other[1:]}?"
    changed = {it.name for it in after.diff(rules)}
    needed = {} if value.subject.kind == LAYOUT else neighbours.stage(rules, value.subject)
    staging = ", ".join(f"{key}={it!r}" for key, it in needed.items() if key not in changed)
    draft = NotebookDraft(question[:LONGEST_QUESTION], folder)
    return _comparison(draft, rules, after, _played_by(bots), games, staging)


def _comparison(
    draft: NotebookDraft,
    before: Ruleset,
    after: Ruleset,
    lab: str,
    games: int | str,
    staging: str = "",
) -> Path:
    changed = after.diff(before)
    settings = {it.name: getattr(after.settings, it.name) for it in changed if it.kind == "setting"}
    changes = ", ".join(f"{name}={value!r}" for name, value in settings.items())
    if in_files := len(settings) < len(changed):
        # The change is kept, and not its result, so that it follows the notebook's rules.
        ends = draft.rules(after, "after"), draft.rules(before, "before")
        changes = "Ruleset.load({}).diff({})".format(*ends)
    draft.open(before, *["Ruleset"] * in_files, proposing=bool(changed))
    words = _SAME_LUCK + f" Both have `{staging}`, so that it comes into play." * bool(staging)
    experiment = Experiment(words if changed else _AS_IT_IS, changes, staging=staging)
    return _experiment(draft, experiment, lab, games, _new_faces(before, after))


def _new_faces(before: Ruleset, after: Ruleset) -> list[str]:
    return [face.name for face in after.common_faces if face.name not in before.faces]


def _ends(study: Study) -> tuple[Ruleset, Ruleset]:
    """The study's ruleset, and the one that it tries instead, or else the same again."""
    own = study._setup.rules
    other = study._other if isinstance(study, WhatIf) else own
    return playable(own).ruleset("This notebook"), playable(other).ruleset("This notebook")


def question_of(study: Study) -> str:
    """A study's title, or a plainer question where it tries one new face."""
    before, after = _ends(study)
    if len(faces := _new_faces(before, after)) == len(after.diff(before)) == 1:
        return f"What does {faces[0]} do to the game?"
    return study.title[:LONGEST_QUESTION]


def from_study(question: str, study: Study, folder: Path) -> Path:
    """A study of the Balance tab, with the same games."""
    setup, kind, (rules, after) = study._setup, study._kind, _ends(study)
    players = list(setup.bots) if setup.bots[1:] else setup.bots[0]
    bots = "" if kind.compares_bots else f"bots={players!r}, "
    lab = f"{bots}teams={setup.teams or 'all'!r}, seed={setup.seed}"
    draft = NotebookDraft(question, folder)
    if bots and any(isinstance(bot, Expert) for bot in setup.bots):
        draft.imports.append("Expert")
    games = f"{study.games}" + f", until={setup.until!r}" * study.ended_early
    if isinstance(study, Overview | WhatIf):
        return _comparison(draft, rules, after, lab, games)
    draft.open(rules)
    arguments = ""
    for it in kind.parameters:
        keyword = f"{it.name}=" if it.usage.startswith("-") else ""
        arguments += f"{keyword}{it.as_python(study._asked[it.name], draft.beside)}, "
    draft.text("## The experiment")
    call = f"{kind.name}({arguments}games={games})"
    draft.code(f"lab = book.lab({lab})", f"study = lab.{call}", "study")
    if kind.claim is not None:
        words, title, bounds = kind.claim
        draft.text("## The verdict")
        draft.code(f'book.claim("{words}", study.figures("{title}"), {bounds})', hint=_OWN_CLAIM)
    return draft.finish(*_BOT_LIMITS)


def from_dice(question: str, dice: Sequence[Die], folder: Path, assumed: str = "") -> Path:
    """``assumed`` is the arguments of `Die.odds`, as Python. The first die is judged."""
    for side in (side for die in dice for side in die.sides):
        if dice[0].rules.faces.get(side.face.name) != side.face:
            raise CityscapeError(
                f"The face {side.face.name} is not the ruleset's, so a notebook could not build "
                "this die. Add it in the Forge, or with with_face."
            )
    draft = NotebookDraft(question, folder)
    draft.open(dice[0].rules, "Die")
    draft.text("## The experiment\n\nThese odds are exact.")
    draft.code(f"die = Die.parse({str(dice[0])!r}, book.rules)", "die")
    draft.code(f"odds = die.odds({assumed})", "odds")
    rivals = [str(die) for die in dice[1:]] or [next(iter(dice[0].rules.cities))]
    draft.text("## The verdict")
    draft.code(
        "others = [",
        *(f"    {rival!r}," for rival in rivals),
        "]",
        'damage = odds.totals["damage"].mean',
        "for other in others:",
        f'    theirs = Die.parse(other, book.rules).odds({assumed}).totals["damage"].mean',
        '    book.claim(f"It deals more Damage a roll than {other}.", damage, above=theirs)',
        hint=_OWN_CLAIM,
    )
    return draft.finish(
        "The odds are for one roll, under the assumptions that are shown with them."
    )


def from_game(question: str, game: Playtest, folder: Path) -> Path:
    """The game is kept beside the notebook with its branches, and opens at the step on screen."""
    draft = NotebookDraft(question, folder)
    draft.open(game.rules, "Playtest")
    draft.text("## The position\n\nIt keeps the ruleset that it was played with.")
    draft.code(f"game = Playtest.load({draft.beside('game', game.to_toml())})", "game")
    draft.code("game.story()")
    draft.text("## The verdict")
    city = next(iter(game.players))
    if game.over or game.round < 1:
        draft.code(
            "first, *others = game.scores.values()",
            'book.claim("The first side is ahead.", first - max(others), above=0)',
            hint=_OWN_CLAIM,
        )
    else:
        draft.code(f"city = {city!r}", "danger = game.danger(city)", "danger")
        draft.code(
            "safest = min(danger.values())",
            'book.claim(f"{city} has a hex that is under 10% fatal.", safest, below=0.1)',
            hint=_OWN_CLAIM,
        )
    return draft.finish(
        "One game proves little. Odds in a position leave out Surveys and Upgrades."
    )
