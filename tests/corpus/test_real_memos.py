import csv
import json
import shutil

import pytest

from benchmarks.quotations import misquoted
from jobs.evaluation import approval


def cases(corpus, wanted, folder):
    listed = csv.DictReader((corpus / "scotus" / "manifest.csv").read_text().splitlines())
    rows = [row for row in listed if row["citation"] in wanted]
    (folder / "opinions").mkdir(parents=True)
    with (folder / "manifest.csv").open("w") as manifest:
        writer = csv.DictWriter(manifest, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    for row in rows:
        shutil.copy(corpus / "scotus" / row["path"], folder / row["path"])
    return folder


def test_real_opinions_in_verified_memos_out(corpus, labels, new_clerk, tmp_path, monkeypatch):
    questions = [
        row
        for row in map(json.loads, (labels / "scotus-questions.jsonl").open())
        if row["standalone"]
    ][:8]
    wanted = {citation for row in questions for citation in row["must_cite"]}
    clerk = new_clerk(fictional=False)
    assert clerk.ingest(cases(corpus, wanted, tmp_path)).documents_added == len(wanted)
    clerk.index()
    monkeypatch.setattr(approval, "require", lambda workspace: None)  # the gate has its own test
    for row in questions:
        clerk.ask(row["question"], id=row["id"], forum=row["forum"], as_of=row["as_of"])
    memos = clerk.answer()
    assert len(memos) == len(questions)
    assert sum(memo.status == "answered" for memo in memos) >= len(questions) / 2
    assert all(memo.status == "answered" or memo.refusal.reason != "error" for memo in memos)
    assert misquoted(memos, corpus / "scotus") == []
    for memo in memos:
        assert clerk.export_audit(memo.id), "it raises unless the evidence verifies"


@pytest.mark.slow
def test_a_memo_on_gobitis_is_recalled_when_barnette_arrives(corpus, new_clerk, tmp_path):
    clerk = new_clerk()
    clerk.ingest(cases(corpus, {"310 U.S. 586"}, tmp_path / "1940"))
    clerk.index()
    question = (
        "May a public school expel pupils who refuse on religious grounds to salute the flag?"
    )
    clerk.ask(question, forum="9th Cir.", user="ada")
    (memo,) = clerk.answer()
    assert [a.citation for a in memo.authorities if a.relied_on] == ["310 U.S. 586"]
    assert clerk.recall() == 0
    clerk.ingest(cases(corpus, {"319 U.S. 624"}, tmp_path / "1943"))
    assert [bool(clerk.recall()) for _ in range(2)] == [True, False]
    clerk.deliver()
    (page, *_) = clerk.workspace.home.glob("outbox/authors/ada/RECALL*")
    assert "overruled by West Virginia State Board of Education v. Barnette" in page.read_text()
