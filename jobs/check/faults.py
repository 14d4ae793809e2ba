"""What can be wrong with a citation to an authority that we hold."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from jobs.check.brief import Mention, Quotation
from jobs.check.held import Held, Place, first_page
from jobs.check.library import Library
from law import dates, subsections

Verdict = Literal[
    "not_found", "wrong_case", "misquoted", "bad_law", "not_majority", "wrong_pin", "not_covered", "verified"
]  # fmt: skip
"""Gravest first."""
Fault = tuple[Verdict, str]

_PAGES_THAT_WE_MAY_LACK = 100
_SURELY_MEANT = 0.85
_THE_COURT = {"majority", "body", "unattributed"}
_OWNS_UP_TO_THE_SPEAKER = re.compile(
    r"(?i)dissent|concurr|plurality|syllabus|headnote|opinions? of|\b(?:C\. ?)?JJ?\.[,)]|separate"
    r"|\bjustices? [A-Z]|(?:lead|joint|principal) opinion|argument of|counsel"
)
_SEPARATE = re.compile(r"(?i)\b(?:dissent|concurr|plurality|justices? (?-i:[A-Z]))")
_OWNS_UP_TO_THE_FALL = re.compile(
    r"(?i)overrul|abrogat|rev['\u2019]d|revers|vacat|supersed|disapprov|repeal|former"
)


def gravity(verdict: Verdict) -> int:
    return get_args(Verdict).index(verdict)


def discloses_a_fall(mention: Mention) -> bool:
    return mention.cite.form != "id" and bool(_OWNS_UP_TO_THE_FALL.search(mention.context))


def of_citation(mention: Mention, held: Held, library: Library, disclosed: bool) -> Iterator[Fault]:
    cite, document, standing = mention.cite, held.document, library.standings[held.document.id]
    if cite.kind == "case" and cite.name and not library.goes_by(document, cite.name):
        yield "wrong_case", f"{cite.citation} is {document.title}, not {cite.name}."
    if (standing.overrulings or standing.ended) and not disclosed:
        said = [f'"{" ".join(t.evidence.split())}"' for t in standing.overrulings[:1]]
        yield "bad_law", " ".join([standing.warning or "", *said])
    if cite.kind != "case":
        if cite.pin and (lacking := subsections.missing(held.passages, cite.citation, cite.pin)):
            yield "wrong_pin", lacking
        return
    if document.precision == "day" and document.effective and document.effective > standing.as_of:
        yield (
            "bad_law",
            f"It was decided on {dates.spell(document.effective)}, after the day in question.",
        )
    pages, first = mention.pages if mention.is_sure else set(), first_page(cite.citation)
    if pages and first and min(pages) < first:
        yield "wrong_pin", f"The case begins on page {first}."
    elif pages and cite.citation == document.citation:
        separate = _names_the_speaker(mention)
        # The library may lack a separate opinion or, where it has no pages, counsel's argument.
        unseen = _PAGES_THAT_WE_MAY_LACK * bool(separate or not held.last_page)
        if min(pages) > held.furthest_page + unseen:
            yield "wrong_pin", f"The case begins on page {first} and ends well before {cite.pin}."
        elif not separate and held.parts_on(pages) == {"dissent"}:
            yield "not_majority", f"Page {cite.pin} is a dissent, and the brief does not say so."


def of_quotation(quotation: Quotation, library: Library) -> Iterator[tuple[Mention, Fault | None]]:
    """The citation that answers for it, with None if it is there, and with each fault."""
    owner, shown = quotation.owner, f'"{_shortened(quotation.text)}"'
    candidates = [owner] if owner else quotation.nearby
    held = {mention: meant for mention in candidates if (meant := library.meant(mention.cite))}
    found_in = {m: found for m, text in held.items() if (found := text.find(quotation.text))}
    for mention, found in found_in.items():
        if not found.difference:
            yield mention, None
            yield from (
                (mention, f) for f in _of_place(mention, held[mention], found.places, quotation)
            )
            return
    for mention in (mention for mention in held if mention.cite.kind != "case"):
        others = (version.find(quotation.text) for version in library.versions(mention.cite))
        if any(other and not other.difference for other in others):
            yield mention, ("bad_law", f"{shown} is from a text that was not the law on that day.")
            return
    for mention, found in found_in.items():
        # With no citation of its own, it may be a statute's words, or another case's.
        plainly = (
            quotation.is_substantial
            and found.likeness >= _SURELY_MEANT
            and len(held) == len(candidates)
        )
        if mention.is_sure and (owner or plainly):
            source = _shortened(found.places[0].text, 400)
            yield mention, ("misquoted", f'The source {found.difference}: "{source}"')
            return
    if owner and owner in held and owner.is_sure and quotation.is_substantial:
        yield owner, ("misquoted", f"{shown} is not in our text of {held[owner].document.title}.")


def _of_place(
    mention: Mention, held: Held, places: Sequence[Place], quotation: Quotation
) -> Iterator[Fault]:
    shown, sure = f'"{_shortened(quotation.text)}"', quotation.owner is not None
    pages, spans = mention.pages, [place.pages for place in places if place.pages]
    paged = pages and len(spans) == len(places) and mention.cite.citation == held.document.citation
    elsewhere = bool(sure and paged and not any(pages & set(span) for span in spans))
    # What a dissent itself has in quotation marks is not the dissent's.
    its_own = sure or not any(mark in places[0].text for mark in '"\u201c\u201d')
    by_others = not _THE_COURT & {place.part for place in places}
    # A Justice named nearby is not this speaker, if the pin is to another opinion.
    named = _names_the_speaker(mention) and not (elsewhere and "majority" in held.parts_on(pages))
    if by_others and its_own and quotation.is_substantial and not named:
        speaker = places[0].part.replace("_", " ").replace("head", "head matter")
        yield "not_majority", f"{shown} is from the {speaker}, and the brief does not say so."
    if elsewhere:
        yield "wrong_pin", f"{shown} is at page {spans[0][0]}, not {mention.cite.pin}."


def _names_the_speaker(mention: Mention) -> bool:
    return bool(
        _OWNS_UP_TO_THE_SPEAKER.search(mention.context) or _SEPARATE.search(mention.lead_in)
    )


def _shortened(text: str, most: int = 120) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[:most]}..."
