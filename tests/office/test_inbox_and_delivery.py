import csv
import email
import shutil

import pytest
from aiosmtpd.controller import Controller

from jobs import inbox
from jobs.answer import selection
from jobs.answer.sources import Sources
from law.errors import JobFailed
from nightclerk import Nightclerk
from tests import servers

SHEET = """question,forum,matter,user,id
Is a ferry liable?,9th Cir.,,ada,sound
=HYPERLINK("x") Is it liable?,Narnia,,ada,
What does the zanzibar lease say?,,alpha,ada,
What does the zanzibar lease say?,,alpha,eve,
Is a barge liable?,9th Cir.,,ada,sound
"""


@pytest.fixture
def office(clerk, monkeypatch):
    monkeypatch.setattr(inbox, "_SETTLED_SECONDS", 0)
    clerk.create_matter("alpha")
    clerk.set_access("alpha", "ada", granted=True)
    clerk.workspace.inbox.mkdir()
    return clerk


def test_sound_rows_are_queued_and_the_rest_come_back_with_reasons(office):
    (office.workspace.inbox / "monday.csv").write_text(SHEET)
    (office.workspace.inbox / "notes.xlsx").write_text("not a workbook")
    assert [(each.queued, each.returned) for each in office.take_inbox()] == [(2, 3), (0, 1)]
    returned = office.workspace.inbox / "returned"
    rows = list(csv.DictReader((returned / "monday.csv").read_text("utf-8-sig").splitlines()))
    assert [row["row"] for row in rows] == ["3", "5", "6"]
    for row, cause in zip(rows, ["Narnia", "no access", "different question"], strict=True):
        assert cause in row["reason"]
    assert rows[0]["question"].startswith("'=")
    assert "save it again" in (returned / "notes.xlsx.reason.txt").read_text()
    assert [path.name for path in office.workspace.inbox.iterdir()] == ["returned"]
    assert [scope.queued for scope in office.status().scopes] == [1, 1]


def test_a_kill_before_the_sheet_is_moved_queues_nothing_twice(office, monkeypatch):
    (office.workspace.inbox / "monday.csv").write_text(
        "question,forum\nIs a ferry liable?,9th Cir.\n"
    )
    with monkeypatch.context() as fault, pytest.raises(ZeroDivisionError):
        fault.setattr(inbox, "_unused", lambda folder, name: 1 / 0)
        office.take_inbox()
    office.take_inbox()
    assert (office.status().scopes[0].queued, office.take_inbox()) == (1, [])
    assert (office.workspace.inbox / "done" / "monday.csv").exists()


class Postbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content))
        return "250 OK"


def test_mail_tells_each_person_once_and_holds_nothing_of_a_matter(office, monkeypatch):
    monkeypatch.setattr(
        selection, "select", lambda *_: Sources().refuse("nothing_found", "Nothing.")
    )
    port, postbox, home = servers.free_port(), Postbox(), office.workspace.home
    with (home / "nightclerk.toml").open("a") as settings:
        settings.write(
            f'[mail]\nhost = "127.0.0.1"\nport = {port}\nstarttls = false\ndomain = "firm.example"\nlibrarian = "desk"\n'
        )
    office = Nightclerk(home)
    office.set_access("alpha", "bob", granted=True)
    for user in ("ada", "bob"):
        office.ask(
            "What does the zanzibar lease say?", matter="alpha", user=user, id=f"zanzibar-{user}"
        )
    office.ask("Is a ferry liable?", forum="us.ca9", user="../eve\nBcc: spy@elsewhere.example")
    office.answer()
    office.set_access("alpha", "bob", granted=False)

    with pytest.raises(JobFailed, match="outbox is written"):
        office.deliver()
    outbox = home / "matters" / "alpha" / "outbox"
    assert sorted(str(path.relative_to(outbox)) for path in outbox.rglob("*.docx")) == [
        "authors/ada/zanzibar-ada.docx", "librarian/zanzibar-ada.docx", "librarian/zanzibar-bob.docx",
    ]  # fmt: skip
    assert len(list((home / "outbox").glob("authors/*/*.docx"))) == 1

    shutil.rmtree(outbox)
    server = Controller(postbox, hostname="127.0.0.1", port=port)
    server.start()
    try:
        assert [office.deliver()["mails"] for _ in range(2)] == [3, 0]
    finally:
        server.stop()
    assert sorted(mail["To"] for mail in postbox) == [
        "ada@firm.example",
        *["desk@firm.example"] * 2,
    ]
    assert not any(word in str(mail) for mail in postbox for word in ("zanzibar", "alpha", "spy"))
    assert not outbox.exists()
