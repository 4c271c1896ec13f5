"""The dashboard's panels. They show and edit one shared model, and hold no rules."""

from cityscape.widgets.app import dashboard
from cityscape.widgets.model import Workbench

__all__ = ["Workbench", "dashboard"]
