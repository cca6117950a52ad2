"""Every message is whole and has named places, so that a translator can be given it."""

import ast
import io
import re

import pytest
from babel.messages.extract import extract
from jinja2 import nodes

from referee.web.http.release import TEMPLATES
from tests.support.server import ROOT

SOURCES = sorted((ROOT / "referee").rglob("*.py"))
PAGES = sorted(TEMPLATES.rglob("*.html"))
# How many of each function's first arguments go to the translator.
GETTEXT = {"_": 1, "gettext": 1, "ngettext": 2, "pgettext": 2}
NAMED_PLACE = re.compile(r"%\((\w+)\)s|%%")


def extracted(method, source):
    """Each message's forms, as Babel finds them."""
    options = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
    for _line, message, *_more in extract(method, io.BytesIO(source), options=options):
        yield message if isinstance(message, tuple) else (message,)


def places(text):
    return set(NAMED_PLACE.findall(text)) - {""}


def has_unnamed_place(text):
    return bool(re.search(r"%|\{\w*\}", NAMED_PLACE.sub("", text)))


def is_literal(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def faults_in_python(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and (name := getattr(call.func, "id", None)) in GETTEXT:
            texts, given = call.args[: GETTEXT[name]], {keyword.arg for keyword in call.keywords}
            given |= {"count"} if name == "ngettext" else set()
            if not all(map(is_literal, texts)):
                yield call.lineno, "not a literal"
            elif None not in given and any(places(text.value) - given for text in texts):
                yield call.lineno, "a place has no value"


def faults_in_template(environment, source):
    for call in environment.parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in GETTEXT:
            texts = call.args[: GETTEXT[call.node.name]]
            if not all(isinstance(text, nodes.Const) for text in texts):
                yield call.lineno, "not a literal"


def test_every_message_is_found_and_has_only_named_placeholders():
    in_python = [forms for path in SOURCES for forms in extracted("python", path.read_bytes())]
    in_pages = [forms for path in PAGES for forms in extracted("jinja2", path.read_bytes())]
    assert ("Choose at least one card first.",) in in_python
    assert ("%(names)s wins!", "%(names)s win!") in in_pages
    texts = [text for forms in (*in_python, *in_pages) for text in forms]
    assert list(filter(has_unnamed_place, texts)) == []


def test_no_message_in_python_is_glued_together():
    found = {}
    # The patterns that join a list are there, and are given their values only as it is joined.
    for path in set(SOURCES) - {ROOT / "referee" / "i18n" / "messages.py"}:
        if faults := list(faults_in_python(path.read_text("utf-8"))):
            found[str(path.relative_to(ROOT))] = faults
    assert found == {}


def test_no_message_in_a_template_is_glued_together(app):
    found = {}
    for path in PAGES:
        if faults := list(faults_in_template(app.jinja_env, path.read_text("utf-8"))):
            found[str(path.relative_to(ROOT))] = faults
    assert found == {}


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('_(f"{name} wins")', "not a literal"),
        ('_(name + " wins")', "not a literal"),
        ('ngettext("%(count)s card", "%s cards" % count, count)', "not a literal"),
        ('_("%(name)s wins", player=name)', "a place has no value"),
    ],
)
def test_each_fault_in_python_would_be_noticed(source, fault):
    assert list(faults_in_python(source)) == [(1, fault)]


def test_a_fault_in_a_template_would_be_noticed(app):
    assert list(faults_in_template(app.jinja_env, '{{ _(name ~ " wins") }}'))


@pytest.mark.parametrize("text", ["%s wins", "%d cards", "{} wins", "{0} wins", "Under 1% stalled"])
def test_an_unnamed_place_would_be_noticed(text):
    assert has_unnamed_place(text)
