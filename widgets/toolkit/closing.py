"""A widget lives until it is closed, and closing a box leaves all that it holds."""

import ipywidgets


def close_all(widget: ipywidgets.Widget) -> None:
    """Close a widget with its children, and their layouts and styles."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*getattr(widget, "children", ()), *filter(None, parts)):
        close_all(part)
    widget.close()
