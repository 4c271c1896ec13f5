"""A read-only mapping whose values are worked out on demand, and that shows as a table."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TypeVar

from cityscape.die.tables import Table
from cityscape.names import literally

K = TypeVar("K")
V = TypeVar("V")


class Results(Mapping[K, V]):
    def __init__(
        self, keys: Collection[K], work_out: Callable[[K], V], table: Callable[[], Table]
    ) -> None:
        self._keys, self._work_out, self._table = keys, work_out, table
        self._known: dict[K, V] = {}

    def __getitem__(self, key: K) -> V:
        if key not in self._known:
            if key not in self._keys:
                raise KeyError(key)
            self._known[key] = self._work_out(key)
        return self._known[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __repr__(self) -> str:
        return repr(dict(self))

    def _repr_html_(self) -> str:
        from cityscape.die.display import table_html

        return literally(table_html(self._table()))
