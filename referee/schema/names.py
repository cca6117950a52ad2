"""People's names: reading them, and telling apart those that are the same."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import count

from referee import bounds
from referee.errors import Refusal
from referee.i18n.messages import _, quoted

_SHORT = 12
# Marks that are invisible or that reverse the text around them. Joiners stay: scripts need them.
_INVISIBLE = frozenset("\u200b\ufeff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Letters and symbols that show as nothing: Hangul fillers, the empty Braille cell, a null notehead.
_BLANK = frozenset("\u115f\u1160\u3164\uffa0\u2800\U0001d159")
_UNSEEN = ("Cf", "Mn", "Me", "Zs")  # categories that show nothing without a letter beside them
# Cyrillic and Greek letters that look like Latin ones, as capitals or as they are.
_AS_LATIN = str.maketrans("авекмнорстухіјѕαβεζηικμορτυχ", "abekmhopctyxijsabezhikmoptyx")
# In Arabic these two words are one name, and the first alone can be an insult: عبد الله, نور الدين.
_PART = re.compile(r"(?:(?:عبد|[أا]بو|[أا]م) )?\S+(?: (?:الدين|الله)\b)?")


def tidy(text: str) -> str:
    """Text on one line, with single spaces and nothing that can't be shown."""
    spaced = " ".join(text.split())
    shown = "".join(c for c in spaced if c not in _INVISIBLE and unicodedata.category(c) != "Cc")
    if all(c in _BLANK or unicodedata.category(c) in _UNSEEN for c in shown):
        return ""
    # Composed last, so that tidying twice changes nothing.
    return " ".join(unicodedata.normalize("NFC", shown).split())


def read_name(raw: object) -> str:
    if not isinstance(raw, str) or not (name := tidy(raw)):
        raise Refusal("bad_request", _("Every player needs a name."))
    if len(name) > bounds.NAME_LENGTH:
        message = _(
            "%(name)s is longer than %(most)s characters.",
            name=quoted(name),
            most=bounds.NAME_LENGTH,
        )
        raise Refusal("too_large", message)
    return name


def looks(name: str) -> str:
    """The same for two names that nobody could tell apart, or that differ only in case."""
    plain = unicodedata.normalize("NFKC", "".join(" " if c in _BLANK else c for c in name))
    seen = "".join(c for c in plain if not _is_ignorable(c))
    return " ".join(seen.casefold().translate(_AS_LATIN).split())


def _is_ignorable(character: str) -> bool:
    name = unicodedata.name(character, "")
    is_invisible_mark = "VARIATION SELECTOR" in name or name == "COMBINING GRAPHEME JOINER"
    return is_invisible_mark or unicodedata.category(character) == "Cf"


def distinct(names: Iterable[str]) -> list[str]:
    """Two called Sam become Sam (1) and Sam (2)."""
    labels = list(names)
    uses = Counter(map(looks, labels))
    for at, name in enumerate(labels):
        if uses[looks(name)] > 1:
            numbered = (f"{name} ({number})" for number in count(1))
            labels[at] = next(label for label in numbered if looks(label) not in uses)
            uses[looks(labels[at])] = 1
    return labels


def parts_of(name: str) -> list[str]:
    return _PART.findall(name)


def without_article(surname: str) -> str:
    """For taking an initial, which in most Arabic surnames would be the same."""
    return surname.removeprefix("ال") or surname


def _cut(first_name: str) -> str:
    """A long first name ends at its hyphen, or else with an ellipsis."""
    if len(first_name) <= _SHORT:
        return first_name
    start = first_name.partition("-")[0]
    return start if 0 < len(start) <= _SHORT else f"{first_name[: _SHORT - 1]}…"


def shortened(labels: list[str]) -> list[str]:
    """For where room is tight: first names, with initials or numbers only where they must."""
    if max(map(len, labels)) <= _SHORT:
        return labels
    firsts = [_cut(parts_of(label)[0]) for label in labels]
    uses = Counter(map(looks, firsts))

    def short(label: str, first: str) -> str:
        *others, last = parts_of(label)
        if uses[looks(first)] == 1 or not others:
            return first
        is_numbered = last.startswith("(") and len(last) < 5
        return f"{first} {last}" if is_numbered else f"{first} {without_article(last)[0]}"

    return distinct(map(short, labels, firsts))
