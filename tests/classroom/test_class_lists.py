"""Class lists as school systems, gradebooks and class tools export them."""

import io
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from referee import bounds
from referee.classroom.roster import read_roster
from referee.classroom.roster.files import open_file
from referee.classroom.roster.shortening import with_initials
from referee.errors import Refusal

PUPILS = ["Ana Díaz", "Ben O'Neil", "Cy Wu-Li"]
SURNAME_FIRST = ["Díaz, Ana", "O'Neil, Ben", "Wu-Li, Cy"]


def sheet(header, row, *, above="", below=""):
    rows = (row.format(*name.split(), n=n) for n, name in enumerate(PUPILS, 1))
    return above + "\r\n".join([*([header] if header else []), *rows, below])


def names_in(text, **fields):
    return read_roster(text, **fields).names


def create(api, roster, **fields):
    return api.post("/api/classes", {"game": "zero-out", "roster": roster, **fields})


def seated(made):
    return [name for table in made.json["tables"] for name in table["players"]]


EXPORTS = {
    "SIMS": sheet("Legal Surname,Legal Forename,Reg,SEN Status", "{1},{0},7B,SEN K"),
    "preferred name": sheet("Surname,Preferred name,Form", "{1},{0},7B"),
    "preferred before legal": sheet(
        "Legal Forename,Preferred Forename,Legal Surname", "Jo,{0},{1}"
    ),
    "preferred left blank": sheet("Legal First Name,Preferred Name,Legal Last Name", "{0},,{1}"),
    "titles and total": sheet(
        "Surname,Forename,Reg",
        "{1},{0},7B",
        above="Oakfield Academy,,\nReport name:,Name,\nPrinted 1/9/25,,\n,,\n",
        below=",,\nTotal: 3,,\nMales: 2 Females: 1,,\nPage 1 of 1,,",
    ),
    "titles in one column": sheet(
        "Name", "{0} {1}", above="Oakfield\nClass 7B\nAutumn\n", below="Total: 3"
    ),
    "two lines in a cell": sheet("Name\tNotes", '{0} {1}\t"Sits at the front\nSee Mrs Patel"'),
    "a soft break in a cell": sheet("Name\tNotes", "{0} {1}\tFront row\vSevere Asthma"),
    "a line separator in a cell": sheet("Notes,Name", "Front row\u2028Severe Asthma,{0} {1}"),
    "soft breaks between names": "Name\nAna Díaz\vBen O'Neil\nCy Wu-Li",
    "soft breaks between rows": sheet("Name,Form", "{0} {1},7B").replace("\r\n", "\v") + "\n",
    "two lines in the first cell": sheet('"Seating\nnotes",Name', '"Front\nSee Mrs Patel",{0} {1}'),
    "Arbor": sheet(
        '"Student","Year Group","Reg. Form","Pupil Premium Eligible"', '"{0} {1}","Year 7",7B,Yes'
    ),
    "PowerSchool": sheet(
        "Student_Number\tLastFirst\tFirst_Name\tLast_Name\tGrade_Level\tAlert_Medical",
        "10{n}\t{1}, {0}\t{0}\t{1}\t7\tAsthma",
    ),
    "Google Classroom": sheet(
        "Last Name,First Name,Email Address,Fractions\nDate,,,1 Sep\nPoints,,,100\n"
        "Class average,,,81.5",
        "{1},{0},p{n}@school.example,8{n}",
    ),
    "Moodle": sheet(
        '"First name","Last name","ID number",Institution,"Email address","Course total (Real)"',
        "{0},{1},,Oakfield,p{n}@school.example,-",
    ),
    "Moodle's upload": sheet("username,firstname,lastname,email", "p{n},{0},{1},p@school.example"),
    "Teams": sheet(
        "Name\tFirst Join\tEmail\tRole\nJo Patel\t9:00\tjo@school.example\tOrganiser",
        "{0} {1}\t9:0{n}\tp{n}@school.example\tAttendee",
        above="1. Summary\nMeeting title\tMaths\nAttended participants\t4\n\n2. Participants\n",
        below="\n3. In-Meeting Activities\nName\tJoin Time\tEmail\nAna Díaz\t9:01\t",
    ),
    "parents": sheet("Parent First Name,studentFirstName,studentLastName", "Jo,{0},{1}"),
    "German Excel": sheet("Name;Vorname;Note", "{1};{0};2,{n}", above="sep=;\n"),
    "French Excel": sheet("Nom;Prénom;Moyenne", "{1};{0};12,{n}", below="Moyenne;;12,2"),
    "Spanish Excel": sheet("Nº;Apellidos;Nombre;Observaciones", "{n};{1};{0};asma, gafas, TDAH"),
    "semicolons in notes": sheet("Name,Groups", "{0} {1},7B;Maths;SEN"),
    "spaces after commas": sheet("Name, SEN", "{0} {1}, K"),
    "a page copied": sheet("Surname   Forename   SEN", "{1}     {0}     K"),
    "every row in one cell": sheet('"Surname,Forename,SEN"', '"{1},{0},""K, E"""'),
    "a pupil with no name": sheet("Name,SEN", "{0} {1},", below=",SEN K"),
    "the header again": sheet("Name,Form", "{0} {1},7B").replace("Cy", "Name,Form\nCy"),
    "a stray quote": "\"Ana Díaz\nBen O'Neil\nCy Wu-Li",
    "a stray quote in a row": sheet("Forename,Surname,SEN", "{0},{1},K").replace("Ben", '"Ben'),
    "one row in one cell": 'Name,SEN\nAna Díaz,K\n"Ben O\'Neil,K"\nCy Wu-Li,K',
    "groups": "Table 1:\nAna Díaz\nBen O'Neil\nTable 2:\nCy Wu-Li",
    "one column of words": sheet("", "{n}\t{0} {1}\t1/2/13"),
    "one heading for both parts": sheet("Surname, Forename", "{1}, {0}"),
    "medical needs": sheet("Name of child,Medical need", "{0} {1},Epilepsy"),
    "WebUntis": sheet("name\tlongName\tforeName\tgender", "{1}{0}\t{1}\t{0}\tf"),
    "numbers under Student": sheet("Student,Name", "10{n},{0} {1}"),
    "a parent in brackets": sheet("Name (parent),Name (pupil)", "Jo Patel,{0} {1}"),
    "preferred in brackets": sheet(
        "First name (legal),First name (preferred),Surname", "Jo,{0},{1}"
    ),
    "preferred by some": "Forename,Known as,Surname\nAnabel,Ana,Díaz\nBen,,O'Neil\nCy,,Wu-Li",
    "École Directe": sheet("Nom de naissance;Nom d'usage;Prénom(s);Classe", "Roy;{1};{0};6A"),
    "SchILD": sheet("Nachname|Vorname|Geburtsdatum|Klasse", "{1}|{0}|1.2.2014|7b"),
    "Rufname": sheet("Familienname;Vornamen;Rufname", "{1};{0} Jo;{0}"),
    "Massar": sheet("ر.ت,الرمز,النسب,الإسم,النوع", "{n},J1{n},{1},{0},أنثى"),
    "Noor": sheet("الاسم الأول,اسم الأب,اسم العائلة", "{0},Jo,{1}"),
    "an unknown word for a pupil": sheet("Name,Role", "{0} {1},Cadet", below="Jo Patel,Teacher"),
    "a type that is no role": sheet("Name,Type", "{0} {1},Boarder"),
    "first and last": sheet("Last,First,Class", "{1},{0},7B"),
    "given and family": sheet("Given,Family,Class", "{0},{1},7B", above="Autumn\n"),
    "notes on both headings": sheet("First name (required),Surname (in capitals)", "{0},{1}"),
    "a religion": sheet("Name,Christian,Class", "{0} {1},Yes,7B"),
    "a doctor": sheet("Name,Name (doctor)", "{0} {1},Dr Shah"),
    "gaps on some lines": "Name      Medical need\nAna Díaz      epilepsy\nBen O'Neil\nCy Wu-Li",
    "gaps and commas": sheet("Name      Allergies", "{0} {1}      nuts, eggs"),
    "gaps after numbers": "8.   Ana Díaz\n9.   Ben O'Neil\n10.  Cy Wu-Li",
    "a note below the name": sheet("Name,Class", '"{0} {1}\nnut allergy",7B'),
    "Arabic commas": sheet("الاسم،ملاحظات", "{0} {1}،صرع"),
    "Arabic semicolons": sheet("الاسم؛ملاحظات", "{0} {1}؛صرع"),
    "a blank usage name": "Nom;Nom d'usage;Prénom\nDíaz;;Ana\nRoy;O'Neil;Ben\nWu-Li;;Cy",
    "a whole preferred name": "First name,Last name,Preferred name\nJo,Roy,Ana Díaz\n"
    "Benjamin,O'Neil,Ben\nCy,Wu-Li,",
    "a blank row between groups": "Name,Form\nAna Díaz,7A\n\nBen O'Neil,7B\nCy Wu-Li,7B",
    "a blank row after each": sheet("Forename,Surname", "{0},{1}").replace("\r\n", "\n\n"),
    "odd spaces": "\ufeffAna Díaz\r\n\r\n  Ben O'Neil\t\r\n\t\t\r\nCy\u00a0Wu-Li\r\n",
    "an old Mac's": "Name\rAna Di\u0301az\rBen O'Neil\rCy Wu-Li",
    "a title and no heading": "Class 7B\nAna Díaz\nBen O'Neil\nCy Wu-Li",
    "a message": "Here is everyone who is coming to maths club on Tuesday:\n• Ana Díaz\n"
    "- Ben O'Neil\n* Cy Wu-Li",
    "ragged rows": "Maths\n\nNo.\tFirst name\tLast name\tEmail address\tDate of birth\n"
    "1\tAna\tDíaz\tana@school.example\t2013-04-01\n2\tBen\tO'Neil\t\t1/2/13\n3\tCy\tWu-Li\n4\t\t",
    "numbered lines": "1. Ana Díaz\n2)Ben O'Neil\n3 - Cy Wu-Li\n4.\n-----",
    "numbered rows": "1,Ana Díaz\n2,Ben O'Neil,ben@school.example\n3;Cy Wu-Li;;",
    "quoted, mixed": '"First name","Surname"\n"Ana","Díaz"\n"Ben";"O\'Neil"\n"Cy","Wu-Li"',
    "mixed marks": "First name,Surname,Born\nAna,Díaz,2013-04-01\nBen;O'Neil;1.2.13\nCy,Wu-Li,",
    "short rows": "7B Maths\nSurname\tForename\tHouse\tBorn\nDíaz\tAna\tOak\t1 Apr 2013\n"
    "O'Neil\tBen\tElm\nWu-Li\tCy",
    "sets": "Set, Student name, Remarks\nA, Ana Díaz, quick\nB, Ben O'Neil, \nC, Cy Wu-Li",
    "a block of code": "```text\nAna Díaz\nBen O'Neil\nCy Wu-Li\n```",
    "Markdown": "| Name |\n|---|\n| Ana Díaz |\n| Ben O'Neil |\n| Cy Wu-Li |",
    "untidy Markdown": "| Name | House |\n|:--|--:|\n| Ana Díaz | Oak |\n | Ben O'Neil | Elm\n"
    "|Cy Wu-Li|Ash|",
}


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_its_pupils_and_nothing_else(api, export):
    assert seated(create(api, EXPORTS[export])) == PUPILS


@pytest.mark.parametrize(
    "names",
    [["Pupil 1", "Pupil 2"], ["1", "2"], ["Díaz, Ana", "王芳"], ["7up|Al", "🦊"], ["Al", "Al"]],
)
def test_no_pupil_is_taken_for_clutter(api, names):
    assert seated(create(api, "\n".join(names))) == names


@pytest.mark.parametrize(
    "export",
    [
        sheet(
            "Student,ID,SIS User ID,Section,Quiz (7)\n    Points Possible,,,,10.00",
            '"{1}, {0}",{n},S{n},7B,9.00',
        ),
        sheet("Name, Vorname;Note;Fehltage", "{1}, {0};2,5;1,5"),
    ],
    ids=["Canvas", "decimal commas"],
)
def test_a_name_with_its_surname_first_stays_whole(export):
    assert names_in(export) == SURNAME_FIRST


@pytest.mark.parametrize("word", ["Given", "Last", "First", "List", "Child", "Male", "Note", "Nom"])
@pytest.mark.parametrize("place", [1, 2, 4])
def test_a_pupil_whose_name_could_be_a_heading(word, place):
    names = ["Ana", "Ben", "Cy", "Dee"]
    names.insert(place, word)
    assert names_in("\n".join(names)) == names


@pytest.mark.parametrize("other", ["7B", "Student"])
def test_pupils_called_kind_and_child_stay_in_a_table(other):
    names = ["Ana", "Kind", "Child", "Ben"]
    assert names_in("Name,Group\n" + "".join(f"{name},{other}\n" for name in names)) == names


def test_a_preferred_name_replaces_a_whole_name():
    assert names_in("Name,Known as\nRobert,Ruby\nBen,") == ["Ruby", "Ben"]


def test_a_second_table_is_left_out_when_columns_are_given():
    roster = "Name,Class\nAna,7B\nBen,7B\n\nMedical notes,Who\nEpilepsy,Ana"
    assert read_roster(roster, columns=[0]) == (["Ana", "Ben"], [5, 6])


@pytest.mark.parametrize(
    "roster",
    [
        sheet("", "{1},{0},7B,SEN K"),
        sheet("", '"{1},{0},7B,SEN K"'),
        sheet("", "{0} {1} | SEN K"),
        sheet("", "{0} {1}    7B    SEN K"),
        sheet("", "{0} {1}\tAsthma"),
        sheet("", "{0}\t7B"),
        sheet("", "{0}\tStudent"),
        "Ana\tF\nBen\tM\nCy\tX\nDee\tF\nEli\tM\nFay\tF",
        "Ana\t\nBen\tneeds glasses\nCy\t",
        "Ana,Díaz,Tudor\nBen,Ng,Stuart\nCy,Wu,York",
        "Ana,Asthma,Díaz\nBen,,Ng\nCy,,Wu",
        "Ana,Díaz,Darwin\nBen,Ng,Austen\nCy,Wu,Brunel",
        "Díaz,Ana,Darwin\nNg,Ben,Austen\nWu,Cy,Brunel",
        "Ana,Darwin,Díaz\nBen,Austen,Ng\nCy,Brunel,Wu",
        "Ana,Díaz,María\nBen,Ng,Peter\nCy,Wu,Mei",
        "Ana,Díaz,Díaz\nBen,Ng,Ng\nCy,Wu,Li",
        "Ana,F,Díaz\nBen,M,Ng\nCy,M,Wu",
        sheet("", "{0},{1},Patel"),
        sheet("", "{0} {1}\tPatel"),
        sheet("", "{0}\tMrs Patel"),
        sheet("", "{0} {1}\tJo {1}"),
        "Ana\tDarwin\nBen\tAusten\nCy\tDarwin\nDee\tAusten",
        "Ana\tRed\nBen\tBlue\nCy\tGreen",
        "Ana Díaz\tDarwin\nBen Ng\tAusten",
        sheet("", "{0},{1}"),
        sheet("", "{1}, {0}"),
        sheet("", "{0}    {1}"),
        sheet("Name", "{0}, Epilepsy"),
        sheet("Kiddo,Medical need", "{0},Epilepsy"),
        "Ana\nBen,Epilepsy\nCy",
        sheet("No.,Name,Mark", "{n},,7"),
        sheet("Name,Need", ",Epilepsy"),
        sheet("", "{0} {1},7B").replace("Cy", "Name,Form\nCy"),
        sheet("Surname,Called,Form", "{1},{0},7B"),
        sheet("First name,Last name,First name,Last name", "Jo,{1},{0},{1}"),
        sheet("Name,Family,Class", "{0} {1},Foster care,7B"),
        sheet("First name,Family", "{0},Foster care"),
        sheet("الاسم,العائلة", "{0},أيتام"),
        sheet("Name,Medication,Given", "{0} {1},Insulin,Lunchtime"),
        sheet("Name,First (language),Class", "{0} {1},Spanish,7B"),
        sheet("First name,Name (medication)", "{0},Insulin"),
        sheet("Full name,First name", "{0} {1},{0}"),
        sheet("Student,Last name", "{0} {1},{1}"),
        sheet("Alumno/a;Tutor legal;Nombre", "{0} {1};Madre;María"),
        sheet("Élève;Responsable;Nom;Prénom", "{1} {0};Mère;Roy;Claire"),
        sheet("Student,Guardian,First name,Last name", "{0} {1},Mother,Jo,{1}"),
        sheet("Pupil,,Parent,\nName,Class,First name,Last name", "{0} {1},7B,Jo,{1}"),
        sheet("Legal First Name,Legal Last Name,Name", "{0}x,{1},{0} {1}"),
        sheet("Name,Class", "{0},7B", below="\nMedical notes,Who\nEpilepsy,Ana"),
        sheet("Name,Medical", "{0},Asthma", below="\nMedical,Name\nEpilepsy,Dee"),
        sheet("", "p{n}@school.example,Epilepsy"),
        sheet("", "{0}،صرع"),
        sheet("", "{0}، صرع"),
        "أحمد؛صرع\nسارة\nليلى",
        "Ana Díaz      epilepsy\nBen\nCy",
        "Ana,Student\nJo,Teacher\nMax,Parent",
        "Kind,7B\nAna,7B\nBen,7B",
    ],
)
def test_unclear_columns_are_asked_for(api, roster):
    refused = create(api, roster)
    assert (refused.error, refused.json["need"]["field"]) == ((400, "bad_request"), "columns")


@pytest.mark.parametrize(
    ("roster", "names"),
    [
        (sheet("", '"{1}, {0}"'), SURNAME_FIRST),
        (sheet('"Name"', '"{1}, {0}"'), SURNAME_FIRST),
        (sheet('"Surname, Forename"', '"{1}, {0}"'), SURNAME_FIRST),
        ("Ana\nNúñez, José\nCy", ["Ana", "Núñez, José", "Cy"]),
        ("Jo  van  Dyke\nAl  de  la  Cruz", ["Jo van Dyke", "Al de la Cruz"]),
        ("Ana|D\nBen", ["Ana|D", "Ben"]),
    ],
)
def test_a_quote_a_gap_or_a_bar_alone_makes_no_columns(roster, names):
    assert names_in(roster) == names


@pytest.mark.parametrize(
    "heading",
    [
        *("Names", "Pupil's name", "Full name (as on the register)", "Children", "STUDENT NAME"),
        *("Alumno/a", "Alumnos/as", "Nombre del alumno/a", "Apellidos y nombre", "Estudiantes"),
        *("Élèves", "Nom de l'élève", "NOM Prénom", "Nom et prénom(s)", "Prénom de l’enfant"),
        *("Schüler*innen", "Schüler/-in", "Name des Kindes", "Vor- und Nachname", "Schülername"),
        *("Name der Schülerin/des Schülers", "Schülerin/Schüler"),
        *("اسم الطالب", "اسم الطالبة", "الاسم", "إسم التلميذ", "الاسم الكامل", "أسماء الطلاب"),
        *("اسم الطالب رباعي", "الاسم واللقب", "اسم الطالب/ة", "الاسـم"),
    ],
)
def test_the_usual_headings_are_known(heading):
    assert names_in(sheet(f"Code;{heading};Remark", "A{n};{0} {1};Epilepsy")) == PUPILS


@pytest.mark.parametrize(
    "heading",
    ["Parent name", "Username", "Nombre del tutor", "Nom (responsable)", "اسم ولي الأمر"],
)
def test_other_names_are_not_the_pupils(heading):
    with pytest.raises(Refusal, match="which columns"):
        read_roster(sheet(f"Who;{heading}", "{0};Jo Patel"))


LISTS = Path(__file__).parent.parent / "data" / "class-lists"
FOUR = ["Ana Díaz", "Ben Okoro", "Cy Wu", "Dee Shah"]
ARABIC = ["سلمى الحربي", "يوسف النجار", "ليلى منصور", "عمر الخطيب"]
FRENCH = ["MOREL Inès", "DE LA TOUR Hugo", "BENALI Jean Marc", "FAURE Zoé"]
SPANISH = ["Lucía Romero Gil", "Íñigo Peña Soto", "Lucía Romero Vega", "Marta Núñez Rey"]


@pytest.mark.parametrize(
    ("file", "names", "left_out"),
    [
        ("notes.csv", ["Ana Hill", *FOUR[1:]], [2, 5, 8]),
        ("roles.csv", FOUR, [6, 7, 8, 9, 10, 11, 12]),
        ("class.xlsx", FOUR, []),
        ("pronote-eleves.csv", FRENCH, []),
        ("seneca-full.csv", [*SPANISH, "Pablo Ortiz Luna", "Sara Cano Ríos"], []),
        ("arabic-heading.csv", ARABIC, []),
        ("arabic-parts.csv", ARABIC, []),
    ],
)
def test_a_schools_file(file, names, left_out):
    assert read_roster(open_file((LISTS / file).read_bytes()).text) == (names, left_out)


def test_a_known_heading_is_no_pupil_when_columns_are_given():
    assert names_in((LISTS / "pronote-eleves.csv").read_text("utf-8"), columns=[0]) == FRENCH


@pytest.mark.parametrize("first", ["Jo School", "Term", "Xan Register", "Math Okafor"])
def test_a_first_pupil_whose_name_could_be_a_title(first):
    names = [first, *PUPILS]
    assert names_in("\n".join(names)) == names
    sorted_in = "\n".join(f"{name},7B" for name in names).replace("Cy", "Name,Form\nCy")
    assert names_in(sorted_in, columns=[0]) == names


@pytest.mark.parametrize(
    "roster",
    [
        "Name,Quiz 1\nAna Díaz,7\nBen O'Neil,6\nName,Quiz 2\nAna Díaz,9\nCy Wu-Li,8",
        "Gender,Forename,Surname\nFemale,Ana,Díaz\nMale,Ben O'Neil,\nMale,Cy,Wu-Li",
    ],
    ids=["a second table", "a cell that could be a total"],
)
def test_no_pupil_is_dropped_for_what_is_near_them(roster):
    assert names_in(roster) == PUPILS


def test_columns_and_skip_say_where_the_names_are(api):
    roster = sheet("A,B,C", "{1},SEN K,{0}", above="Title\n\n", below="Total: 3")
    assert seated(create(api, roster, columns=[2, 0], skip=3)) == PUPILS
    assert seated(create(api, roster, columns=[2], skip=4)) == ["Ben", "Cy"]
    assert seated(create(api, "\n".join(SURNAME_FIRST), columns=[1, 0])) == PUPILS
    assert seated(create(api, "Jo\tLast\nAna\tDíaz", columns=[0, 1])) == ["Jo Last", "Ana Díaz"]


@pytest.mark.parametrize(
    "fields", [{"columns": []}, {"columns": [2]}, {"columns": [-1]}, {"columns": "0"}, {"skip": -1}]
)
def test_columns_that_the_list_lacks_are_refused(api, fields):
    assert create(api, sheet("", "{0},{1}"), **fields).error == (400, "bad_request")


def test_a_year_group_with_a_term_of_dates(api):
    dates = ",2025-09-01" * 60
    roster = f"Name{dates}\n" + "".join(f"Kim {n}{dates}\n" for n in range(160))
    assert seated(create(api, roster)) == [f"Kim {n}" for n in range(160)]


@pytest.mark.parametrize(
    ("most", "roster"),
    [
        (bounds.ROSTER_BYTES, lambda size: "Ana\nBen".ljust(size, "\n")),
        (bounds.ROSTER_ROWS, lambda rows: "Ana\nBen" + "\n1." * (rows - 2)),
        (bounds.ROSTER_COLUMNS, lambda count: "Name" + ",x" * (count - 1) + "\nAna\nBen"),
    ],
    ids=["bytes", "rows", "columns"],
)
def test_the_size_of_a_list(api, most, roster):
    assert seated(create(api, roster(most))) == ["Ana", "Ben"]
    assert create(api, roster(most + 1)).error == (413, "too_large")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("export", ["SIMS", "French Excel", "groups"])
def test_a_file_as_a_spreadsheet_saves_it(export, encoding):
    assert names_in(open_file(EXPORTS[export].encode(encoding)).text) == PUPILS


def test_a_file_in_the_arabic_code_page():
    source = open_file((LISTS / "arabic-heading.csv").read_text("utf-8-sig").encode("cp1256"))
    assert (names_in(source.text), source.is_unicode) == (ARABIC, False)


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Contacts"])
    book.active = book.create_sheet("7B")
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_gives_the_sheet_that_was_in_front():
    pupils = [(n, name, date(2014, 3, n), "Front row\nAsthma") for n, name in enumerate(PUPILS, 1)]
    source = open_file(workbook([], ["Autumn"], ["No.", "Name", "Born", "Notes"], *pupils, ["End"]))
    assert (source.sheet, read_roster(source.text)) == ("7B", (PUPILS, [7]))


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    file = io.BytesIO(workbook(["Ana"]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", " " * bounds.ROSTER_UNPACKED_BYTES)
    with pytest.raises(Refusal, match="too large to open"):
        open_file(file.getvalue())


def test_a_workbook_with_a_row_wider_than_excel_allows_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(["Ana"]))) as book, zipfile.ZipFile(file, "w") as wide:
        for name in book.namelist():
            wide.writestr(name, book.read(name).replace(b"</row>", b"<c/>" * 30_000 + b"</row>"))
    with pytest.raises(Refusal, match="too large to open"):
        open_file(file.getvalue())


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"], ids=["damaged", "xls"])
def test_a_file_that_cannot_be_read_is_refused_with_the_way_out(start):
    with pytest.raises(Refusal, match="Save it as"):
        open_file(start + bytes(range(256)) * 4)


def test_a_surname_in_capitals_comes_first():
    assert with_initials([*FRENCH, "LI Wei"]) == [
        "Inès M.",
        "Hugo D.",
        "Jean B.",
        "Zoé F.",
        "Wei L.",
    ]
    assert with_initials(["AJ Smith", "ANA DÍAZ", "Zoé FAURE"]) == ["AJ S.", "ANA D.", "Zoé F."]


def test_initials_grow_only_to_tell_pupils_apart():
    names = ["Ana María Díaz", "Wu-Li, Cy", "Sam Smith", "Sam Small", "Sam Lee", "Dee", "Al B"]
    short = ["Ana D.", "Cy W.", "Sam Smi.", "Sam Sma.", "Sam L.", "Dee", "Al B"]
    assert with_initials(names) == short


def test_what_follows_a_surname_is_not_its_initial():
    names = ["Ben (absent)", "Ana Díaz (EAL, new)", "Sam Lee (1)", "Sam Lee (2)", "Al King Jr."]
    assert with_initials(names) == ["Ben", "Ana D.", "Sam L.", "Sam L.", "Al K."]
