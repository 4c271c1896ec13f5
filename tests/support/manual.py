"""Reading the manual's pages."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def sections(page):
    """The text under each heading."""
    parts = re.split(r"^##+ (.*)\n", read(page), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def rows(text):
    """The cells of every table's body."""
    tables = re.findall(r"^\|[-|]+\n((?:\|.*\n)+)", text, re.M)
    lines = [line for table in tables for line in table.splitlines()]
    return [[cell.strip() for cell in re.split(r"(?:^| )\|(?= |$)", line)[1:-1]] for line in lines]


def spans(text):
    """Whatever is set as code."""
    return re.findall(r"`([^`]+)`", re.sub(r"^```.*?^```", "", text, flags=re.M | re.S))
