"""A user's words in a notebook's Markdown, where they must stay words."""

import re


def as_markdown(words: str) -> str:
    """Character references hide markup from Markdown, from HTML and from the maths typesetter."""
    escaped = re.sub(r"[\\`*_\[\]<>#|~&!]", lambda mark: f"&#{ord(mark[0])};", words)
    return escaped.replace("$", "<span>&#36;</span>")
