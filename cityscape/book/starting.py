"""New decision notebooks, which already run: from a question, dice, a game or a comparison."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cityscape.balance.playable import ruleset_for
from cityscape.balance.studies.box import Box
from cityscape.balance.studies.forbid import Forbid
from cityscape.balance.studies.playtests import Playtests
from cityscape.balance.studies.study import Study
from cityscape.balance.studies.styles import Styles
from cityscape.balance.studies.sweep import Sweep
from cityscape.balance.studies.what_if import WhatIf
from cityscape.book.guessing import Experiment, guess
from cityscape.book.text import as_markdown
from cityscape.die import Die
from cityscape.engine.game import Teams
from cityscape.errors import CityscapeError, FileError
from cityscape.folder import make_folder
from cityscape.playtest import Playtest
from cityscape.rules import Ruleset
from cityscape.rules.files import write_atomically

LONGEST_QUESTION = 500

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_BOT_LIMITS = (
    "These are bot results, and people may play differently. About one interval in twenty "
    "misses by chance: confirm a surprise with `book.lab(seed=1)`."
)
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d|dashboard")


class _Draft:
    """A notebook and the files beside it. It takes a name that none of them would overwrite."""

    def __init__(self, question: str, folder: Path) -> None:
        self.question = " ".join(question.split())
        if not 0 < len(self.question) <= LONGEST_QUESTION:
            raise CityscapeError(
                f"Give a question of up to {LONGEST_QUESTION} characters, such as "
                '"Should the dice cap be 5?"'
            )
        self.folder = make_folder(folder)
        taken = {path.name.casefold().partition(".")[0] for path in self.folder.iterdir()}
        slug = _slug(self.question)
        names = (slug if n == 1 else f"{slug}-{n}" for n in count(1))
        self.stem = next(name for name in names if name not in taken)
        self.cells = [new_markdown_cell(f"# {as_markdown(self.question)}")]
        self._beside: dict[str, str | bytes] = {}

    def text(self, markdown: str) -> None:
        self.cells.append(new_markdown_cell(markdown))

    def code(self, *lines: str) -> None:
        self.cells.append(new_code_cell("\n".join(lines)))

    def beside(self, role: str, content: str | bytes, kind: str = "toml") -> str:
        """Keep a file beside the notebook, and give its name as Python."""
        self._beside[name := f"{self.stem}.{role}.{kind}"] = content
        return repr(name)

    def rules(self, rules: Ruleset, role: str = "rules") -> str:
        same = (name for name in Ruleset.shipped() if name == rules.name)
        if (name := next(same, None)) and Ruleset.load(name) == rules:
            return repr(name)
        return self.beside(role, rules.to_toml())

    def open(self, rules: Ruleset, *names: str) -> None:
        self.text(
            "## The claim\n\nWrite here what you expect, and why, before you look at the result."
        )
        if own := rules.to_data(reasons=False).get("clauses"):
            self.text(f"First define your own clauses here: {as_markdown('; '.join(own))}.")
        imported = ", ".join(["Book", *names])
        self.code(
            f"from cityscape import {imported}", "", f"book = Book({self.rules(rules)})", "book"
        )

    def finish(self, limits: str) -> Path:
        self.text(f"## Limits\n\n{limits}\n\n## Decision\n\nWrite here what you will do.")
        notebook = new_notebook(cells=self.cells, metadata={"kernelspec": _KERNEL})
        path = self.folder / f"{self.stem}.ipynb"
        try:
            path.touch(exist_ok=False)
        except OSError as error:
            raise FileError(f"{path} cannot be written: {error.strerror}.") from None
        for name, content in self._beside.items():
            write_atomically(self.folder / name, content)
        write_atomically(path, nbformat.writes(notebook) + "\n")
        return path


def _slug(question: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", question).casefold())
    slug = "-".join(words).encode()[:60].decode(errors="ignore").strip("-")
    return f"{slug}-question" if _RESERVED.fullmatch(slug) else slug or "question"


def _experiment(draft: _Draft, experiment: Experiment, lab: str = "", games: int = 2700) -> Path:
    draft.text(f"## The experiment\n\n{experiment.words}")
    changes = experiment.changes
    call = f"what_if({changes}, games={games})" if changes else f"overview(games={games})"
    draft.code(f"study = book.lab({lab}).{call}", 'study.chart("Cities")')
    draft.code('study.chart("Game")')
    draft.text("## The verdict\n\nChange the claim and its bounds to say what you believe.")
    if changes:
        claim = ['book.claim("The change makes games longer.", length, above=0)']
        said = "A game goes from {length:before} to {length:after}: {length}."
    else:
        words = "Every City wins between 45% and 55%."
        claim = [f'book.claim("{words}", study.figures("Cities"), above=0.45, below=0.55)']
        said = "A game lasts {length}."
    draft.code('length = study.figure("Game", "Length")', *claim, f'book.say(f"{said}")')
    return draft.finish(_BOT_LIMITS)


def from_question(question: str, rules: Ruleset, folder: Path) -> Path:
    """If the question names a setting, the experiment changes that one."""
    draft = _Draft(question, folder)
    draft.open(rules)
    return _experiment(draft, guess(draft.question, rules))


def from_comparison(
    question: str,
    before: Ruleset,
    after: Ruleset,
    folder: Path,
    *,
    bots: str = "heuristic",
    teams: Teams = "all",
    seed: int = 0,
    games: int = 2700,
) -> Path:
    """The same games as the dashboard played, so the notebook shows the same figures."""
    draft = _Draft(question, folder)
    draft.open(before)
    changed = after.diff(before)
    settings = {it.name: getattr(after.settings, it.name) for it in changed if it.kind == "setting"}
    changes = ", ".join(f"{name}={value!r}" for name, value in settings.items())
    if len(settings) < len(changed):
        changes = draft.rules(after, "after")
    listed = "".join(f"\n- {as_markdown(str(change))}" for change in changed)
    words = f"Bots play both rulesets on the same luck. The changes:\n{listed}"
    experiment = Experiment(words if changed else "Bots play the ruleset as it is.", changes)
    return _experiment(draft, experiment, f"bots={bots!r}, teams={teams!r}, seed={seed}", games)


def _asked(study: Study, draft: _Draft) -> tuple[str, str, str, str]:
    """The call that asks it again, and a first claim: its words, its table and its bounds."""
    if isinstance(study, Sweep):
        words = "The side that goes first wins under 60% at every value."
        return f"sweep({study._axes!r}, ", words, "First turn wins", "below=0.6"
    if isinstance(study, Forbid):
        call = f"forbid({list(study._bans.values())!r}, seat={study._seat}, "
        return call, "A side that goes without wins less.", "Win rate", "below=0"
    if isinstance(study, Playtests):
        log = draft.beside("log", study._log.to_bytes("log.csv"), "csv")
        return (
            f"playtests({log}, ",
            "No real game is rare among bot games.",
            "Playtests",
            "above=0.05",
        )
    if isinstance(study, Box):
        return "box(", "Each piece runs short in under 5% of games.", "Shortages", "below=0.05"
    return "styles(", "No style wins over 60%.", "Styles", "below=0.6"


def from_study(question: str, study: Study, folder: Path) -> Path:
    """A study of the Balance tab, with the same games."""
    setup = study._setup
    rules = ruleset_for("This notebook", setup.rules)
    bots, teams = str(setup.bots[0]), setup.teams or "all"
    if not isinstance(study, Sweep | Forbid | Playtests | Box | Styles):
        after = ruleset_for("This notebook", study._other) if isinstance(study, WhatIf) else rules
        return from_comparison(
            question,
            rules,
            after,
            folder,
            bots=bots,
            teams=teams,
            seed=setup.seed,
            games=study.games,
        )
    draft = _Draft(question, folder)
    draft.open(rules)
    call, words, title, bounds = _asked(study, draft)
    players = "" if isinstance(study, Styles) else f"bots={bots!r}, "
    draft.text("## The experiment")
    draft.code(
        f"lab = book.lab({players}teams={teams!r}, seed={setup.seed})",
        f"study = lab.{call}games={study.games})",
        "study",
    )
    draft.text("## The verdict\n\nChange the claim and its bounds to say what you believe.")
    draft.code(f'book.claim("{words}", study.figures("{title}"), {bounds})')
    return draft.finish(_BOT_LIMITS)


def from_dice(question: str, dice: Sequence[Die], folder: Path, assumed: str = "") -> Path:
    """``assumed`` is the arguments of `Die.odds`, as Python. The first die is judged."""
    for side in (side for die in dice for side in die.sides):
        if dice[0].rules.faces.get(side.face.name) != side.face:
            raise CityscapeError(
                f"The face {side.face.name} is not the ruleset's, so a notebook could not build "
                "this die. Add it in the Forge, or with with_face."
            )
    draft = _Draft(question, folder)
    draft.open(dice[0].rules, "Die")
    draft.text("## The experiment\n\nThese odds are exact.")
    draft.code(f"die = Die.parse({str(dice[0])!r}, book.rules)", "die")
    draft.code(f"odds = die.odds({assumed})", "odds")
    rivals = [str(die) for die in dice[1:]] or [next(iter(dice[0].rules.cities))]
    draft.text("## The verdict\n\nChange the claim to say what you believe.")
    draft.code(
        "others = [",
        *(f"    {rival!r}," for rival in rivals),
        "]",
        'damage = odds.totals["damage"].mean',
        "for other in others:",
        f'    theirs = Die.parse(other, book.rules).odds({assumed}).totals["damage"].mean',
        '    book.claim(f"It deals more Damage a roll than {other}.", damage, above=theirs)',
    )
    return draft.finish("Yields are nominal: a target is in Range, and every cost is paid.")


def from_game(question: str, game: Playtest, folder: Path) -> Path:
    """The game is kept beside the notebook with its branches, and opens at the step on screen."""
    draft = _Draft(question, folder)
    draft.open(game.rules, "Playtest")
    draft.text("## The position\n\nIt keeps the ruleset that it was played with.")
    draft.code(f"game = Playtest.load({draft.beside('game', game.to_toml())})", "game")
    draft.code("game.story()")
    draft.text("## The verdict\n\nChange the claim to say what you believe.")
    city = next(iter(game.players))
    if game.over or game.round < 1:
        draft.code(
            "first, *others = game.scores.values()",
            'book.claim("The first side is ahead.", first - max(others), above=0)',
        )
    else:
        draft.code(f"city = {city!r}", "danger = game.danger(city)", "danger")
        draft.code(
            "safest = min(danger.values())",
            'book.claim(f"{city} has a hex that is under 10% fatal.", safest, below=0.1)',
        )
    return draft.finish(
        "One game proves little. Odds in a position leave out Surveys and Upgrades."
    )
