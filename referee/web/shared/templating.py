"""What templates can use besides the view that they are given."""

import html
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from jinja2 import StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from referee import bounds, cards
from referee.classroom import levels
from referee.games import GAMES
from referee.i18n import languages, messages
from referee.network.addresses import is_local
from referee.web.http import links, once, release
from referee.web.shared import page, right_to_left, translation
from referee.web.table import match_page

_compact_json = json.JSONEncoder(separators=(",", ":")).encode


class Unindented(Extension):
    """Drops a template's indentation as it is compiled, so that no phone downloads it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"^ +", "", source, flags=re.MULTILINE)


def install(app: Flask, edition: str) -> None:
    app.jinja_options = {"trim_blocks": True, "undefined": StrictUndefined}
    environment = app.jinja_env
    environment.add_extension(Unindented)
    translation.install(environment)
    environment.template_class = right_to_left.IsolatingTemplate

    @lru_cache(maxsize=512)
    def render(language: object, source: str, macro: str, arguments: tuple[object, ...]) -> Markup:
        return Markup(getattr(environment.get_template(source).module, macro)(*arguments))

    def cached(macro: str, *arguments: object, source: str = "shared/cards.html") -> Markup:
        """A macro whose output depends on nothing but its arguments and the language."""
        return render(messages.language.get(), source, macro, arguments)

    environment.globals |= {
        "act": act,
        "asset": release.asset,
        "bounds": bounds,
        "build": release.BUILD,
        "cached": cached,
        "counts_of_each_plural": (0, 1, 2, 3, 11, 100),
        "courts": languages.COURTS,
        "edition": edition,
        "every_card": cards.CARDS,
        "games": GAMES,
        "is_local": lambda url: is_local(hostname(url)),
        "language": messages.language.get,
        "levels": levels,
        "match_page": match_page,
        "once": once.hidden_field,
        "page_of": page.page_of,
        "qr": links.qr_svg,
        "shared": page,
        "writings": languages.WRITINGS,
    }
    environment.filters |= {
        "all_of": messages.all_of,
        "look": look,
        "face": face,
        "hostname": hostname,
        "in_turn": messages.in_turn,
        "one_of": messages.one_of,
        "printed": cards.Printed,
        "signed": messages.signed,
        "spoken": cards.card_name,
        "tuple": tuple,
    }


def hostname(url: str) -> str:
    return urlsplit(url).hostname or ""


def colour(card: str) -> str:
    """`b` or `r`; nothing for a rank alone."""
    return card[-1] if card in cards.CARDS else ""


def look(card: str) -> str:
    """A card's class in the style sheets."""
    return colour(card) or ("number" if card.isdigit() else f"rank-{card}")


def face(card: str) -> str:
    """What is printed on a card."""
    if card == cards.JOKER:
        return "★"
    return str(cards.Printed(card.removesuffix(colour(card))))


def act(kind: str | Mapping[str, Any], **fields: Any) -> Markup:
    """The attribute that makes a button or a form send an action."""
    action = {"type": kind, **fields} if isinstance(kind, str) else {**kind, **fields}
    # Between single quotes, JSON's own double quotes need no escaping.
    text = html.escape(_compact_json(action), quote=False).replace("'", "&#39;")
    return Markup(f"data-act='{text}'")
