"""The teacher gets the tables that the preview showed."""

import io
import re
from html import unescape

import pytest
from werkzeug.datastructures import MultiDict

from referee import bounds

NEW = "/class/new/zero-out"
ROSTER = "\n".join("ABCDEFGHI")
EXPORT = "Legal Surname,Legal Forename,Reg,SEN Status\nDíaz,Ana,7B,SEN K\nNg,Ben,7B,\nWu,Cy,7B,"


def submit(app, step, tables, **others):
    form = {"roster": ROSTER, "step": step} | {f"table-of-{n}": p for n, p in enumerate(tables)}
    client = app.test_client()
    return client, client.post(NEW, data=form | others)


def the_class(client, started):
    return client.get(started.location.replace("/class/", "/api/classes/")).json


def test_moves_are_kept_when_someone_is_left_out(app):
    tables = the_class(*submit(app, "start", "311222310"))["tables"]
    names = ["".join(player["name"] for player in table["players"]) for table in tables]
    assert names == ["BCH", "DEF", "AG"]


def test_namesakes_get_names_that_differ_at_any_table(app):
    tables = the_class(*submit(app, "start", "1122", roster="Sam\nAna\nBen\nSam"))["tables"]
    names = [[player["label"] for player in table["players"]] for table in tables]
    assert names == [["Sam (1)", "Ana"], ["Ben", "Sam (2)"]]


def test_a_table_that_cannot_play_is_named(app):
    _, answer = submit(app, "update", "111122223")
    assert answer.status_code == 400
    assert "Table 3: Zero Out needs" in answer.text


def rules_by_table(client, started):
    tables = the_class(client, started)["tables"]
    return [client.get(f"/api/tables/{table['code']}").json["rules"] for table in tables]


def names_in_grid(page):
    return [unescape(name) for name in re.findall(r'name="name-\w+" value="(.*?)"', page.text)]


def test_only_the_teacher_overrules_at_every_level(app):
    client, started = submit(app, "start", "111222333", **{"level-2": '{"hand_size": 4}'})
    rules = rules_by_table(client, started)
    assert [table["overrules"] for table in rules] == ["host"] * 3
    assert [table["hand_size"] == 4 for table in rules] == [False, True, False]


def test_a_teacher_can_let_anyone_overrule(app):
    client, started = submit(app, "start", "111222333", rules='{"overrules": "table"}')
    assert {table["overrules"] for table in rules_by_table(client, started)} == {"table"}


def test_the_api_still_lets_anyone_overrule(api):
    [table] = api.post("/api/classes", {"game": "zero-out", "roster": "Ana\nBen"}).json["tables"]
    assert api.get(f"/api/tables/{table['code']}").json["rules"]["overrules"] == "table"


def test_an_empty_class_is_not_made(app):
    _, answer = submit(app, "start", "000000000")
    assert (answer.status_code, "Everyone is left out" in answer.text) == (400, True)


@pytest.mark.parametrize("roster", ["", "Name,Form", "Ana"])
def test_a_list_without_two_pupils_stays_on_its_page(app, roster):
    answer = app.test_client().post(NEW, data={"roster": roster})
    assert answer.status_code == 400
    assert "at least two names" in answer.text
    assert f">{roster}</textarea>" in answer.text


def test_a_long_name_is_marked_before_the_tables_are_made(app):
    names = ["Ana", "x" * (bounds.NAME_LENGTH + 1)]
    answer = app.test_client().post(NEW, data={"roster": "\n".join(names)})
    assert (answer.status_code, names_in_grid(answer)) == (413, names)
    assert answer.text.count('aria-invalid="true"') == 1


def test_a_file_is_shown_as_a_grid(app):
    form = {"step": "read", "file": (io.BytesIO(EXPORT.encode("cp1252")), "7B.csv")}
    assert names_in_grid(app.test_client().post(NEW, data=form)) == ["Ana Díaz", "Ben Ng", "Cy Wu"]


def test_no_other_column_gets_past_the_grid(app):
    preview = app.test_client().post(NEW, data={"roster": EXPORT})
    assert "Ana Díaz" in preview.text
    assert "SEN" not in re.sub(r"<head>.*</head>", "", preview.text, flags=re.DOTALL)


def test_the_page_takes_a_list_of_a_megabyte(app):
    marks = ",é" * (bounds.ROSTER_BYTES // 3 // 205)
    roster = f"Name{marks}\n" + "".join(f"Kim {n}{marks}\n" for n in range(200))
    assert "200 pupils at 50 tables" in app.test_client().post(NEW, data={"roster": roster}).text


class Page:
    """The set-up form, sent again with each change as a browser would."""

    def __init__(self, app, **form):
        self.client, self.form = app.test_client(), []
        self.send(**form)

    def send(self, step="read", without=(), **changes):
        kept = [pair for pair in self.form if pair[0] not in without]
        data = MultiDict([*changes.items(), *kept, ("step", step)])
        self.answer = self.client.post(NEW, data=data)
        self.text = unescape(self.answer.text)
        if 'id="grid"' in self.text:
            roster = re.search(r"<textarea.*?>(.*)</textarea>", self.text, re.DOTALL)[1]
            self.form = [("roster", roster)]
            personal = self.text[self.text.index('id="source"') : self.text.index('name="title"')]
            for tag in re.findall(r"<input[^>]*>", personal):
                name, value = (re.search(f' {key}="(.*?)"', tag) for key in ("name", "value"))
                if "checked" in tag or not re.search('type="(checkbox|radio|file)"', tag):
                    self.form.append((name[1], value[1] if value else "on"))
        return self

    def fields(self, start):
        return list(dict.fromkeys(re.findall(f'name="({start}\\w+)"', self.text)))

    def pupils(self):
        return re.findall(r'name="pupil" value="(.*?)"', self.send(step="").text)


def test_columns_join_in_the_order_tapped_and_the_heading_is_asked_for(app):
    page = Page(app, roster="Fam,Called,Need\nDíaz,Ana,Epilepsy\nNg,Ben,Eczema")
    assert (page.pupils(), "Choose them" in page.text) == ([], True)
    page.send(column=1).send(column=0)
    assert (page.pupils(), "whether row 1 is a heading" in page.text) == ([], True)
    assert page.send(heading="yes").pupils() == ["Ana Díaz", "Ben Ng"]


def test_any_row_can_be_ticked_or_unticked(app):
    page = Page(app, roster="Name,Form\nAna,7B\nBen,7B\nCy,7B\nDee")
    assert "Only one cell is filled" in page.text
    ana, _ben, _cy, dee = page.fields("tick-")
    assert page.send(without=[ana], **{dee: "on"}).send().pupils() == ["Ben", "Cy", "Dee"]


def test_each_name_with_a_comma_or_brackets_is_asked_about(app):
    page = Page(app, roster="Ana\nBen (ADHD)\nNúñez, José\nCy, asthma\nDee\nEli")
    assert (page.pupils(), "has punctuation" in page.text) == ([], True)
    answers = zip(page.fields("reading-"), ["cut", "turned", "cut"], strict=True)
    assert page.send(**dict(answers)).pupils() == ["Ana", "Ben", "José Núñez", "Cy", "Dee", "Eli"]


@pytest.mark.parametrize("note", [" - ADHD", "- ADHD", "—ADHD", ": ADHD", " | ADHD", " / ADHD"])
def test_a_note_after_any_mark_is_asked_about(app, note):
    page = Page(app, roster=f"Ana\nBen Ode{note}\nCy Wu-Li")
    assert page.pupils() == []
    [question] = page.fields("reading-")
    assert page.send(**{question: "cut"}).pupils() == ["Ana", "Ben Ode", "Cy Wu-Li"]


def test_a_second_table_is_unticked(app):
    page = Page(app, roster="Name,Class\nAna,7B\nBen,7B\n\nMedical notes,Who\nEpilepsy,Ana")
    assert "May be another table" in page.text
    assert page.pupils() == ["Ana", "Ben"]


def test_a_list_of_surnames_first_is_asked_about_once(app):
    page = Page(app, roster="Alumno/a;Unidad\nRomero Gil, Lucía;1A\nPeña Soto, Íñigo;1A")
    [question] = page.fields("reading-")
    assert page.send(initials="on", **{question: "turned"}).pupils() == ["Lucía R.", "Íñigo P."]


@pytest.mark.parametrize(
    ("name", "encoding", "doubts"),
    [("Björn", "mac_roman", True), ("Bjorn", "mac_roman", False), ("Björn", "utf-8", False)],
)
def test_letters_from_a_file_that_is_not_unicode_are_in_doubt(app, name, encoding, doubts):
    file = io.BytesIO(f"Vorname;Straße\r{name};Am Tor\rLena;Hofweg".encode(encoding))
    page = Page(app, file=(file, "7b.csv"))
    assert ("isn't in Unicode" in page.send().text) == doubts
    assert "isn't in Unicode" not in page.send(roster="Zoë\nBen").text


def test_the_grid_can_be_sent_back_with_the_most_rows(app):
    page = Page(app, roster="Ana\nBen" + "\n1." * (bounds.ROSTER_ROWS - 2))
    assert page.pupils() == ["Ana", "Ben"]


def test_a_pupil_who_is_away_is_in_the_class_and_one_left_out_is_not(app):
    made = the_class(*submit(app, "start", [1, 1, -1, 0], roster="Ana\nBen\nCy\nDee"))
    assert [pupil["name"] for pupil in made["pupils"]] == ["Ana", "Ben", "Cy"]
    assert [player["name"] for player in made["tables"][0]["players"]] == ["Ana", "Ben"]


def test_a_named_level_shows_its_name(app):
    level = {"level-2": '{"hand_size": 4, "called": "Short hands"}'}
    assert "selected>Short hands<" in submit(app, "update", "111222333", **level)[1].text
    client, started = submit(app, "start", "111222333", **level)
    assert client.get(started.location).text.count("Level: Short hands") == 1


def test_a_fifth_pupil_at_a_table_brings_a_second_deck(app):
    client, started = submit(app, "start", "111112222")
    assert [rules["decks"] for rules in rules_by_table(client, started)] == [2, 1]


def test_the_api_says_which_rows_it_left_out(api):
    roster = "Year 7\n\nName,Role\nAna,Student\nJo Patel,Teacher\n\nBen,Student\nTotal: 2"
    made = api.post("/api/classes", {"game": "zero-out", "roster": roster})
    assert made.json["left_out"] == [5, 8]
