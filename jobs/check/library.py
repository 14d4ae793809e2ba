"""Looks a brief's citations up, and says what the absence of one shows."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

from jobs.check.held import Held, first_page
from lake import citator
from lake.catalog import Catalog
from lake.scope import Scope
from lake.table import literal, one_of
from lake.tables import CITATIONS, READINGS
from law import dates
from law.citations import Cite, names
from law.records import Document

# Beyond this, a section that a release lacks may simply be newer than it.
_A_RELEASE_SPEAKS_FOR = timedelta(days=366)


class Library:
    def __init__(self, scope: Scope, cites: Sequence[Cite], as_of: date) -> None:
        self.catalog, self.as_of = Catalog(scope), as_of
        self._found = self.catalog.by_citation(
            {c for cite in cites for c in (cite.citation, *cite.parallel)}
        )
        documents = list({d.id: d for same in self._found.values() for d in same}.values())
        self.standings = citator.standings(scope, documents, as_of)
        passages = self.catalog.passages(document.id for document in documents)
        self._held = {document.id: Held(document, passages[document.id]) for document in documents}
        self._volume = cache(self._cases_in)

    def versions(self, cite: Cite) -> list[Held]:
        found = next(
            (same for c in (cite.citation, *cite.parallel) if (same := self._found[c])), []
        )
        return [self._held[document.id] for document in found]

    def meant(self, cite: Cite) -> Held | None:
        """The case of that name on the page; the text in force, or else the nearest to it."""
        held = self.versions(cite)
        if cite.kind == "case":
            best = [h for h in held if cite.name and names.could_be(cite.name, h.document.title)]
        else:
            best = [h for h in reversed(held) if (h.document.effective or date.min) <= self.as_of]
        return next(iter(best or held), None)

    def goes_by(self, case: Document, name: str) -> bool:
        """By its title, a case decided with it, or a name under which courts had cited it."""
        is_no_name = name.split()[-1].islower() or name.lower().startswith(("justice", "mr. "))
        if is_no_name or names.could_be(name, case.title):
            return True
        caption = " ".join(p.text for p in self._held[case.id].passages if p.part == "head")
        parties = set(names.telling_words(name)) - names.places()
        if len(parties) > 1 and parties <= set(names.telling_words(caption)):
            return True
        cited = one_of("cited", filter(None, [case.citation, *case.parallel_citations]))
        mentions = CITATIONS.read(self.catalog.scope, f"{cited} AND form = 'full'")
        alike = {m.document_id for m in mentions if m.cited_name and _same_form(name, m.cited_name)}
        return bool(self.catalog.as_now(alike, self.as_of))

    def as_meant(self, cite: Cite) -> Cite:
        """ "Alder, 10 U.S. 19", where the brief also cites Alder, 10 U.S. 5, is an old way to pin."""
        volume, page = cite.citation.rpartition(" ")[0], first_page(cite.citation) or 0
        for held in self._held.values() if page and not self.versions(cite) else ():
            case = held.document
            inside = (case.citation or "").startswith(f"{volume} ") and _start(case) < page < (
                held.last_page or 0
            )
            if inside and (not cite.name or names.could_be(cite.name, case.title)):
                return replace(cite, citation=case.citation or "", pin=cite.pin or str(page))
        return cite

    def absence(self, cite: Cite) -> tuple[bool, str]:
        """Whether we hold the stretch where it would be, and what a reader should know."""
        if cite.kind != "case":
            return self._absent_section(cite.citation)
        named = cite.name and len(names.sides(cite.name)) == 2 and self.catalog.by_name(cite.name)
        hint = f" The library has {named[0].title}, {named[0].citation}." if named else ""
        page = first_page(cite.citation) or 0
        begun = [d for d in self._volume(cite.citation.rpartition(" ")[0]) if _start(d) < page]
        if begun:
            before = max(begun, key=_start)
            held = Held(before, self.catalog.passages([before.id])[before.id])
            # A case can begin on the page where another ends.
            if held.last_page and page < held.last_page:
                inside = f"{before.title}, {before.citation}, which runs to page {held.last_page}"
                return True, f"No case begins there: page {page} is inside {inside}.{hint}"
        return False, f"The library does not hold that part of the reporter; look it up.{hint}"

    def _cases_in(self, volume: str) -> list[Document]:
        return [
            d
            for d in self.catalog.in_volume(volume)
            if (d.citation or "").rpartition(" ")[0] == volume
        ]

    def _absent_section(self, citation: str) -> tuple[bool, str]:
        where = f"covers IS NOT NULL AND NOT withdrawn AND starts_with({literal(citation)}, covers)"
        if not (days := READINGS.column(self.catalog.scope, "effective", where)):
            return False, "The library does not hold all of that code; look it up."
        nearest = min(days, key=lambda day: abs(day - self.as_of))
        lacking = f"The whole release of {dates.spell(nearest)} has no such section"
        if abs(nearest - self.as_of) <= _A_RELEASE_SPEAKS_FOR or min(days) < self.as_of < max(days):
            return True, f"{lacking}."
        return False, f"{lacking}, but it is too far from the day in question to be sure."


def _same_form(name: str, other: str) -> bool:
    return len(names.sides(name)) == len(names.sides(other)) and names.same_case(name, other)


def _start(case: Document) -> int:
    return first_page(case.citation or "") or 0
