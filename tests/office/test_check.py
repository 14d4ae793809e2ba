import json
import subprocess
import sys

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from law import quotations
from law.citations import names
from law.errors import BadInput

CASE = "Thistlewick v. United States, 9042 U.S. 310"


@pytest.fixture(scope="module")
def words(sample):
    """The sample's own sentences, so that no test repeats them."""

    def first(where):
        rows = sample.sql(
            f"SELECT text FROM passages WHERE citation = '9042 U.S. 310' AND {where} ORDER BY ordinal"
        )
        return " ".join(" ".join(row["text"] for row in rows).split())

    held = "a harbor inspector must obtain a warrant"
    assert held in first("part = 'majority'")
    return {
        "held": held,
        "dissent": max(first("part = 'dissent'").split(". "), key=len).rstrip("."),
    }


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ('The rule is that "{held}." {case} (1987).', "verified"),
        ('"[A] harbor inspector must . . . warrant." {case}.', "verified"),
        ("Marlow v. Dunmere Port, 9042 U.S. 310 (1987).", "wrong_case"),
        ('"A harbor inspector may obtain a warrant." {case}.', "misquoted"),
        ('"Lanterns are the very palladium of our liberties." {case}.', "misquoted"),
        (
            'In {case}, the Court held that "lanterns are the very palladium of our liberties."',
            "misquoted",
        ),
        ("{case}, 212.", "wrong_pin"),
        ("{case}, 480.", "wrong_pin"),
        ("Cal. Com. Code § 990001(q).", "wrong_pin"),
        ('"{dissent}." {case}.', "not_majority"),
        ('"{dissent}." {case} (Alder, J., dissenting).', "verified"),
        ("See 9001 U.S. 101.", "bad_law"),
        ("See 9001 U.S. 101, overruled by a later case.", "verified"),
        ("Quennell v. Harbottle, 9042 U.S. 311 (1987).", "not_found"),
        ("Quennell v. Harbottle, 9042 U.S. 900 (1987).", "not_covered"),
        (
            '"Words that we cannot check are no finding." Gideon v. Wainwright, 372 U.S. 335.',
            "not_covered",
        ),
    ],
)
def test_each_verdict(sample, words, tmp_path, text, verdict):
    (tmp_path / "brief.txt").write_text(text.format(case=CASE, **words))
    assert [result.verdict for result in sample.check(tmp_path / "brief.txt")] == [verdict]


def test_a_case_is_good_law_before_it_falls(sample, tmp_path):
    (tmp_path / "brief.txt").write_text("See 9001 U.S. 101.")
    (result,) = sample.check(tmp_path / "brief.txt", as_of="1960-01-01", forum="9th Cir.")
    assert (result.verdict, "binding" in result.detail) == ("verified", True)


@pytest.mark.parametrize(("name", "code"), [("Thistlewick", 0), ("Marlow", 1)])
def test_a_word_file_exits_1_only_on_a_finding(sample, words, tmp_path, name, code):
    brief = docx.Document()
    brief.add_paragraph(
        f"See {name} v. United States, 9042 U.S. 310. \u201c{words['held']}.\u201d Id. See 1 F.3d 1."
    )
    brief.save(tmp_path / "brief.docx")
    command = [
        sys.executable,
        "-m",
        "nightclerk",
        "check",
        tmp_path / "brief.docx",
        "--json",
        "--home",
        sample.workspace.home,
    ]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    cited = [json.loads(line)["citation"] for line in result.stdout.splitlines()]
    assert (result.returncode, cited) == (code, ["9042 U.S. 310", "9042 U.S. 310", "1 F.3d 1"])


@pytest.mark.parametrize("name", ["brief.pdf", "brief.docx", "brief.txt", "brief.doc"])
def test_a_brief_that_cannot_be_read_is_never_passed(sample, tmp_path, name):
    (tmp_path / name).write_bytes(b"")
    with pytest.raises(BadInput):
        sample.check(tmp_path / name)


SOURCE = "The toll, see Alder v. Birch, 3 How. 212, is not an offence against free commerce among the several ports"


@pytest.mark.parametrize(
    ("quoted", "sound"),
    [
        ("[t]he toll is not an offense against free commerce", True),
        ("is not an offence . . . among the several [harbors]", True),
        ("is an offence against free commerce", False),
        ("Birch, 3 How. 212, is . . . an offence against free commerce", False),
    ],
)
def test_the_conventions_of_quoting_hide_no_negation(quoted, sound):
    assert (quotations.Text(quotations.words(SOURCE)).find(quoted).difference is None) == sound


@given(
    st.permutations(
        "levy duty vessel harbor citizen statute contract province tonnage wharf customs merchant".split()
    ),
    st.integers(1, 7),
)
def test_any_stretch_is_found_and_any_changed_word_is_noticed(source, at):
    text, quoted = quotations.Text(source), source[2:11]
    assert text.find(" ".join(quoted)) == quotations.Match([2], 9)
    assert text.find(" ".join([*quoted[:at], "never", *quoted[at + 1 :]])).difference


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("McCulloch v. Maryland", "M'culloch v. State of Maryland"),
        ("Adarand Constructors, Inc. v. Peña", "Adarand Constructors, Inc. v. Pena"),
        ("NAACP v. Button", "National Ass'n for the Advancement of Colored People v. Button"),
        ("Railroad Company v. Peniston", "Railroad Co. v. Peniston"),
    ],
)
def test_another_spelling_is_not_another_case(written, title):
    assert names.could_be(written, title)
