"""The Undo and Redo buttons of the tabs that edit."""

import ipywidgets

from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner


def undo_and_redo(bench: Workbench, banner: Banner) -> list[ipywidgets.Button]:
    buttons = []
    for label, flag, step in (("Undo", "can_undo", bench.undo), ("Redo", "can_redo", bench.redo)):
        buttons.append(ipywidgets.Button(description=label))
        buttons[-1].on_click(banner.guard(lambda _, step=step: step()))
        ipywidgets.dlink((bench, flag), (buttons[-1], "disabled"), lambda possible: not possible)
    return buttons
