import json
import shlex
import shutil

import pytest

from jobs import recall
from nightclerk import Nightclerk

LANTERN = "Must a harbor inspector obtain a warrant before opening a sealed cargo lantern?"
NEW_LAW = [
    {
        "title": "Marlin v. Port of Dunmere", "citation": "9090 U.S. 5", "decided": "2022-03-02", "part": "majority",
        "text": "Thistlewick v. United States, 9042 U.S. 310, is overruled. We hold that no warrant is needed.",
    },
    {
        "citation": "Cal. Com. Code § 990001", "jurisdiction": "us.ca", "effective": "2023-01-01", "title": "Beehives",
        "history": "(Amended by Stats. 2022, Ch. 1. Effective January 1, 2023.)",
        "text": "A buyer may return a defective beehive within five days after delivery.",
    },
]  # fmt: skip


@pytest.fixture(scope="module")
def changed(answered, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recall")
    clerk = Nightclerk(shutil.copytree(answered.workspace.home, folder / "home"))
    clerk.create_matter("alpha")
    clerk.set_access("alpha", "ada", granted=True)
    clerk.ask(
        LANTERN, forum="us.ca9", matter="alpha", user="ada", id="zanzibar", facts="It's `zanzibar`."
    )
    clerk.answer()
    assert clerk.recall() == 0, "the memo of 1960 already says what has happened since"
    (folder / "new.jsonl").write_text("\n".join(map(json.dumps, NEW_LAW)))
    clerk.ingest(folder / "new.jsonl")
    assert clerk.recall() > 0
    return clerk


def test_each_changed_authority_is_noticed_once_with_its_evidence(changed):
    notices = {row["memo_id"]: row for row in changed.sql("SELECT * FROM notices")}
    assert {key: row["kind"] for key, row in notices.items()} == {
        "1-lantern": "overruled",
        "3-beehives": "amended",
    }
    assert "Marlin v. Port of Dunmere, 9090 U.S. 5" in notices["1-lantern"]["change"]
    assert "is overruled" in notices["1-lantern"]["evidence"]
    assert "within five days" in notices["3-beehives"]["evidence"]
    assert changed.recall() == 0


def test_a_matters_notice_stays_inside_it_and_says_how_to_ask_again(changed):
    notice, *_ = changed.sql("SELECT * FROM notices", matter="alpha", user="ada")
    assert {"--facts=It's `zanzibar`.", "--matter=alpha", LANTERN} <= set(
        shlex.split(notice["ask_again"])
    )
    changed.deliver()
    pages = list(changed.workspace.home.rglob("RECALL zanzibar*"))
    assert pages and all(
        page.is_relative_to(changed.workspace.scope("alpha").outbox / "authors" / "ada")
        for page in pages
    )
    assert "zanzibar" not in str(list(changed.sql("SELECT * FROM notices")))


def test_an_index_behind_the_tables_does_not_let_an_overruled_case_through(changed, tmp_path):
    clerk = Nightclerk(shutil.copytree(changed.workspace.home, tmp_path / "home"))
    assert clerk.status().scopes[0].unindexed
    clerk.ask(LANTERN, forum="us.ca9")
    (memo,) = clerk.answer()
    by_citation = {authority.citation: authority for authority in memo.authorities}
    assert "OVERRULED" in by_citation["9042 U.S. 310"].warning
    assert not by_citation["9042 U.S. 310"].relied_on


@pytest.mark.parametrize(
    ("warning", "history", "disclosed"),
    [
        ("[OVERRULED by Birch]", None, True),
        (None, "Since then: overruled by Birch on May 1, 1990.", True),
        ("[AT RISK: rests on Alder, overruled by Birch]", None, False),
        ("[OVERRULED IN PART by Birch]", 'Birch: "Cedar was overruled by Elm."', False),
    ],
)
def test_only_a_cases_own_flag_counts_as_having_told_its_fall(
    answered, warning, history, disclosed
):
    authority = (
        answered.memos()[0]
        .authorities[0]
        .model_copy(update={"warning": warning, "history": history})
    )
    assert recall._disclosed(authority, "overruled") == disclosed
