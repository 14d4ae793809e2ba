"""Whatever text our parsers are given, they keep their promises or say that the input is bad."""

import contextlib
import csv
import io
import itertools

from hypothesis import given
from hypothesis import strategies as st

from jobs import sheets
from jobs.ingest.formats import markup
from jobs.ingest.formats.text import from_text
from law import (
    bylines,
    captions,
    citations,
    court_names,
    history,
    opinions,
    passages,
    subsections,
    understanding,
    voice,
)
from law.blocks import assemble
from law.citations import graph, names
from law.errors import BadInput

PIECES = [
    "Alder v. Birch,", "372 U.S. 335", "372 U.S., at 340", "at", "(1963)", "(9th Cir. 0000)", "Id.,", "supra,",
    "17 U.S.C. § 107(a)(1)", "§§", "12 C.F.R. 1003.2", "Fed. R. Civ. P. 26", "Cal. Civ. Code §", "No. 12-34",
    "MR. JUSTICE BLACK delivered the opinion of the Court.", "JUSTICE WHITE, dissenting.", "PER CURIAM.",
    "Decided February 30, 1963.", "(Pub. L. 94-553, Oct. 19, 1976, eff. Jan. 1, 1978.)", "We hold that", "is overruled.",
    "(a)", "(1)", "(i)", "(A)", "*340", "[1]", '"', "\u201c", "(", ")", ".", ",", "\n", "\n\n", "\r\n", "\f", "\u00a0", "0", "99999",
]  # fmt: skip
LEGALESE = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=30).map(" ".join)
TAGS = [
    "<p>",
    "</p>",
    "<blockquote>",
    "<sup>",
    "</div>",
    '<span class="star-pagination">',
    "<br>",
    "<!--",
    "&amp;",
]
CELL = st.text(st.characters(categories=["L", "N", "P", "Zs"]) | st.just("\n"), min_size=1).map(
    lambda t: f"Q{t}?"
)


@given(LEGALESE)
def test_mentions_lie_in_the_text_in_order_and_their_form_is_normal(text):
    found = graph.mentions(text)
    assert all(0 <= cite.start < cite.end <= len(text) for cite in found)
    assert [cite.start for cite in found] == sorted(cite.start for cite in found)
    assert all(citations.normal(cite.citation) == cite.citation for cite in found)


@given(LEGALESE, st.booleans())
def test_passages_are_the_files_own_characters_and_never_overlap(text, is_case):
    found = from_text(text)
    (opinions.label if is_case else subsections.label)(found.blocks)
    body = assemble(found.blocks, found.source)
    cut = passages.cut(body, "d")
    assert all(body.text[passage.start : passage.end] == passage.text for passage in cut)
    assert all(a.end <= b.start for a, b in itertools.pairwise(cut))
    assert [said.text for said in voice.spoken(cut)] == [
        p.quote(s) for p in cut for s in p.sentences
    ]


@given(
    st.lists(st.sampled_from(TAGS) | st.sampled_from(PIECES), min_size=1, max_size=30).map(" ".join)
)
def test_broken_markup_gives_text_and_no_tags(html):
    assert not any(
        "<p>" in block.text or "<br>" in block.text for block in markup.blocks_of(f"<p>Held {html}")
    )


@given(LEGALESE)
def test_the_small_readers_give_a_result_or_a_message(text):
    blocks = from_text(text).blocks
    assert all(isinstance(value, str) for value in captions.read(blocks).values())
    changes = history.read(text, text).changes
    assert changes == sorted(set(changes))
    for read in (
        bylines.read,
        understanding.named,
        understanding.as_of,
        court_names.resolve,
        citations.first,
    ):
        with contextlib.suppress(BadInput):
            read(text)


@given(LEGALESE, LEGALESE)
def test_two_names_are_the_same_case_in_either_order(first, second):
    assert names.same_case(first, second) == names.same_case(second, first)


@given(
    st.lists(st.tuples(CELL, CELL), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_sheet_reads_back_what_was_saved(tmp_path, rows, delimiter, encoding):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([("question", "facts"), *rows])
    (tmp_path / "q.csv").write_bytes(saved.getvalue().encode(encoding))
    read = sheets.read(tmp_path / "q.csv", "question", ("question", "facts"))
    assert [tuple(row.cells.values()) for row in read] == rows
