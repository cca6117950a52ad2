"""Every message is in every language. `python run.py messages` lists what to translate."""

import re

import pytest
from babel.messages import Catalog

from referee.i18n.catalogues import named
from referee.i18n.languages import TRANSLATED
from referee.i18n.locales import upkeep
from referee.i18n.messages import _, all_of, ngettext, one_of, signed, speaking

CARDS = ("%(count)s card", "%(count)s cards")


@pytest.fixture(scope="module")
def source():
    return upkeep.in_the_source()


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_message_is_missing_or_outdated(source, code):
    assert len(source) > 1000
    assert list(upkeep.faults(upkeep.catalogue(code), source)) == []


@pytest.mark.parametrize(
    ("english", "held", "translation", "fault"),
    [
        ("Hello", "Goodbye", "Adiós", "no longer used"),
        ("Hello", "Hello", "", "not translated"),
        ("Hello %(name)s", "Hello %(name)s", "Hola %(nombre)s", "other placeholders"),
        ("Hello", "Hello", "Hola 100%", "other placeholders"),
        ("<b>Hello</b>", "<b>Hello</b>", "<b>Hola", "other markup"),
        ("Hello", "Hello", '"Hola"', "other markup"),
        (CARDS, CARDS, ("una carta",), "not translated"),
        (CARDS, ("%(count)s card", "%(count)s cardz"), ("una", "dos"), "no longer used"),
    ],
)
def test_each_fault_would_be_noticed(english, held, translation, fault):
    source, translated = Catalog(), Catalog("es")
    source.add(english)
    translated.add(held, translation)
    assert next(upkeep.faults(translated, source)).startswith(fault)


def test_a_missing_or_fuzzy_message_would_be_noticed():
    source, translated = Catalog(), Catalog("es")
    source.add("Hello")
    assert list(upkeep.faults(translated, source)) == ["missing: 'Hello'"]
    translated.add("Hello", "Hola", flags=["fuzzy"])
    assert list(upkeep.faults(translated, source)) == ["marked fuzzy: 'Hello'"]


def said(code, words):
    with speaking(named(code)):
        return str(words)


def test_plurals_follow_the_language():
    assert [said("fr", ngettext(*CARDS, n)) for n in (0, 1, 2)] == [
        "0 carte",
        "1 carte",
        "2 cartes",
    ]
    assert said("de", ngettext(*CARDS, 0)) == "0 Karten"
    one, two, few, many = (said("ar", ngettext(*CARDS, n)) for n in (1, 2, 3, 11))
    assert not set("12") & set(one + two)
    assert few.replace("3", "") != many.replace("11", "")


def test_lists_and_the_words_before_a_name_follow_the_language():
    assert said("de", all_of(["Ana", "Ben", "Cy"])) == "Ana, Ben und Cy"
    assert said("es", all_of(["Ana", "Ben", "Inés"])) == "Ana, Ben e Inés"
    assert said("es", all_of(["Ana", "Hierro"])) == "Ana y Hierro"
    assert said("es", one_of(["7", "8"])) == "7 u 8"
    assert said("fr", _("%(name)s's hand", name="Ana")).endswith("main d’Ana")
    assert said("fr", _("%(name)s's hand", name="Léo de Ana")).endswith("main de Léo de Ana")


def test_a_sign_keeps_its_side_among_arabic_words():
    assert "\u2068−5\u2069" in said("ar", _("Target %(target)s", target=signed(-5)))
    link = named("ar").fill('<a href="%(url)s">100%%</a>', {"url": "/class"})
    assert link == '<a href="/class">100%</a>'


def test_french_punctuation_cannot_wrap_to_a_line_of_its_own():
    translations = [str(message.string) for message in upkeep.catalogue("fr") if message.id]
    assert [each for each in translations if re.search(" [?!;:»]|« ", each)] == []
