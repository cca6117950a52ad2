"""Cards and sums as speakers of each language type and dictate them."""

import re
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from referee import reader
from referee.cards import CARDS
from referee.errors import Refusal
from referee.games.zero_out.judging.reading import with_total_apart
from referee.games.zero_out.judging.sentence import read_sentence
from referee.i18n import catalogues, languages, messages
from referee.i18n.letters import in_plain_letters, squeezed
from referee.reader.english import VOCABULARY
from referee.reader.lexicon import Lexicon, _each, _meanings
from referee.reader.words import WordList, word_list
from referee.schema.fields import Fields
from tests.reader.test_reader import cards, ranks

TRANSLATED = [code for code in languages.WRITINGS if code != "en"]
EVERY_LANGUAGE = [
    catalogues.named(code, courts) for code in languages.WRITINGS for courts in languages.COURTS
]


def whole_sum(raw):
    said, total = read_sentence(raw)
    return cards(said), total


def speaking(code):
    """Such as "fr", or "en VDR" for keys that aren't the language's usual ones."""
    return messages.speaking(catalogues.named(*code.split()))


def cases(**by_language):
    return [(code, case) for code, each in by_language.items() for case in each]


@pytest.mark.parametrize(
    ("code", "raw"),
    cases(
        en=["٩ -٤", "۹s، ۴h", "black ٩؛ red ٤", "\u2067٩\u2069 \u061c٤-"],
        es=[
            *("nueve de picas, cuatro rojo", "el 9 de tréboles y el 4 de rombos", "9 menos 4"),
            *("NUEVE DE TREBOLES CUATRO DE DIAMANTES", "un nueve negro y un cuatro rojo"),
            *("nueve más menos cuatro", "nueve mas (-4)", "nueve positivo cuatro negativo"),
            *("nueve y un menos cuatro", "black nine y cuatro rojo", "nueve 4h", "¡9, 4 rojo!"),
            *("nueve, negativo cuatro", "ma\u0301s nueve menos cuatro", ["9b", "cuatro rojo"]),
        ],
        fr=[
            *("neuf de pique, quatre de cœur", "le 9 de trefle et le 4 de coeur", "9 moins4"),
            *("un neuf noir et un quatre rouge", "neuf plus moins quatre", "neuf-de-pique 4h"),
            *("un 9 noir un 4 rouge", "« neuf noir » ; quatre carreau", "neuf, quatre négatif"),
        ],
        de=[
            *("Pik neun, Herz vier", "schwarze Neun und rote Vier", "Pikneun Karovier"),
            *("Kreuz-9 Herz-4", "eine schwarze 9 und eine rote 4", "neun plus minus vier"),
            *("die Pik-Neun, dann die Karo-Vier", "Pik9 Herz4", "neun schwarz vier rot"),
        ],
        ar=[
            *("تسعة سوداء وأربعة حمراء", "٩ أسود، ٤ أحمر", "۹ اسود؛ ۴ احمر", "٩ و-٤"),
            *("التسعة السوداء والأربعة الحمراء", "تسعه سودا و اربعه حمرا", "تسع ناقص أربع"),
            *("تِسْعَةٌ سَوْدَاءُ وَأَرْبَعَةٌ حَمْرَاءُ", "تسـعة بستونى، أربعة كبة", "٩ سبيت و٤ هاص"),
            *("\u202bتسعة زائد سالب أربعة\u202c\u200f", "الـ٩ السوداء والـ٤ الحمراء"),
            *("تسعة وسالب أربعة", "تسعة موجبة وأربعة سالبة"),
        ],
    ),
)
def test_a_black_nine_and_a_red_four(code, raw):
    with speaking(code):
        assert cards(raw) == "9b 4r"


@pytest.mark.parametrize(
    ("code", "raw", "expected"),
    [
        ("es", "el as de corazones", "Ar"),
        ("es", "una reina roja y un siete negro", "Qr 7b"),
        ("es", "uno menos doce", "Ab Qr"),
        ("fr", "l'as de trèfle, L’AS ROUGE, l'as♥", "Ab Ar Ar"),
        ("fr", "valet noir roi rouge", "Jb Kr"),
        ("fr", "un moins quatre", "Ab 4r"),
        ("fr", "neuf moins un plus un", "9b Ar Ab"),
        ("fr", "un rouge, un un noir", "Ar Ab"),
        ("fr", "deux rouge neuf noir", "2r 9b"),
        ("fr", "dix - sept", "10b 7r"),
        ("fr", "V♠ D rouge, -R", "Jb Qr Kr"),
        ("fr", "Vs Dr Rh 9d", "Jb Qr Kr 9r"),
        ("fr JQK", "D♥", "Qr"),
        ("en VDR", "V♠ R red", "Jb Kr"),
        ("es BDK", "B rojo", "Jr"),
        ("de", "Herzdame Kreuz-Bube", "Qr Jb"),
        ("de", "Karo Ass, Karo As, Karo Aß, Pikass, ein rotes Ass", "Ar Ar Ar Ab Ar"),
        ("de", "einen roten Buben, den Pikbuben, mit einem schwarzen Bauern", "Jr Jb Jb"),
        ("fr", "quatre six huit", "4b 6b 8b"),
        ("es", "a rojo", "Ar"),
        ("de", "Pik a", "Ab"),
        ("de", "Pik König, Pik Koenig, Pikkonig", "Kb Kb Kb"),
        ("de", "fünf, fuenf, funf, zwo, minus eins", "5b 5b 5b 2b Ar"),
        ("de", "Pik B, Herz D", "Jb Qr"),
        ("ar", "ولد أسود وولد أحمر وواحد", "Jb Jr Ab"),
        ("ar", "أحد عشر واثنا عشر وسالب ثلاث عشرة", "Jb Qb Kr"),
    ],
)
def test_other_cards(code, raw, expected):
    with speaking(code):
        assert cards(raw) == expected


@pytest.mark.parametrize(
    ("code", "raw", "expected"),
    [
        ("es", "jota sota reina dama rey comodin", "J J Q Q K Joker"),
        ("es", "A reina rey", "A Q K"),
        ("es", "A 7 de picas y dos tres", "A 7 2 3"),
        ("fr", "un 7, une dame et un joker", "7 Q Joker"),
        ("fr", "le deux le neuf", "2 9"),
        ("fr", "V D R", "J Q K"),
        ("fr", "7 R dame", "7 K Q"),
        ("fr", "D, 7", "Q 7"),
        ("de", "B D K", "J Q K"),
        ("de", "einen Buben", "J"),
        ("de", "vier sieben acht", "4 7 8"),
        ("fr", "quatre six huit", "4 6 8"),
        ("fr", "as deux trois", "A 2 3"),
        ("fr", "a 7 q", "A 7 Q"),
        ("ar", "ولدًا وملكًا", "J K"),
        ("de", "eine 7 und ein König", "7 K"),
        ("ar", "شاب شب بنت شايب شيخ إكة قص جوكر", "J J Q K K A A Joker"),
    ],
)
def test_ranks_alone(code, raw, expected):
    with speaking(code):
        assert ranks(raw) == expected


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("es", "Reina Jefa, Rey Capo, Jota Todoterreno, El As, Bufón del Reino"),
        ("fr", "Dame Patronne, Roi Caïd, Valet à Tout Faire, L’As, Fou de Service"),
        ("fr", "dame patronne roi caid valet-a-tout-faire l'as le fou de service"),
        ("de", "Chefdame, Gangsterkönig, Tausendsassa, Das Ass, Hofnarr"),
        ("ar", "الملكة الزعيمة، الملك الكبير، الولد الشاطر، الآس، مهرّج الحي"),
        ("ar", "الملكه الزعيمه والملك الكبير والولد الشاطر والاس ومهرج الحى"),
    ],
)
def test_a_characters_name_stands_for_its_card(code, names):
    with speaking(code):
        assert ranks(names) == "Q K J A Joker"


@pytest.mark.parametrize(
    ("code", "read", "raw", "word", "why"),
    [
        ("es", ranks, "dos reinas", "reinas", "isn't a card that"),
        ("es", ranks, "dos 9", "dos 9", "copies"),
        ("es", cards, "Plátano", "Plátano", "isn't a card that"),
        ("es", cards, "as, cuatro rojo", "as", "needs a colour"),
        ("es", cards, "nueve rojo cuatro", "rojo", "either card"),
        ("es", cards, "cuatro negativo nueve", "negativo", "either card"),
        ("es", cards, "nueve y cuatro de corazones", "nueve", "its own colour"),
        ("es", cards, "menos (9 4)", "menos (9 4)", "its own sign"),
        ("es", cards, "una roja", "una", "needs a card"),
        ("es", cards, "as", "as", "needs a colour"),
        ("fr", cards, "As", "As", "needs a colour"),
        ("de", cards, "9 as", "as", "needs a colour"),
        ("de", cards, ["9b", "As"], "As", "needs a colour"),
        ("es", ranks, "siete a nueve", "a", "a word or a card"),
        ("fr", whole_sum, "9 - 4 c 5", "c", "a word or a card"),
        ("fr", whole_sum, "Ah, 9 - 4", "Ah", "a word or a card"),
        ("de", whole_sum, "9 - 4 dh 5", "dh", "a word or a card"),
        ("de", whole_sum, "Ab neun minus vier", "Ab", "a word or a card"),
        ("de", ranks, "zwei Buben", "zwei Buben", "copies"),
        ("fr", ranks, "sept deux as", "deux as", "copies"),
        ("es", ranks, "V", "V", "isn't a card that"),
        ("es", ranks, "neuf", "neuf", "isn't a card that"),
        ("fr", cards, "deux 9", "deux 9", "copies"),
        ("fr", cards, "trois sept", "trois sept", "copies"),
        ("fr", ranks, "deux as", "deux as", "copies"),
        ("fr", cards, "2 9 rouges", "rouges", "isn't a card that"),
        ("fr", cards, "dix-sept", "dix-sept", "none is worth 17"),
        ("fr", cards, "dix sept", "dix sept", "one card or two"),
        ("fr", cards, "un cinq six", "un cinq", "one card or two"),
        ("fr", cards, "neuf moins un quatre", "un quatre", "one card or two"),
        ("fr", cards, "neuf et un moins quatre", "un moins quatre", "one card or two"),
        ("fr", cards, "D", "D", "needs a colour"),
        ("fr", cards, "9p", "9p", "isn't a card that"),
        ("fr", cards, "moins neuf de trèfle", "moins neuf", "can't be black"),
        ("fr", ranks, "DR", "DR", "Put a space"),
        ("fr", ranks, "sept à neuf", "à", "isn't a card that"),
        ("fr", ranks, "a joker", "a joker", "one card or two"),
        ("de", ranks, "zwei Damen", "Damen", "isn't a card that"),
        ("de", ranks, "zwei Joker", "zwei Joker", "copies"),
        ("de", ranks, "zwei rote 9", "zwei rote 9", "copies"),
        ("de", cards, "KÖNIG", "KÖNIG", "needs a colour"),
        ("de", cards, "Pik -9", "-9", "can't be black"),
        ("ar", cards, "١٤", "١٤", "none is worth 14"),
        ("ar", cards, "المَلِكة", "المَلِكة", "needs a colour"),
        ("ar", cards, "وملكات", "وملكات", "isn't a card that"),
        ("ar", cards, "ثلاثة عشرة", "ثلاثة عشرة", "one card or two"),
        ("ar", cards, "٤٫٥", "٫", "isn't a card that"),
        ("ar", ranks, "٢ بنت", "٢ بنت", "copies"),
        ("fr", whole_sum, "neuf ÉGALE", "ÉGALE", "needs the total"),
        ("de", whole_sum, "neun ist fünf minus", "fünf minus", "isn't a total"),
        ("es", whole_sum, "nueve son menos -5", "menos -5", "isn't a total"),
    ],
)
def test_a_refusal_quotes_the_word_as_it_was_typed(code, read, raw, word, why):
    with speaking(code), pytest.raises(Refusal) as refused:
        read(raw)
    assert refused.value.error == "bad_card"
    assert refused.value.message.startswith(f"“{word}”")
    assert why in refused.value.message


@pytest.mark.parametrize(
    ("code", "raw"),
    cases(
        en=["٩ - ٤ = ٥"],
        es=[
            *("nueve más menos cuatro son cinco", "9 menos 4 igual a 5", "9 -4 es igual a 5"),
            *("nueve menos cuatro da cinco", "nine minus four equals cinco"),
            *("9 - 4 da 5", "9s 4h Da 5", "9 - 4 nos da un total de 5", "9 - 4, o sea 5"),
            *("nueve menos cuatro son cinco en total", "9 menos 4 y eso es igual a 5"),
        ],
        fr=[
            *("neuf plus moins quatre égale cinq", "9 moins 4, ça fait 5", "9-4 ca fait cinq."),
            *("neuf moins quatre est egal a cinq", ["9b", "4r", "c’est 5"], "neuf -4 = five"),
            *("neuf moins quatre sa fait cinq", "9 - 4 est égale à 5", "9 - 4 ça vaut 5"),
            *("neuf moins quatre, soit cinq", "9 - 4 ce qui nous fait en tout 5", "9-4 ca égale 5"),
            "9 - 4 c est 5",
        ],
        de=[
            *("neun plus minus vier ist gleich fünf", "neun minus vier ist fuenf"),
            *("9 - 4 ergibt 5", "Pik 9 und Herz 4, das macht plus 5"),
            *("Pik neun und Herz vier sind zusammen fünf", "9 - 4, das ergibt dann insgesamt 5"),
        ],
        ar=[
            "تسعة ناقص أربعة يساوي خمسة",
            "٩ + (−٤) = ٥",
            "\u200f٩ زائد سالب ٤ تساوى موجب ۵،",
            "٩ ناقص ٤ والمجموع هو ٥",
            "تسعة ناقص أربعة يصير خمسة",
        ],
    ),
)
def test_a_whole_sum(code, raw):
    with speaking(code):
        assert whole_sum(raw) == ("9b 4r", 5)


@pytest.mark.parametrize(
    ("code", "totals"),
    [
        ("es", {"cero": 0, "menos veintidos": -22, "treinta y uno": 31, "cinco negativo": -5}),
        ("fr", {"un": 1, "dix sept": 17, "moins vingt et un": -21, "soixante-dix-sept": 77}),
        ("fr", {"quatre-vingts": 80, "quatre vingt onze": 91, "nonante-neuf": 99}),
        ("de", {"null": 0, "minus einundzwanzig": -21, "fuenfunddreissig": 35}),
        ("ar", {"ثلاثة عشر": 13, "سالب خمسة وعشرون": -25, "واحد و ثلاثين": 31, "٥-": -5}),
    ],
)
def test_totals_in_words(code, totals):
    with speaking(code):
        assert {words: read_sentence(f"9 = {words}").total for words in totals} == totals


def test_a_number_field_takes_arabic_digits():
    typed = {"٥": 5, "−۱۲": -12, "\u200f٥-": -5, "+ ٠": 0}
    assert {text: Fields({"said": text}).whole("said") for text in typed} == typed
    assert with_total_apart(Fields({"cards": "٩ -٤ = ٥", "said": "٥"})).whole("said") == 5
    for text in ("5", "٥٫٥", "-٥-", "خمسة", "", "٥" * 5000):
        with pytest.raises(Refusal, match="whole number"):
            Fields({"said": text}).whole("said")


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_word_list_has_every_number_and_no_word_with_two_meanings(code):
    words, meanings = word_list(code), {}
    lexicon = Lexicon(words)
    assert words == WordList() or set(lexicon.numbers.values()) == set(range(100))
    for text, token in _meanings(words):
        for key in map(squeezed, _each(text)):
            is_also_one = lexicon.own[key].kind == "1"
            assert is_also_one or meanings.setdefault(key, token) == token, key
    assert not lexicon.equals.whole & lexicon.own.keys()


def test_a_language_with_no_word_list_reads_english():
    english = catalogues.named("en")
    with messages.speaking(languages.Language("it", "JQK", english.writing, english.catalogue)):
        assert whole_sum("nine minus four is five") == ("9b 4r", 5)
        with pytest.raises(Refusal):
            cards("nove")


def outcome(read, raw):
    try:
        return read(raw)
    except Refusal as refused:
        assert refused.error == "bad_card"
        return None


def entries(words):
    pair = st.tuples(words, st.sampled_from([" ", " ", " ", ", ", "", "-"])).map("".join)
    text = st.lists(pair, min_size=1, max_size=5).map("".join)
    return text | st.lists(text, max_size=2)


# English that is also a word or a court's letter elsewhere.
FALSE_FRIENDS = ("as", "da", "ca", "D", "R", "B", "d", "r", "b", "A", "six", "plus", "negative")
ENGLISH = (
    st.sampled_from([*VOCABULARY, "the", "an", "is", "=", "(", ")", "King Pin"])
    | st.sampled_from(FALSE_FRIENDS)
    | st.integers(1, 13).map(str)
)
# A suit's letter beside a rank's, or one that is a clipped word.
LOOKALIKE = re.compile(r"(?i:\b(?:[at] ?[shdcbr]|[shdcbr] ?[atjqk]|[jqk][shdcbr][at]))|\b[cds]\b")


@settings(max_examples=1500)
@given(entries(ENGLISH))
@example("D 7")
@example("nine negative four is positive five")
def test_whatever_reads_in_english_reads_the_same_in_every_language_unless_it_may_be_a_word(raw):
    texts = map(in_plain_letters, reader.texts_of(raw))
    has_lookalike = any(LOOKALIKE.search(text) for text in texts)
    for read in (cards, ranks, whole_sum):
        if (expected := outcome(read, raw)) is not None:
            for language in EVERY_LANGUAGE:
                if language.code == "en" or not has_lookalike:
                    with messages.speaking(language):
                        assert read(raw) == expected


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_word_is_read_as_a_card_whether_or_not_it_is_listed(code):
    syllables = [pair for suit in "shdcbr" for pair in (f"a{suit}", f"{suit}a")]
    words = [*syllables, *map("".join, product(syllables, repeat=2)), "ct", "st", "tb", "vs", "ds"]
    with speaking(code):
        for word in words:
            for raw in (f"9 - 4 {word} 5", f"9s 4h {word.upper()} 5", f"9 {word} -4 = 5"):
                assert outcome(whole_sum, raw) in (None, ("9b 4r", 5)), raw
            if "a" in word:
                assert outcome(cards, word) is outcome(cards, f"9s {word}") is None, word


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_notation_of_the_api_reads_in_every_language(code):
    entries = [*CARDS, " ".join(CARDS), list(CARDS), "Ab -4", "Ar, 9 + (-4) = 4", "qh 12 Q♥ a♠"]
    entries += ["Ah", "As Kd 10c", "9 s 4 d", "red ace", "ace of hearts", "a red 4"]
    expected = list(map(whole_sum, entries))
    with speaking(code):
        assert list(map(whole_sum, entries)) == expected


@pytest.mark.parametrize("code", TRANSLATED)
@given(data=st.data())
def test_any_text_is_read_or_refused(code, data):
    lexicon = Lexicon(word_list(code))
    own = st.sampled_from(sorted({"9", *lexicon.own, *lexicon.equals.whole}))
    raw = data.draw(entries(own | ENGLISH | st.text(max_size=2)))
    with speaking(code):
        for read in (cards, ranks, whole_sum):
            outcome(read, raw)
