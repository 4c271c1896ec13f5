"""Finding a face or a City by any of its names."""

from collections.abc import Iterable, Mapping

from cityscape.cardtext.parsing import clean_name
from cityscape.files.checking import DataError
from cityscape.names import fold, quote, unknown


class Index:
    """The names of one kind of card, and the other names that each answers to."""

    def __init__(self, kind: str, aliases: Mapping[str, tuple[str, ...]] | None = None) -> None:
        self.kind = kind
        self.aliases: dict[str, tuple[str, ...]] = {}
        self._names: dict[str, str] = {}
        for name, others in (aliases or {}).items():
            self.add(name, others)

    def get(self, name: str) -> str | None:
        return name if name in self.aliases else self._names.get(fold(name))

    def find(self, name: str) -> str:
        found = self.get(name) if isinstance(name, str) else None
        if found is None:
            raise unknown(self.kind, str(name), self.aliases)
        return found

    def add(self, name: str, aliases: Iterable[str] = ()) -> None:
        others = tuple(clean_name(self.kind, alias) for alias in aliases)
        for other in (name, *others):
            if (owner := self._names.get(fold(other), name)) != name:
                raise DataError(f"{quote(other)} is already a name of the {self.kind} {owner}.")
        self.remove(name)
        self.aliases[name] = others
        self._names.update({fold(other): name for other in (name, *others)})

    def rename(self, old: str, new: str) -> str:
        """The new name, tidied. The old one stays as an alias."""
        new = clean_name(self.kind, new)
        aliases = [name for name in (old, *self.aliases[old]) if fold(name) != fold(new)]
        self.remove(old)
        if (owner := self.get(new)) is not None:
            raise DataError(f"{quote(new)} is already a name of the {self.kind} {owner}.")
        self.add(new, aliases)
        return new

    def remove(self, name: str) -> None:
        if name in self.aliases:
            for other in (name, *self.aliases.pop(name)):
                self._names.pop(fold(other), None)
