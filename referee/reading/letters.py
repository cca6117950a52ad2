"""The many ways of writing one letter."""

import re
import unicodedata


def in_plain_letters(text: str) -> str:
    """One kind of space, of dash and of digit, whichever keyboard they came from."""
    text = "".join(map(_plain_letter, unicodedata.normalize("NFKC", text)))
    return re.sub(r"[^\S\r\n]+", " ", text)


def _plain_letter(letter: str) -> str:
    name = unicodedata.name(letter, "")
    if unicodedata.category(letter) == "Pd" or letter in "−➖˗⁃":
        return "-"
    if unicodedata.category(letter) == "Cf" or name.startswith("VARIATION SELECTOR"):
        return ""
    if name.startswith("PLAYING CARD "):
        return f",{name.removeprefix('PLAYING CARD ').lower()},"
    return "+" if letter == "➕" else letter
