"""The library's text of an authority: its words, who speaks each, and on what page."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from law import quotations
from law.records import Document, Part, Passage

# Star pages can skip a page of tables. A longer jump is another reporter's numbering.
_LONGEST_JUMP = 12
LONGEST_CASE = 250
_FEWEST_CHARACTERS_ON_A_PAGE = 1200


@dataclass(frozen=True)
class Place:
    part: Part
    pages: range | None
    text: str


@dataclass(frozen=True)
class Found:
    places: list[Place]
    difference: str | None
    likeness: float


class Held:
    def __init__(self, document: Document, passages: list[Passage]) -> None:
        self.document, self.passages = document, passages
        self._sentences = [(p, sentence) for p in passages for sentence in p.sentences]

    @cached_property
    def first_page(self) -> int | None:
        return first_page(self.document.citation or "") if self.document.kind == "case" else None

    @cached_property
    def last_page(self) -> int | None:
        """None where the source has no page marks of this reporter."""
        last = first = self.first_page or 0
        for page in sorted({page for page in self._pages if page and page > first}):
            last = page if page - last <= _LONGEST_JUMP else last
        return last if last > first > 0 else None

    @cached_property
    def furthest_page(self) -> int:
        """The last page that the text we hold could reach: by its marks, and then by its length."""
        first = self.first_page or 0
        last = max([first, *(page for page in self._pages if page and page < first + LONGEST_CASE)])
        marked = [number for number, page in enumerate(self._pages) if page == last]
        rest = self._sentences[marked[-1] + 1 if marked else 0 :]
        characters = sum(
            s.end - s.start for passage, s in rest if not (marked and passage.footnote)
        )
        return last + 1 + characters // _FEWEST_CHARACTERS_ON_A_PAGE

    def parts_on(self, pages: set[int]) -> set[Part]:
        places = (self._place(number, number) for number in range(len(self._sentences)))
        return {place.part for place in places if pages.intersection(place.pages or ())}

    def find(self, quotation: str) -> Found | None:
        text, starts = self._words
        if (match := text.find(quotation)) is None:
            return None
        spans = [(start, start + match.length - 1) for start in match.starts]
        places = [self._place(*(bisect_right(starts, word) - 1 for word in span)) for span in spans]
        return Found(places, match.difference, match.likeness)

    @cached_property
    def _pages(self) -> list[int | None]:
        pins = (None if passage.footnote else s.pin for passage, s in self._sentences)
        return [int(pin) if pin and pin.isdigit() else None for pin in pins]

    @cached_property
    def _words(self) -> tuple[quotations.Text, list[int]]:
        words, starts = list[str](), []
        for passage, sentence in self._sentences:
            starts.append(len(words))
            words += quotations.words(passage.quote(sentence))
        return quotations.Text(words), starts

    def _place(self, first: int, last: int) -> Place:
        passage, sentence = self._sentences[first]
        # A sentence is marked with the page on which it starts, and may run on to the next one's.
        begins, after = self._pages[first], self._pages[last : last + 2]
        ends = after[1] if after[1:] and after[1] else (after[0] or 0) + 1
        known = begins and self.last_page and (self.first_page or 0) <= begins <= self.last_page
        pages = range(begins, max(begins, ends) + 1) if begins and known else None
        return Place(passage.part, pages, passage.quote(sentence))


def first_page(citation: str) -> int | None:
    page = re.fullmatch(r"\d+ (?!WL|.*LEXIS|.*Slip).+ (\d+)", citation)
    return int(page[1]) if page else None
