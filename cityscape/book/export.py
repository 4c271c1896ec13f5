"""Notebooks as static pages with an index. They need no network, no kernel and no script."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from itertools import count
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from cityscape.book import notebooks, readers
from cityscape.book.claims import VERDICTS, Claim, badge
from cityscape.book.decisions import card, record
from cityscape.book.mode import Mode
from cityscape.book.running import Report, run
from cityscape.errors import FileError
from cityscape.files.disk import write_atomically
from cityscape.folder import make_folder

_SIGNATURE = '<meta name="generator" content="Cityscape workbench">'
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_WIDGET = "application/vnd.jupyter.widget-view+json"
_LIVE = "<p><i>A live panel stands here. Open the notebook in JupyterLab to use it.</i></p>"
_KEY = (
    '<p class="key">A claim holds when its whole 95% interval is within its bounds, fails when all '
    "of it is outside, and is otherwise undecided. Where the games cannot speak for it, the "
    "verdict is “cannot tell”. Simulated figures are bot results: people may play differently.</p>"
)

_TEMPLATE = """{% extends 'classic/base.html.j2' %}
{% block input_group %}<details class="code"><summary>Code</summary>{{ super() }}</details>
{% endblock input_group %}
"""


@dataclass(frozen=True)
class _Page:
    file: str
    title: str
    opening: str
    body: BeautifulSoup
    claims: list[Claim]
    errors: list[str]
    decisions: list[record.Record | None]


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [it for it in notebook.cells if it.cell_type == "code" and it.source.strip()]


def _body(notebook: NotebookNode, path: Path) -> BeautifulSoup:
    for cell in _code(notebook):
        # Only JupyterLab needs a small widget's second copy of its still picture.
        cell.outputs = [it for it in cell.outputs if not it.get("metadata", {}).get("spare")]
    for output in notebooks.outputs(notebook):
        if "text/html" in output.get("data", ()):
            output.data = {"text/html": output.data["text/html"]}
        elif _WIDGET in output.get("data", ()):
            output.data = {"text/html": _LIVE}
    exporter = HTMLExporter(
        template_name="classic",
        raw_template=_TEMPLATE,
        embed_images=True,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )
    html, _ = exporter.from_notebook_node(notebook, {"metadata": {"path": str(path.parent)}})
    body = BeautifulSoup(html, "html.parser")
    for tag in body.find_all(["script", "link", "meta", "base"]):
        tag.decompose()
    return body


def _page(path: Path, file: str, notebook: NotebookNode) -> _Page:
    claims, errors = notebooks.claims(notebook, path), notebooks.errors(notebook)
    readers.prepare(notebook, path)
    decisions = [record.read(file) for file, _ in notebooks.decisions(notebook, path)]
    body = _body(notebook, path)
    heading, opening = body.find("h1"), body.select_one(".text_cell_render > p")
    title = heading.get_text().strip() if heading else path.stem
    words = opening.get_text() if opening else ""
    return _Page(file, title, words, body, claims, errors, decisions)


def _relink(body: BeautifulSoup, pages: dict[str, str]) -> None:
    """A link to a notebook leads to its page. One to any other local file would lead nowhere."""
    for link in body.select("a[href]"):
        address = str(link["href"])
        if address.startswith(("#", "http://", "https://", "mailto:")):
            continue
        target = urlsplit(address.replace("[", "").replace("]", ""))
        if (page := pages.get(Path(unquote(target.path)).name)) is None:
            link.unwrap()
        else:
            link["href"] = quote(page) + (f"#{target.fragment}" if target.fragment else "")


def _outline(body: BeautifulSoup) -> str:
    """Links to a page's sections. Each heading gets the id that JupyterLab gives it."""
    seen, links = Counter[str](), []
    for heading in body.select(".text_cell_render > :is(h1, h2, h3, h4)"):
        text = heading.get_text().strip()
        name = text.replace(" ", "-")
        seen[name] += 1
        heading["id"] = name = name if seen[name] == 1 else f"{name}-{seen[name]}"
        if heading.name == "h2":
            links.append(f'<a href="#{quote(name)}">{escape(text)}</a>')
    return f"<aside><b>On this page</b>{''.join(links)}</aside>" if len(links) > 2 else ""


def _link(page: _Page, pattern: str = "{}") -> str:
    return f'<a href="{quote(page.file)}">{pattern.format(escape(page.title))}</a>'


def _document(title: str, navigation: str, body: str, outline: str = "") -> str:
    style = (files("cityscape.book") / "export.css").read_text(encoding="utf-8")
    style += HtmlFormatter().get_style_defs(".highlight")
    bar = f"<nav>{navigation}</nav>" if navigation else ""
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">{_SIGNATURE}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<title>{escape(title)}</title><style>{style}</style></head>"
        f"<body>{bar}{outline}<main>{body}</main>{bar}</body></html>\n"
    )


def _entry(page: _Page) -> str:
    counts = Counter(claim.verdict for claim in page.claims)
    tally = "".join(f"<span>{counts[it]} {badge(it)}</span>" for it in VERDICTS if counts[it])
    lines = "".join(f"<li>{badge(it.verdict)} {escape(it.text)}</li>" for it in page.claims)
    claims = f"<details><summary>Claims: {tally}</summary><ul>{lines}</ul></details>"
    decided = "".join(
        f"<p>{card.headline(it)}</p><p>{escape(it.last.reason if it else '')}</p>"
        for it in page.decisions
    )
    return (
        f"<section><h2>{_link(page)}</h2>{decided or f'<p>{escape(page.opening)}</p>'}"
        f"{claims if page.claims else ''}"
        f"{'<p><b>A cell of this notebook failed.</b></p>' if page.errors else ''}</section>"
    )


def _file_names(paths: Sequence[Path]) -> list[str]:
    taken, names = {"index"}, []
    for path in paths:
        stems = (path.stem if n == 1 else f"{path.stem}-{n}" for n in count(1))
        names.append(next(stem for stem in stems if stem.casefold() not in taken))
        taken.add(names[-1].casefold())
    return [f"{name}.html" for name in names]


def _refuse_to_replace(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as stream:
            if _SIGNATURE.encode() not in stream.read(500):
                raise FileError(f"{path} is not a page of an export. Choose another folder.")


def lone_page(notebook: NotebookNode, path: Path) -> str:
    """One notebook with the outputs that it has, as a page that links to no other."""
    if any(cell.get("execution_count") is None for cell in _code(notebook)):
        raise FileError(
            f"{path.name} has cells that have not run, so its page would lack their figures. "
            "Run all its cells, or press Export page."
        )
    page = _page(path, "", notebook)
    _relink(page.body, {})
    outline = _outline(page.body)
    return _document(page.title, "", str(page.body), outline)


def export(
    paths: Sequence[Path], folder: Path, title: str, rerun: bool, report: Report
) -> list[Path]:
    """Returns the index, then the pages.

    A user's notebook is always run first, since there is no telling what it reads.
    """
    names = _file_names(paths)
    saved = [notebooks.read(path) for path in paths]
    for name in ("index.html", *names):
        _refuse_to_replace(folder / name)
    make_folder(folder)
    pages = []
    for path, name, notebook in zip(paths, names, saved, strict=True):
        if _code(notebook) and (rerun or not notebooks.is_shipped(path)):
            report(f"Running {path.name}")
            notebook = run(notebook, path, Mode(), report)
        pages.append(_page(path, name, notebook))
        if pages[-1].errors:
            report(f"{path.name}: a cell failed, as its page shows. {pages[-1].errors[0]}")
    for place, page in enumerate(pages):
        _relink(page.body, {path.name: name for path, name in zip(paths, names, strict=True)})
        back = _link(pages[place - 1], "← {}") if place else "<span></span>"
        on = _link(pages[place + 1], "{} →") if pages[place + 1 :] else "<span></span>"
        navigation = f'{back}<a href="index.html">Contents</a>{on}'
        outline = _outline(page.body)
        document = _document(page.title, navigation, str(page.body), outline)
        write_atomically(folder / page.file, document)
    key = _KEY if any(claim.bots for page in pages for claim in page.claims) else ""
    contents = f"<h1>{escape(title)}</h1>{key}{''.join(map(_entry, pages))}"
    write_atomically(folder / "index.html", _document(title, "", contents))
    return [folder / name for name in ("index.html", *names)]
