"""The pages that a static host gives out, to show while the rest of a site loads."""

import re

from flask import Flask, render_template

from referee.games import GAMES
from referee.i18n.catalogues import named
from referee.i18n.languages import TRANSLATED, WRITINGS
from referee.i18n.messages import ENGLISH, _, speaking

# The addresses that people share as links. Other pages are opened only after the service worker is
# installed, so they need no file.
_SHARED = ["camera", "practice", *(f"{page}/{game}" for page in ("new", "rules") for game in GAMES)]
_ROOT = "/the-root-of-the-site/"


def first_screens(app: Flask, build: str) -> dict[str, bytes]:
    """The pages by file name. Their links are relative, so the site works under any path."""
    pages = {"index.html": _rendered(app, build, "")}
    return pages | {f"{path}/index.html": _rendered(app, build, path) for path in _SHARED}


def updating_page(app: Flask) -> bytes:
    """The page shown during an update. It may run no script, so it shows every language."""
    said = {}
    for code in WRITINGS:
        with speaking(named(code)):
            said[code] = str(_("Updating Referee. Your tables are kept."))
    return app.jinja_env.get_template("site/updating.html").render(said=said).encode()


def _rendered(app: Flask, build: str, path: str) -> bytes:
    def asset(name: str) -> str:
        return f"{_ROOT}static/{build}/{name}"

    def page_in(code: str) -> str:
        with (
            app.test_request_context(base_url=f"https://site.invalid{_ROOT}"),
            speaking(named(code)),
        ):
            return render_template("site/first-screen.html", path=path, build=build, asset=asset)

    translations = "".join(_as_template(page_in(code)) for code in TRANSLATED)
    page = page_in(ENGLISH.code).replace("</body>", f"{translations}</body>")
    way_up = "../" * len(path.split("/")) if path else "./"
    return page.replace(_ROOT, way_up).encode()


def _as_template(page: str) -> str:
    """A page's body, for static/js/site/first-language.js to put in place."""
    found = re.search(r"<html ([^>]*)>.*?<body[^>]*>(.*)</body>", page, re.DOTALL)
    assert found
    return f"<template {found[1]}>{found[2]}</template>"
