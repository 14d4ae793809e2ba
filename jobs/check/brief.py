"""Reads a brief into its citations, and finds which of them each quotation may belong to."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from jobs.check.held import LONGEST_CASE, first_page
from law import quotations, sentences
from law.citations import Cite, graph, names
from law.records import Body, Segment

_QUOTATION = re.compile(r'\u201c([^\u201c\u201d]*)\u201d|(?<![^\s(\[\u2014:])"([^"]*)"(?![A-Za-z])')
_FEWEST_WORDS, _FEWEST_TO_BE_SURE = 4, 6
_NEARBY, _A_LONG_CASE = 400, 60
_DIRECTLY = re.compile(r"[\s,.;\d]{0,6}")
_IS_A_SUBJECT = re.compile(r",? (?:was|is|held|holds|did|does|dealt|involved|decided|stands)\b")
_IN_ITS_PARENTHESIS = re.compile(r"\s*(?:\([^()]*\)\s*)?\((?!quoting|citing)(?:\w+ing that )?")
_IT_SAID = re.compile(
    r",? (?:where |in which )?(?:(?:we|it|th\w+ (?:Supreme )?Court) )?(?:\w+ly )?(?:held|said"
    r"|stated"
    r"|wrote|explained|observed|declared|concluded|provides)(?: that)?[,:]? "
)
_AFTERWARDS = re.compile(r"(?:[\s,]*[(\[](?:[^()\[\]]|\([^()]*\))*[)\]])*(?:, [a-z][^;]{0,40})?")


@dataclass(eq=False)
class Mention:
    cite: Cite
    written: str
    paragraph: int
    context: str
    """Its sentence and its parentheses, in which a writer owns up to a dissent or an overruling."""
    lead_in: str
    """The prose since another authority was cited."""
    is_sure: bool
    """False for an `id.` far from its antecedent, or a `supra` that may be a book's."""

    @property
    def pages(self) -> set[int]:
        """All that it pins: "344-46, 350" is four pages."""
        if not (first := re.match(r"\d+", self.cite.pin or "")):
            return set()
        run = re.search(
            rf"(?:at|,|p\.) ?({first[0]}\b(?:[-\u2013, ]+\d+\b(?! ?[A-Z]))*)", self.written
        )
        pins = re.findall(r"(\d+)(?: ?[-\u2013] ?(\d+))?", run[1] if run else self.cite.pin or "")
        ends = [
            (int(start), int(start[: -len(end)] + end if end else start)) for start, end in pins
        ]
        return {page for start, end in ends for page in range(start, max(start, end) + 1)}


@dataclass
class Quotation:
    text: str
    owner: Mention | None
    """The citation that the brief plainly gives for it."""
    nearby: list[Mention] = field(default_factory=list)

    @property
    def is_substantial(self) -> bool:
        """A few words in quotation marks may be a term, and nobody's sentence."""
        return len(quotations.words(self.text)) >= _FEWEST_TO_BE_SURE


def read(body: Body) -> tuple[list[Mention], list[Quotation]]:
    starts, mentions = [segment.start for segment in body.segments], list[Mention]()
    for cite in (cite for cite in graph.mentions(body.text) if cite.form != "name"):
        number = max(1, bisect_right(starts, cite.start))
        written = " ".join(body.text[cite.start : cite.end].split())
        context = _context(body, body.segments[number - 1], cite)
        if cite.form == "id" and mentions:
            context = f"{mentions[-1].context[-300:]} {context}"
        others = (m.cite.end for m in reversed(mentions) if m.cite.citation != cite.citation)
        lead_in = body.text[max(next(others, 0), cite.start - 2 * _NEARBY) : cite.start]
        mentions.append(
            Mention(cite, written, number, context, lead_in, _is_sure(cite, written, mentions))
        )
    return mentions, list(_quotations(body, mentions))


def _is_sure(cite: Cite, written: str, before: list[Mention]) -> bool:
    if cite.form not in ("id", "supra"):
        return True
    # A block quotation between may have cited something else; the page then gives it away.
    page = int(re.split(r"\D", cite.pin or "0")[0])
    cited = [cite, *(mention.cite for mention in before[-12:])]
    fits = [0 <= page - (first_page(c.citation) or -_A_LONG_CASE) < _A_LONG_CASE for c in cited]
    astray = (
        cite.form == "id"
        and page
        and not 0 <= page - (first_page(cite.citation) or page) < LONGEST_CASE
    )
    if astray or (any(fits) and not fits[0]):
        return False
    if cite.form == "id":
        return before[-1].is_sure and cite.start - before[-1].cite.end < 1.5 * _NEARBY
    return bool(set(names.telling_words(written)) & set(names.telling_words(cite.name or "")))


def _context(body: Body, paragraph: Segment, cite: Cite) -> str:
    spans = [
        s for s in sentences.split(body.text, paragraph.start, paragraph.end) if s[0] <= cite.start
    ]
    # A citation often stands as a sentence of its own, after the one that it supports.
    start = (
        spans[-2 if len(spans) > 1 and cite.start - spans[-1][0] < 15 else -1][0]
        if spans
        else cite.start
    )
    before = body.text[start : cite.start].rpartition(";")[2]
    after = _AFTERWARDS.match(body.text, cite.end)
    return " ".join(f"{before} {cite.court_note} {after[0] if after else ''}".split())


def _quotations(body: Body, mentions: list[Mention]) -> Iterator[Quotation]:
    text, starts = body.text, [mention.cite.start for mention in mentions]
    for paragraph, before in zip(body.segments, [None, *body.segments], strict=False):
        spans = [
            (found.start(), found.end(), found[1] or found[2] or "", True)
            for found in _QUOTATION.finditer(text, paragraph.start, paragraph.end)
        ]
        if not spans and (paragraph.quoted or (before and text[before.end - 1] == ":")):
            # A block quotation has no marks, so it may be the writer's own prose.
            end = min([paragraph.end, *starts[bisect_left(starts, paragraph.start) :][:1]])
            spans = [(paragraph.start, end, text[paragraph.start : end], False)]
        for start, end, quoted, marked in spans:
            earlier = [
                m
                for m in mentions[: bisect_left(starts, start)][-1:]
                if m.cite.end > start - _NEARBY
            ]
            later = [
                m for m in mentions[bisect_left(starts, end) :][:2] if m.cite.start < end + _NEARBY
            ]
            owner = _owner(text, start, end, earlier, later) if marked else None
            if len(quotations.words(quoted)) >= _FEWEST_WORDS:
                yield Quotation(quoted, owner, [*later[:1], *earlier, *later[1:]])


def _owner(
    text: str, start: int, end: int, earlier: list[Mention], later: list[Mention]
) -> Mention | None:
    if earlier and _IN_ITS_PARENTHESIS.fullmatch(text, earlier[0].cite.end, start):
        return earlier[0]
    if later and _DIRECTLY.fullmatch(text, end, later[0].cite.start):
        return None if _IS_A_SUBJECT.match(text, later[0].cite.end) else later[0]
    return earlier[0] if earlier and _IT_SAID.fullmatch(text, earlier[0].cite.end, start) else None
