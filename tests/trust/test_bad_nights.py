import os
import shutil
import signal
import subprocess
import sys
import threading
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from jobs.answer import job, queue, selection
from jobs.answer.sources import Sources
from jobs.ingest import derive
from law.errors import BadInput, JobFailed
from nightclerk.demo import SAMPLE
from tests import reading

LANTERN = "Must a harbor inspector obtain a warrant before opening a sealed cargo lantern?"
DIES_ON_POISON = """
import os, sys
from jobs.answer import clerk, compose, file
from law.memo import Refusal
from nightclerk.cli import main
def answer(self, batch):
    if any(q.id == "poison" for q in batch):
        os.kill(os.getpid(), 9)
    return [file.MemoFile(question=q, memo=compose.refused(q, Refusal(reason="x", explanation=""))) for q in batch]
clerk.Clerk.answer = answer
sys.exit(main(["answer", "--home", sys.argv[1]]))
"""
CRASHING_READER = """
import os, pathlib
read_bytes = pathlib.Path.read_bytes
pathlib.Path.read_bytes = lambda p: os.kill(os.getpid(), 9) if p.name == "crash.txt" else read_bytes(p)
"""


@pytest.fixture
def researched(monkeypatch):
    """Replaces research with a hook, where only the queue is under test."""
    hooks = []

    def select(shelves, question, expansion):
        for hook in hooks:
            hook(question)
        return Sources().refuse("nothing_found", "Nothing.")

    monkeypatch.setattr(selection, "select", select)
    return hooks


def test_the_deadline_leaves_the_rest_queued_by_priority_and_then_age(
    clerk, researched, monkeypatch
):
    clerk.create_matter("alpha")
    clerk.set_access("alpha", "ada", granted=True)
    asked = [
        ("low", None),
        ("normal", "alpha"),
        ("normal", None),
        ("urgent", "alpha"),
        ("High", None),
    ]
    for number, (priority, matter) in enumerate(asked):
        clerk.ask(
            LANTERN, forum="us.ca9", id=str(number), priority=priority, matter=matter, user="ada"
        )

    class Clock(datetime):
        late = timedelta()

        @classmethod
        def now(cls):
            return datetime.now() + cls.late

    monkeypatch.setattr(job, "datetime", Clock)
    researched.append(lambda question: setattr(Clock, "late", Clock.late + timedelta(hours=1)))
    assert [memo.id for memo in clerk.answer("150m")] == ["3", "4", "1"]
    assert [memo.id for memo in clerk.answer()] == ["2", "0"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("8h", "02 07:00"), ("90m", "02 00:30"), ("06:30", "02 06:30"), ("23:30", "01 23:30")],
)
def test_a_deadline_is_a_length_or_the_next_such_time(text, expected):
    assert f"{queue.deadline(text, datetime(2030, 1, 1, 23)):%d %H:%M}" == expected


def test_an_unclear_deadline_or_priority_is_refused(clerk):
    with pytest.raises(BadInput, match="write it like"):
        clerk.answer("8")
    with pytest.raises(BadInput, match="urgent, high"):
        clerk.ask(LANTERN, forum="us.ca9", priority="1")


def test_questions_asked_during_two_answers_at_once_get_one_memo_each(clerk, researched):
    def ask_more(question):
        if question.id == "first":
            clerk.ask(LANTERN, forum="us.ca9", id="during")

    researched.append(ask_more)
    clerk.ask(LANTERN, forum="us.ca9", id="first")
    jobs = [threading.Thread(target=clerk.answer) for _ in range(2)]
    jobs += [
        threading.Thread(
            target=clerk.ask, args=[LANTERN], kwargs={"forum": "us.ca9", "id": f"t{n % 4}"}
        )
        for n in range(8)
    ]
    for step in (threading.Thread.start, threading.Thread.join):
        for each in jobs:
            step(each)
    clerk.answer()
    assert sorted(memo.id for memo in clerk.memos()) == ["during", "first", "t0", "t1", "t2", "t3"]
    assert not clerk.verify_audit()[0].faults


def test_an_outage_fails_no_question_however_often(clerk, researched):
    def outage(question):
        raise ConnectionError("Milvus failed")

    researched.append(outage)
    clerk.ask(LANTERN, forum="us.ca9")
    for _ in range(queue.MOST_ATTEMPTS + 1):
        with pytest.raises(ConnectionError):
            clerk.answer()
    researched.clear()
    assert [memo.status for memo in clerk.answer()] == ["refused"]


def test_a_question_that_kills_the_job_fails_alone_after_three_tries(clerk):
    for key in ("before", "poison", "after"):
        clerk.ask(LANTERN, forum="us.ca9", id=key)
    command = [sys.executable, "-c", DIES_ON_POISON, clerk.workspace.home]
    codes = [subprocess.run(command, check=False).returncode for _ in range(queue.MOST_ATTEMPTS)]
    assert codes == [-signal.SIGKILL] * 3
    clerk.answer()
    statuses = {memo.id: memo.status for memo in clerk.memos()}
    assert statuses == {"before": "refused", "poison": "failed", "after": "answered"}


def test_a_file_that_kills_its_reader_fails_alone(new_clerk, tmp_path):
    law = shutil.copytree(SAMPLE / "law", tmp_path / "law")
    (law / "crash.txt").write_text("Harmless to look at.")
    (tmp_path / "sitecustomize.py").write_text(CRASHING_READER)
    clerk = new_clerk()
    command = [sys.executable, "-m", "nightclerk", "ingest", law, "--home", clerk.workspace.home]
    subprocess.run(
        command, env=os.environ | {"PYTHONPATH": f"{tmp_path}:{SAMPLE.parents[1]}"}, check=True
    )
    (row,) = clerk.sql("SELECT path, reason FROM quarantine")
    assert (row["path"], "crashes" in row["reason"]) == ("crash.txt", True)
    assert len(list(clerk.sql("SELECT * FROM documents WHERE kind = 'case'"))) == 4


def test_a_text_that_cannot_be_cut_is_set_aside(monkeypatch):
    readings, _ = reading.read(SAMPLE / "law" / "ombrellino.txt")
    monkeypatch.setattr(derive.passages, "cut", lambda body, key: 1 / 0)
    (derived,) = derive.derive(derive.Group(readings=readings))
    assert (derived.documents, derived.quarantined[0].path) == ([], "ombrellino.txt")


@pytest.mark.slow
def test_a_full_disk_stops_each_job_with_one_line_and_a_rerun_finishes(
    new_clerk, tmp_path, namespaces
):
    script = Path(__file__).with_name("full_disk.sh")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    arguments = [tmp_path, new_clerk().workspace.home, SAMPLE]
    subprocess.run(["unshare", "-rm", "bash", script, *arguments], env=environment, check=True)


def test_a_fault_that_fails_every_question_stops_the_night_and_cannot_block_it_for_ever(
    clerk, researched
):
    researched.append(lambda question: 1 / 0)
    for _ in range(4):
        clerk.ask(LANTERN, forum="us.ca9")
    with pytest.raises(JobFailed, match="whole batch"):
        clerk.answer()
    assert clerk.memos() == []
    assert [memo.status for memo in clerk.answer()] == ["failed"] * 4
