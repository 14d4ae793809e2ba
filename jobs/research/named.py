"""Looks up what a question names. A memo is never built on an authority that we cannot find."""

from dataclasses import dataclass, field

from indexes.entries import Filter
from jobs.research.shelves import Shelf
from lake.table import literal
from lake.tables import CITATIONS
from law import dates, subsections, understanding
from law.citations import Cite, names
from law.memo import Question, Refusal
from law.records import Document


@dataclass
class Lookup:
    documents: list[Document] = field(default_factory=list)
    without_text: list[str] = field(default_factory=list)
    """Enactments that only the opinions speak of."""
    unknown_acts: list[str] = field(default_factory=list)
    refusal: Refusal | None = None


class _Refused(Exception):
    def __init__(self, reason: str, explanation: str) -> None:
        self.refusal = Refusal(reason=reason, explanation=explanation)


def look_up(shelf: Shelf, question: Question) -> Lookup:
    named, found = understanding.named(question.question), Lookup()
    everywhere = Filter(question.as_of)
    try:
        for cite in named.cites:
            if cite.kind == "case":
                found.documents.append(_case(shelf, cite, question))
            elif version := _enactment(shelf, cite, question):
                found.documents.append(version)
            else:
                found.without_text.append(cite.citation)
        found.documents += [_case_by_name(shelf, name, question) for name in named.cases]
        for doctrine in named.doctrines:
            if not shelf.generation.lexical.holding_phrase(doctrine.rpartition(" ")[0], everywhere):
                raise _Refused(
                    "unknown_doctrine",
                    f"No authority in the library speaks of a {doctrine}. It may go by another "
                    "name, or not exist.",
                )
    except _Refused as refused:
        found.refusal = refused.refusal
    for act in named.acts:
        known = shelf.generation.lexical.holding_phrase(" ".join(act.split()[-5:]), everywhere)
        (found.without_text if known else found.unknown_acts).append(f"the {act}")
    return found


def _cited(document: Document) -> str:
    return f"{document.title}, {document.citation}"


def _case(shelf: Shelf, cite: Cite, question: Question) -> Document:
    held = shelf.catalog.by_citation([cite.citation])[cite.citation]
    meant = [case for case in held if not cite.name or names.could_be(cite.name, case.title)]
    if meant:
        return _decided_by_then(meant[0], question)
    elsewhere = (
        shelf.catalog.by_name(cite.name) if cite.name and len(names.sides(cite.name)) == 2 else []
    )
    correction = f" The library has {_cited(elsewhere[0])}." if elsewhere else ""
    if held:
        raise _Refused(
            "wrong_citation", f"{cite.citation} is {held[0].title}, not {cite.name}.{correction}"
        )
    named = ", ".join(filter(None, [cite.name, cite.citation]))
    raise _Refused(
        "authority_not_held",
        f"{named} is not in the library, so nothing can be said of it, not even whether it "
        f"exists.{correction}",
    )


def _case_by_name(shelf: Shelf, name: str, question: Question) -> Document:
    held = shelf.catalog.by_name(name)
    if not held:
        raise _Refused(
            "authority_not_held",
            f"The library has no case named {name}, so nothing can be said of it, not even "
            "whether it exists.",
        )
    decided = [case for case in held if case.in_force(question.as_of)] or held
    return _decided_by_then(
        max(decided, key=lambda case: (case.title.lower() == name.lower(), case.passage_count)),
        question,
    )


def _decided_by_then(case: Document, question: Question) -> Document:
    if case.effective and not case.in_force(question.as_of):
        raise _Refused(
            "not_yet_law",
            f"{_cited(case)} was decided on {dates.spell(case.effective)}, after the day in "
            "question.",
        )
    return case


def _enactment(shelf: Shelf, cite: Cite, question: Question) -> Document | None:
    """None where we lack the text and opinions construe it."""
    versions = shelf.catalog.by_citation([cite.citation])[cite.citation]
    version = next((version for version in versions if version.in_force(question.as_of)), None)
    if version:
        if cite.pin and (
            lacking := subsections.missing(shelf.passages(version), cite.citation, cite.pin)
        ):
            raise _Refused("no_such_subsection", lacking)
        return version
    ended = [version for version in versions if version.sunset and version.sunset <= question.as_of]
    if ended and (last := ended[-1]).sunset:
        raise _Refused(
            "no_longer_law",
            f"{cite.citation} was {last.ending or 'expired'} by {dates.spell(last.sunset)}, so "
            "it was not the law on the day in question.",
        )
    if cite.kind == "constitution" or CITATIONS.column(
        shelf.catalog.scope, "id", f"cited = {literal(cite.citation)}"
    ):
        return None
    if versions and versions[0].effective:
        raise _Refused(
            "not_yet_law",
            f"The library's earliest text of {cite.citation} is that of "
            f"{dates.spell(versions[0].effective)}, after the day in question.",
        )
    raise _Refused(
        "authority_not_held",
        f"The library has neither the text of {cite.citation} nor an opinion that cites it.",
    )
