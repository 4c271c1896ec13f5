"""From a file's bytes to its text, whichever program saved it."""

import codecs
import re
from collections.abc import Iterator

from cityscape.errors import FileError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What the wrong one of Windows-1252 and Mac Roman makes of accents, quotes and dashes:
# "CafŽ" or "CafÈ", "1Ð3" or "1ñ3", "ƒclair" or "…clair", "Zur¸ck" and "ìBig".
_GARBLED = re.compile(
    r"[a-z][À-ÖØ-ÞŠŒŽŸ\ufffd]|[0-9][^\W\0-\x7f][0-9]|[ƒˆ‡‰˜…¸˛˝˚˙˘][a-z]|\b[à-ÿ][A-Z]"
)


def decode(content: bytes, source: str) -> str:
    """Text from UTF-8, UTF-16, Windows-1252 or Mac Roman, with plain line ends. Never empty."""
    encodings = [encoding for mark, encoding in _MARKS if content.startswith(mark)][:1]
    if not encodings and b"\0" in content[:2]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    for encoding in encodings or _guesses(content):
        try:
            text = content.decode(encoding)
            break
        except UnicodeDecodeError as error:
            line = content[: error.start].decode(encoding, "replace").count("\n") + 1
            if error.reason.startswith("truncated") or (
                error.reason == "unexpected end of data" and len(content) - error.start > 1
            ):
                raise FileError(f"{source}, line {line}: the file is cut short.") from None
            # Reading damaged UTF-8 as Windows-1252 would garble its good characters.
            if encoding != "utf-8" or not content.decode("utf-8", "ignore").isascii():
                raise FileError(
                    f"{source}, line {line}: this is not readable text. Save it as UTF-8."
                ) from None
    text = re.sub("\r+\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        raise FileError(f"{source} is not a text file. Save it as plain text, in UTF-8.")
    if not text.strip():
        raise FileError(f"{source} is empty.")
    return text


def _guesses(content: bytes) -> Iterator[str]:
    """UTF-8, then the old encoding that garbles less. In a tie, a bare CR gives a Mac away."""
    yield "utf-8"
    windows, mac = (
        len(_GARBLED.findall(content.decode(encoding, "replace")))
        for encoding in ("cp1252", "mac-roman")
    )
    bare_cr = b"\r" in content and b"\n" not in content
    yield "mac-roman" if mac < windows or (mac == windows and bare_cr) else "cp1252"
