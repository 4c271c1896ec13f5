"""The exported page as an nbconvert format, which is how JupyterLab asks for it."""

from copy import deepcopy
from pathlib import Path
from typing import Any

from nbconvert import Exporter
from nbformat import NotebookNode


class PageExporter(Exporter):
    """JupyterLab loads every format as it starts, so the book's code waits until it is needed."""

    export_from_notebook = "Cityscape page"
    output_mimetype = "text/html"

    def from_notebook_node(  # type: ignore[override]
        self, nb: NotebookNode, resources: dict[str, Any] | None = None, **_options: Any
    ) -> tuple[str, dict[str, Any]]:
        from cityscape.book.export import lone_page

        about = (resources or {}).get("metadata", {})
        path = Path(about.get("path", ""), f"{about.get('name', 'Notebook')}.ipynb")
        return lone_page(deepcopy(nb), path), {**(resources or {}), "output_extension": ".html"}
