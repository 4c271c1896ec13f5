"""Questions about balance, each answered by runs of bot games."""

import importlib
import pkgutil

from cityscape.balance.studies import kinds
from cityscape.balance.studies.lab import Balance
from cityscape.balance.studies.study import Study

__all__ = ["Balance", "Study"]

for _module in pkgutil.iter_modules(kinds.__path__):
    importlib.import_module(f"{kinds.__name__}.{_module.name}")
