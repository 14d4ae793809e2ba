"""Whether a person's quotation is in a text, allowing what the conventions of quoting allow.

Case, punctuation, bracketed changes, ellipses, omitted citations and articles are free. Other
words are not.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

_CHANGED_CASE = re.compile(r"(?<!\w)\[(\w)\](?=\w)")
_OMISSION = re.compile(r"(?:\. ?){3,}|\u2026|(?:\* ?){3,}|[\w']*\[[^\]]*\][\w']*")
_OF_A_CITATION = re.compile(r"\d|^(?:v|supra|ibid|id|ante|see|cf)$")
_SPELT_OUT = str.maketrans({"&": " and ", "\u0153": "oe", "\u00e6": "ae"})
_INTERJECTION = re.compile(r"\b(?:said|says)\b")
_ARTICLES = {"a", "an", "the"}
_NEGATIONS = {"not", "no", "never", "cannot", "nor"}
_NEARLY, _LONGEST_OMITTED_CITATION = 0.6, 70


def words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text.lower().translate(_SPELT_OUT))
    return re.findall(r"[a-z]+|\d+", re.sub(r"[\u0300-\u036f\u00ad'\u2019\[\]]", "", plain))


@dataclass(frozen=True)
class Match:
    starts: list[int]
    """Each word of the text at which it, or something near it, begins."""
    length: int
    difference: str | None = None
    likeness: float = 1.0
    """The share of the quotation's words that are there, in order."""


class Text:
    def __init__(self, all_words: Sequence[str]) -> None:
        self._words = all_words

    def find(self, quotation: str) -> Match | None:
        """None where the text has nothing like it."""
        pieces = [words(piece) for piece in _OMISSION.split(_CHANGED_CASE.sub(r"\1", quotation))]
        found = [(piece, self._piece(piece)) for piece in pieces if len(piece) > 1]
        placed = [match for piece, match in found if match and len(piece) >= 4]
        if not placed:
            return None
        lost = [f'has no "{" ".join(piece)}"' for piece, match in found if not match and piece[2:]]
        if lost and sum(m.length for m in placed) < sum(len(p) for p, _ in found) / 3:
            return None
        differences = [match.difference for _, match in found if match and match.difference]
        hidden = self._negation_left_out([match for _, match in found], quotation)
        longest = max(placed, key=lambda match: match.length)
        alike = sum(m.likeness * m.length for _, m in found if m) / sum(len(p) for p, _ in found)
        difference = next(iter([*differences, *lost, *hidden]), None)
        return Match(longest.starts, longest.length, difference, alike)

    def _negation_left_out(self, matches: list[Match | None], quotation: str) -> Iterator[str]:
        for first, second in pairwise(matches if "[" not in quotation else []):
            if first and second:
                ends = [start + first.length for start in first.starts]
                gaps = [self._words[e:s] for e in ends for s in second.starts if 0 < s - e <= 2]
                if gaps and all(_NEGATIONS & set(gap) for gap in gaps):
                    yield f'has "{" ".join(gaps[0])}" where the ellipsis is'

    @cached_property
    def _pairs(self) -> dict[tuple[str, str], list[int]]:
        places: dict[tuple[str, str], list[int]] = {}
        for place, pair in enumerate(pairwise(self._words)):
            places.setdefault(pair, []).append(place)
        return places

    def _piece(self, piece: list[str]) -> Match | None:
        votes = Counter(
            place - offset
            for offset, pair in enumerate(pairwise(piece))
            for place in self._pairs.get(pair, ())
        )
        if exact := [start for start, count in votes.items() if count == len(piece) - 1]:
            return Match(exact, len(piece))
        near = [match for start, _ in votes.most_common(4) if (match := self._near(piece, start))]
        if allowed := [start for match in near if not match.difference for start in match.starts]:
            return Match(allowed, len(piece))
        return near[0] if near else None

    def _near(self, piece: list[str], start: int) -> Match | None:
        first = max(0, start - _LONGEST_OMITTED_CITATION)
        window = self._words[first : start + len(piece) + _LONGEST_OMITTED_CITATION]
        blocks = SequenceMatcher(None, piece, window, autojunk=False).get_matching_blocks()[:-1]
        # A lone "the" far from the rest is chance.
        blocks = [b for b in blocks if b.size > 1 or abs(first + b.b - b.a - start) <= 3]
        while len(blocks) > 1 and blocks[0].size < 3 and blocks[1].b - blocks[0].b > 12:
            del blocks[0]
        if not blocks or sum(block.size for block in blocks) < _NEARLY * len(piece):
            return None
        head, tail = blocks[0], blocks[-1]
        rest, end = piece[tail.a + tail.size :], tail.b + tail.size
        gaps = [(piece[: head.a], window[max(0, head.b - head.a) : head.b])]
        gaps += [
            (piece[one.a + one.size : two.a], window[one.b + one.size : two.b])
            for one, two in pairwise(blocks)
        ]
        gaps.append((rest, window[end : end + len(rest)]))
        differences = (
            f'has "{" ".join(theirs) or "nothing"}" where the quotation has "{" ".join(ours) or "nothing"}"'
            for number, (ours, theirs) in enumerate(gaps)
            if not _same(ours, theirs)
            and not _split_at_an_edge(number, len(gaps), ours, window, head.b, end)
        )
        spanned = max(len(piece), end - head.b)
        likeness = sum(block.size for block in blocks) / spanned
        return Match(
            [max(0, first + head.b - head.a)], len(piece), next(differences, None), likeness
        )


def _split_at_an_edge(
    number: int, count: int, ours: list[str], window: Sequence[str], begin: int, end: int
) -> bool:
    """ "cooperate" for "co-operate", as the first or the last word."""
    before = number == 0 and "".join(window[:begin]).endswith("".join(ours))
    return before or (number == count - 1 and "".join(window[end:]).startswith("".join(ours)))


def _same(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    one, other = "".join(ours), "".join(theirs)
    if one == other or _ARTICLES.issuperset([*ours, *theirs]):
        return True
    if not ours:
        aside = len(theirs) <= 5 and _INTERJECTION.search(" ".join(theirs))
        return bool(aside or any(map(_OF_A_CITATION.search, theirs))) and not _NEGATIONS & set(
            theirs[:1]
        )
    if not theirs:
        return one.isdigit() or one == "sic"  # a footnote's number, or a page's
    # "offence" and "offense", or a scanner's slip. A first letter can reverse a word: "amoral".
    spelt_alike = one.isalpha() and len(other) > 4 and (one[0] == other[0] or one[1:] == other[1:])
    return spelt_alike and Levenshtein.distance(one, other) <= 1
