"""Questions about balance, each answered by runs of bot games."""

from cityscape.balance.studies.lab import Balance
from cityscape.balance.studies.study import Study

__all__ = ["Balance", "Study"]
