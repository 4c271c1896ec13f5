"""What goes in the box: which pieces a ruleset needs, and how many of each."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from cityscape.effects.parts.abilities import ability_text
from cityscape.effects.parts.clause import profiles
from cityscape.rules.cards import CityCard, Face, Side
from cityscape.rules.cube import SIDES
from cityscape.rules.printing import cities, faces, reminders, table
from cityscape.rules.printing import sizes as mm
from cityscape.rules.printing.pages import Drawing, PieceRun
from cityscape.rules.terrain import USUAL_TERRAIN
from cityscape.table.terrain import NO_TERRAIN

if TYPE_CHECKING:
    from cityscape.rules.ruleset import Ruleset

TRACKS = 24
TERRAIN_TOKENS = 8
_TOKENS_A_ROW = 4
_LONGEST_OWNER = 16

Entry = TypeVar("Entry")
Named = tuple[str, Sequence[Side]]


class PrintKit:
    """Sections of runs. Faces have pages of their own, since they may go on sticker paper."""

    def __init__(self, rules: Ruleset, sizes: mm.Sizes) -> None:
        self.rules, self.sizes = rules, sizes
        self._liveries = cities.liveries(rules.cities)
        self._owners = rules._draft.owners()

    def whole(self) -> list[list[PieceRun]]:
        rules = self.rules
        cards = list(rules.cities.values())
        supply = [self._loose(rules.faces[name], n) for name, n in rules.supply.items()]
        large = [*self._city_cards(cards), *self._reminders()]
        return [
            [self._faces([*supply, *self._own_faces(cards)])],
            [self._cards("City cards and reminders", large)],
            [self._regions(), self._maps(), *self._counters(rules.common_faces, cards)],
            [self._nets([(card.name, card.die) for card in cards])],
        ]

    def part(
        self, some: Sequence[Face], cards: Sequence[CityCard], dice: Sequence[Named]
    ) -> list[list[PieceRun]]:
        """Only these faces, Cities and dice, on as few pages as they will go."""
        supply, usual = self.rules.supply, self.rules.settings.face_supply
        loose = [self._loose(face, max(supply.get(face.name, usual), 1)) for face in some]
        return [
            [
                self._nets([*dice, *((card.name, card.die) for card in cards)]),
                self._cards("City cards", self._city_cards(cards)),
                self._faces([*loose, *self._own_faces(cards)]),
                *self._counters((), cards),
            ]
        ]

    def _short(self, city: str) -> str:
        """What marks a face as a City's: its name if there is room, or else its letters."""
        return city if len(city) <= _LONGEST_OWNER else self._liveries[city].letters

    def _faces(self, pieces: Sequence[tuple[Drawing, int]]) -> PieceRun:
        return PieceRun("Faces", self.sizes.face, self.sizes.face, pieces)

    def _loose(self, face: Face, copies: int) -> tuple[Drawing, int]:
        if owners := self._owners.get(face.name):
            return self._unique(face, owners[0] if len(owners) == 1 else ""), len(owners)
        return partial(faces.loose_face, face, self.sizes.face), copies

    def _unique(self, face: Face, owner: str) -> Drawing:
        note = f"Unique: {self._short(owner)}" if owner else "Unique"
        return partial(faces.loose_face, face, self.sizes.face, note)

    def _own_faces(self, cards: Sequence[CityCard]) -> list[tuple[Drawing, int]]:
        starting: list[Drawing] = [
            partial(faces.attached_face, number, side, self.sizes.face, self._short(card.name))
            for card in cards
            for number, side in zip(SIDES, card.die, strict=True)
        ]
        unique = [self._unique(face, card.name) for card in cards for face in card.unique_faces]
        return [(draw, 1) for draw in (*starting, *unique)]

    def _cards(self, title: str, pieces: Sequence[tuple[Drawing, int]]) -> PieceRun:
        return PieceRun(title, mm.CARD_WIDTH, mm.CARD_HEIGHT, pieces)

    def _city_cards(self, cards: Sequence[CityCard]) -> list[tuple[Drawing, int]]:
        settings = self.rules.settings
        return [(partial(cities.city_card, c, settings, self._liveries[c.name]), 1) for c in cards]

    def _reminders(self) -> list[tuple[Drawing, int]]:
        settings, common = self.rules.settings, self.rules.common_faces
        grounds = self.rules._legend.grounds
        usual = self.rules._terrain == tuple(USUAL_TERRAIN.values())
        glossary = _shared_out(common, reminders.FACES_A_CARD)
        terms = reminders.new_terms(card for _, card in self.rules._draft.cards())
        drawings: list[Drawing] = [
            partial(reminders.turn_card, settings, [it.name for it in grounds if not it.passable]),
            partial(reminders.terms_card, settings),
            *(
                partial(reminders.new_terms_card, it)
                for it in _shared_out(terms, reminders.TERMS_A_CARD)
            ),
            *(
                partial(reminders.terrain_card, grounds[at : at + reminders.KINDS_A_CARD])
                for at in range(0, 0 if usual else len(grounds), reminders.KINDS_A_CARD)
            ),
            *(
                partial(reminders.glossary_card, some, number, len(glossary))
                for number, some in enumerate(glossary, 1)
            ),
        ]
        return [(draw, settings.seats) for draw in drawings]

    def _regions(self) -> PieceRun:
        across, legend = self.sizes.hex, self.rules._legend
        tiles = [(partial(table.region_tile, it, legend, across), 1) for it in self.rules.regions]
        return PieceRun("Regions", *table.region_size(across), tiles, outlined=True)

    def _maps(self) -> PieceRun:
        maps = []
        for layout in self.rules.layouts.values():
            used = [seats for seats in (2, 3) if self.rules._layout_for(seats) == layout]
            for seats in used or [2 if layout.two_starts else 3]:
                maps.append((partial(table.layout_map, layout, seats), 1))
        return PieceRun("Layouts", table.MAP_WIDTH, table.MAP_HEIGHT, maps)

    def _counters(self, pile: Sequence[Face], cards: Sequence[CityCard]) -> list[PieceRun]:
        ground = self.rules._legend.ground
        # Enough for one City to hold half of the open hexes, in whole rows.
        open_hexes = sum(ground(shown).developed for it in self.rules.regions for shown in it.hexes)
        each = -(-open_hexes // (2 * _TOKENS_A_ROW)) * _TOKENS_A_ROW
        own = [(card.name, self._liveries[card.name]) for card in cards]
        markers = [(partial(cities.map_marker, name, livery), 1) for name, livery in own]
        tokens = [(partial(cities.development, livery), each) for _, livery in own]
        return [
            PieceRun("Map markers", mm.MARKER, mm.MARKER, markers),
            PieceRun("Development tokens", mm.TOKEN, mm.TOKEN, tokens),
            self._tracks(pile, cards),
            self._terrain(pile, cards),
        ]

    def _tracks(self, pile: Sequence[Face], cards: Sequence[CityCard]) -> PieceRun:
        texts = [face.text for face in pile]
        for card in cards:
            texts += [face.text for face in card.unique_faces]
            texts += map(ability_text, card.abilities)
        copies = TRACKS if any("track" in text.lower() for text in texts) else 0
        return PieceRun("Tracks", mm.TRACK_LENGTH, mm.TRACK_WIDTH, [(table.track, copies)])

    def _terrain(self, pile: Sequence[Face], cards: Sequence[CityCard]) -> PieceRun:
        """Tokens for each kind that a card can place, small enough to leave a number in sight."""
        legend, across = self.rules._legend, self.sizes.hex * 0.6
        owned = [it for card in cards for it in (*card.unique_faces, *card.abilities)]
        lent = [it for kind in self.rules._terrain for it in kind.abilities()] if pile else []
        runs = [getattr(it, "clauses", ()) for it in (*pile, *owned, *lent)]
        placed = {profile.places for run in runs for profile in profiles(run)}
        tokens = [
            (partial(table.terrain_token, it, legend, across), TERRAIN_TOKENS)
            for it in (*legend.grounds, NO_TERRAIN)
            if it.name in placed
        ]
        return PieceRun("Terrain", across, across * 2 / 3**0.5, tokens, outlined=True)

    def _nets(self, dice: Sequence[Named]) -> PieceRun:
        cube = self.sizes.cube
        nets = [
            (partial(faces.cube_net, name or "City die", sides, cube, self._short(name)), 1)
            for name, sides in dice
        ]
        return PieceRun(
            "Cube nets", 4 * cube + mm.TAB, 3 * cube, nets, outlined=True, may_turn=True
        )


def _shared_out(entries: Sequence[Entry], most: int) -> list[Sequence[Entry]]:
    """Evenly, among as few cards as will hold them."""
    count = -(-len(entries) // most)
    return [
        entries[len(entries) * n // count : len(entries) * (n + 1) // count] for n in range(count)
    ]
