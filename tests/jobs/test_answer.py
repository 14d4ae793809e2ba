import json

import pytest

from jobs.answer import file, selection
from jobs.answer.sources import Sources
from jobs.memos import render
from law.draft import Draft
from models.generator import Generator

LANTERN = "Must a harbor inspector obtain a warrant before opening a sealed cargo lantern?"


def quotes(memo):
    return [quote for sentence in memo.sentences for quote in sentence.quotes]


def test_a_night(answered):
    clerk, memos = answered, {memo.id: memo for memo in answered.memos()}
    assert [memos[key].status for key in sorted(memos)] == [
        "answered",
        "answered",
        "answered",
        "refused",
    ]
    assert {quote.citation for quote in quotes(memos["2-lantern-in-1960"])} == {"9001 U.S. 101"}
    assert {quote.citation for quote in quotes(memos["3-beehives"])} == {"Cal. Com. Code § 990001"}
    assert [memos[key].conclusion for key in sorted(memos)] == ["yes", "no", None, None]
    own_words = list(
        clerk.sql("SELECT citation, text FROM passages WHERE part IN ('majority', 'body')")
    )
    for memo in memos.values():
        assert "FICTIONAL" in render.text(memo, "md")
        for quote in quotes(memo):
            assert any(
                p["citation"] == quote.citation and quote.text in " ".join(p["text"].split())
                for p in own_words
            )

    (entry,) = clerk.sql("SELECT * FROM audit_log WHERE subject = '1-lantern'")
    logged = json.loads(entry["payload"])
    assert entry["hash"] == memos["1-lantern"].audit_id
    assert "We hold that a harbor inspector must" in logged["prompt"]
    assert logged["draft"]["text"].startswith("[cite_")
    assert {"generator", "entailment", "nightclerk", "library_index"} <= set(logged["versions"])
    for view in ("retrievals", "verdicts"):
        assert list(clerk.sql(f"SELECT * FROM {view} WHERE memo_id = '1-lantern'"))
    assert logged["judgment"]["votes"][0]["statement"].startswith("A harbor inspector must obtain")
    assert [row["question"] for row in clerk.sql("SELECT * FROM refusals")] == [
        memos["4-uncovered"].question
    ]
    assert len(list(clerk.sql("SELECT * FROM gaps"))) == 1
    assert "us.ca9" in logged["scope"]
    (index,) = clerk.workspace.home.glob("library/nights/*/index.html")
    assert all(f'href="{key}.html"' in index.read_text() for key in memos)
    assert clerk.answer() == []


def test_a_generator_that_ignores_the_grammar_yields_a_refusal(clerk, monkeypatch):
    invented = Draft(
        text='[cite_00] "No warrant is ever needed."\nPoint: No warrant is needed.\n', finished=True
    )
    monkeypatch.setattr(Generator, "drafts", lambda self, requests: [invented] * len(requests))
    clerk.ask(LANTERN, forum="9th Cir.")
    (memo,) = clerk.answer()
    assert (memo.status, memo.refusal.reason) == ("refused", "draft_outside_grammar")
    assert "No warrant is" not in memo.model_dump_json()


def test_a_faithful_sentence_opens_the_memo_and_one_that_drops_a_limit_does_not(clerk, monkeypatch):
    whole = "A harbor inspector must obtain a warrant before opening a sealed cargo lantern."
    points = [whole, whole.replace("sealed ", "")]

    def drafts(self, requests):
        return [
            Draft(text=f"{request.messages[-1]['content']}\nPoint: {point}\n", finished=True)
            for request, point in zip(requests, points, strict=True)
        ]

    monkeypatch.setattr(Generator, "drafts", drafts)
    for key in ("kept", "dropped"):
        clerk.ask(LANTERN, forum="9th Cir.", id=key)
    kept, dropped = clerk.answer()
    assert (kept.quotations_only, kept.sentences[0].text) == (False, whole)
    assert (dropped.quotations_only, dropped.conclusion) == (True, "yes")
    assert points[1] not in dropped.model_dump_json()


def test_one_question_fails_alone_and_a_lost_write_doubles_nothing(clerk, monkeypatch):
    def select(shelves, question, expansion):
        if question.id == "poison":
            raise ValueError("bad luck")
        return Sources().refuse("nothing_found", "Nothing.")

    monkeypatch.setattr(selection, "select", select)
    for key in ("poison", "sound"):
        clerk.ask(LANTERN, forum="9th Cir.", id=key)
    with monkeypatch.context() as fault, pytest.raises(OSError, match="disk"):
        fault.setattr(file, "memo_of", lambda entry: (_ for _ in ()).throw(OSError("disk full")))
        clerk.answer()
    clerk.answer()
    assert {memo.id: memo.status for memo in clerk.memos()} == {
        "poison": "failed",
        "sound": "refused",
    }
    assert len(list(clerk.sql("SELECT * FROM audit_log"))) == 2
