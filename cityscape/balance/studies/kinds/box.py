"""The box: how many of each piece games really use."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from cityscape.balance.playable import playable
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.declaring import FirstClaim, Kind
from cityscape.balance.studies.kinds.overview import RUN
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import Sample
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import GRID, Tables, distribution, estimates, table
from cityscape.balance.studies.wording import figure, number
from cityscape.names import either, some

# The designer's retail estimate says "82+" and "36+".
DESIGNERS_FACES, DESIGNERS_DICE = 82, 36

_SHARES = {"median": 0.5, "99th percentile": 0.99, "most": 1.0}
_IN_PLAY, _STOCK, _DICE = "Faces in one game", "Faces to stock every kind", "Resource dice"


def _sold_out(games: Games) -> dict[str, Sample]:
    """The faces whose whole supply is ever in use. A starting face has more copies than that."""
    rules = games.rules
    starting = {side.face.name for city in rules.cities.values() for side in city.die}
    loose = {name: n for name, n in rules.supply.items() if n and name not in starting}
    emptied = {f"All {n} {name}": games[f"peak_{name}"] >= n for name, n in loose.items()}
    return {name: Sample.of(it) for name, it in emptied.items() if it.any()}


@Kind(
    "box",
    "The box",
    "how many of each piece games use",
    place=70,
    note="How many faces, dice, tokens and tracks games of {} really use.",
    claim=FirstClaim("Each piece runs short in under 5% of games.", "Shortages", "below=0.05"),
)
class BoxContents(Study):
    """How many faces, dice, tokens and tracks games use."""

    def __init__(self, setup: Setup, games: int = GAMES) -> None:
        super().__init__(setup, games)
        self._rules = playable(setup.rules).ruleset("The box")
        self.title = f"The box for {setup.rules.name}"
        self._add(RUN)

    def _sizes(self, samples: dict[str, Sample]) -> dict[tuple[str, str], tuple[object, ...]]:
        return {
            (name, size): (*sample.quantile(share), self.bots, sample.unit)
            for name, sample in samples.items()
            for size, share in _SHARES.items()
        }

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        games = played(RUN)
        assert isinstance(games, Games)
        bought = {name: bool(sample.values.any()) for name, sample in games.picks()}
        faces = {
            name: Sample.of(games[f"peak_{name}"], "faces")
            for name in games.rules.faces
            if name in bought or games[f"peak_{name}"].any()
        }
        in_play = sum((it.values for it in faces.values()), np.zeros(len(games.frame), np.int16))
        dice, pile = games["peak_dice"], games.rules.settings.resource_dice
        pieces = {
            _DICE: Sample.of(dice, "dice"),
            "Development tokens": Sample.of(games["peak_tokens"], "tokens"),
            "Tracks": Sample.of(games["peak_tracks"], "tracks"),
            _IN_PLAY: Sample.of(in_play, "faces"),
        }
        rows = self._sizes(pieces)
        for size, share in _SHARES.items():
            stock = sum(sample.quantile(share).value for sample in faces.values())
            rows[_STOCK, size] = (stock, math.nan, math.nan, len(dice), self.bots, "faces")
        short = {f"More than {DESIGNERS_FACES} faces": Sample.of(in_play > DESIGNERS_FACES)}
        if pile > DESIGNERS_DICE:
            short[f"More than {DESIGNERS_DICE} dice"] = Sample.of(dice > DESIGNERS_DICE)
        short[f"All {pile} dice"] = Sample.of(dice >= pile)
        short |= _sold_out(games)
        supply = games.rules.supply
        unbought = [name for name in bought if not bought[name] and supply.get(name) != 0]
        note = (
            "The most in use at one time in a game. A box must stock every kind of face at once, "
            "so the last rows add up each kind's own figure. Such a sum has no interval, nor has "
            "the most, which grows with the number of games."
        )
        each = "The most copies on the dice at one time in a game, starting faces included."
        return {
            "Pieces": table(rows, ("piece", "size"), kind=GRID, note=note),
            "Faces": table(
                self._sizes(faces), ("face", "size"), kind=GRID, note=each, unbought=unbought
            ),
            "Shortages": estimates(short.items(), "games that use", self.bots),
            "Dice in use": distribution(dice, "dice", self.bots),
        }

    def _pages(self, tables: Tables) -> dict[str, Page]:
        short = card(tables, "Shortages", "Games that use…")
        dice = card(tables, "Dice in use", "Most in use at once")
        faces = card(tables, "Faces", "Copies of each face")
        return {"Summary": [[card(tables, "Pieces")], [short, dice]], "Faces": [[faces]]}

    def _findings(self, tables: Tables) -> Iterator[str]:
        sizes: dict[str, list[str]] = {}
        usual = self._rules.settings.face_supply
        pieces, settings = tables["Pieces"], self._rules.settings
        for (piece, size), value in zip(pieces.index, pieces["value"], strict=True):
            sizes.setdefault(piece, []).append(f"{size} {number(value, '')}")
        claims = {_DICE: DESIGNERS_DICE, _STOCK: DESIGNERS_FACES}
        for piece, said in sizes.items():
            claim = f", against the designer's {claims[piece]}+" if piece in claims else ""
            yield f"{piece}: {', '.join(said)}{claim}."
        if unbought := tables["Faces"].attrs["unbought"]:
            yield f"No bot bought {either(unbought)}. People who do will need more faces."
        for row in tables["Shortages"].itertuples():
            if row.value:
                yield f"{row.Index} are in use in {figure(row)}."
        yield (
            "Games cannot use more than the ruleset supplies. To see what they would take, raise "
            f"resource_dice ({settings.resource_dice}) and face_supply ({settings.face_supply})."
        )
        if own := [f"{name} {n}" for name, n in self._rules.supply.items() if n != usual]:
            yield f"Some faces have a supply of their own: {some(own, 10)}."
        if not settings.unique_faces:
            yield "Unique faces are off, so the count leaves them out."
