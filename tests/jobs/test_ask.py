from datetime import date, datetime

import openpyxl
import pytest

from law.errors import BadInput
from nightclerk import Nightclerk

CLEAN = 'id,question,forum,as_of\n7,"Is a café, or a bar, an inn?",9th Cir.,2021-03-03\n'


@pytest.fixture
def desk(tmp_path):
    return Nightclerk(tmp_path / "home")


def queued(desk):
    return [
        tuple(row.values()) for row in desk.sql("SELECT id, question, forum, as_of FROM questions")
    ]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
        "Questions for March\n\n ID ;Question;FORUM;As Of;Notes\n;;;;\n7;Is a café, or a bar, an inn?;Ninth Circuit;March 3, 2021;rush\n\n".encode(),
    ],
)
def test_a_question_file_reads_the_same_however_it_was_saved(desk, tmp_path, saved):
    (tmp_path / "q.csv").write_bytes(saved)
    desk.ask(file=tmp_path / "q.csv")
    assert queued(desk) == [("7", "Is a café, or a bar, an inn?", "us.ca9", date(2021, 3, 3))]


def test_a_workbook(desk, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Monday"], [], ["ID", "Question", "As of"], [7, "Why?", datetime(2021, 3, 3)]):
        book.active.append(row)
    book.save(tmp_path / "q.xlsx")
    desk.ask(file=tmp_path / "q.xlsx", forum="N.D. Cal.")
    assert queued(desk) == [("7", "Why?", "us.cand", date(2021, 3, 3))]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("8,Why?,,2020-01-01", "row 3: a question of law needs a forum"),
        ("8,Why?,9th Cir.,01/02/2020", "row 3: the date '01/02/2020' could be"),
        ("8,,9th Cir.,2020-01-01", "row 3: the question is empty"),
        ("8,Why, then?,9th Cir.,2020-01-01", "row 3 has more cells"),
        ("7,Another?,9th Cir.,2020-01-01", "belongs to a different question"),
    ],
)
def test_one_bad_row_queues_nothing(desk, tmp_path, row, cause):
    (tmp_path / "q.csv").write_text(CLEAN + row)
    with pytest.raises(BadInput, match=cause):
        desk.ask(file=tmp_path / "q.csv")
    assert queued(desk) == []


def test_asking_again_under_one_id_queues_once(desk):
    for _ in range(2):
        desk.ask("Why?", id="it's", forum="us.ca9")
    assert queued(desk) == [("it's", "Why?", "us.ca9", date.today())]


def test_a_merged_cell_speaks_for_each_of_its_rows(desk, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Question", "Forum"], ["Why?", "2d Cir."], ["When?"]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "q.xlsx")
    assert [question.forum for question in desk.ask(file=tmp_path / "q.xlsx", forum="us.ca9")] == [
        "us.ca2",
        "us.ca2",
    ]


def test_a_misnamed_matter_column_never_makes_a_question_public(desk, tmp_path):
    (tmp_path / "q.csv").write_text(
        "question,forum,Matter No.,Subject matter\nWhy?,9th Cir.,1042,Torts\n"
    )
    with pytest.raises(BadInput, match='name that column "matter"'):
        desk.ask(file=tmp_path / "q.csv")
